package stories

import (
	"testing"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"xcluster.dev/function-xcluster/internal/schema"
	"xcluster.dev/function-xcluster/internal/story"
	"xcluster.dev/function-xcluster/package/apis"
)

// The stories go round the API server, so they would not notice an XRD that requires a field which the function does not.
func TestTheXRDsAdmitTheSmallestSpec(t *testing.T) {
	validators := map[story.Scope]*schema.Validator{}
	for scope, text := range map[story.Scope][]byte{story.Claim: apis.XRD, story.Namespaced: apis.NamespacedXRD} {
		var xrd extv1.CustomResourceDefinition
		if err := yaml.Unmarshal(text, &xrd); err != nil {
			t.Fatal(err)
		}
		validators[scope] = schema.New(xrd.Spec.Versions[0].Schema.OpenAPIV3Schema)
	}
	story.Each(t, func(s *story.Story) {
		if errs := validators[s.Scope].Validate(s.Manifest(), nil); len(errs) > 0 {
			s.T.Error(errs.ToAggregate())
		}
	})
}
