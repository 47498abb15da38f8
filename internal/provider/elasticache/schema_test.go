package elasticache_test

import (
	"strings"
	"testing"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/schema"
	"xcluster.dev/function-xcluster/internal/schema/crdtest"
	"xcluster.dev/function-xcluster/internal/story"
	"xcluster.dev/function-xcluster/package/apis"
)

func TestTheAPIServerRefusesAnotherDriver(t *testing.T) {
	// An XRD has its schema where a CRD has it.
	var xrd extv1.CustomResourceDefinition
	if err := yaml.Unmarshal(apis.XRD, &xrd); err != nil {
		t.Fatal(err)
	}
	validator := schema.New(xrd.Spec.Versions[0].Schema.OpenAPIV3Schema)
	for _, c := range []struct {
		from, to string
		refused  bool
	}{{"", "classic", true}, {"classic", "", true}, {"upjet", "classic", true}, {"", "upjet", false}, {"classic", "classic", false}} {
		s := newTale(t, c.from, story.Claim)
		old, errs := validator.Admit(s.Manifest(), nil)
		if len(errs) > 0 {
			t.Fatal(errs)
		}
		// A new cache comes first, so that the rule must go by name.
		s.cache().Driver = c.to
		s.Spec.EKS.Caches = append([]v1alpha1.Cache{s.newCache("jobs")}, *s.cache())
		errs = validator.Validate(s.Manifest(), old)
		if refused := len(errs) > 0; refused != c.refused || refused && errs[0].Field != "spec.eks.caches[1].driver" {
			t.Errorf("from %q to %q gave %v", c.from, c.to, errs)
		}
	}
}

func TestTheSimulatorsWriteOnlyWhatTheRealCRDsTake(t *testing.T) {
	eachDriver(t, func(s tale) {
		s.Spec.Tags = map[string]string{"team": "shop", "env": "prod"}
		s.Converge()
		for _, o := range s.Objects() {
			if strings.Contains(o.GetAPIVersion(), "aws") {
				o = o.DeepCopy()
				o.SetResourceVersion("")
				crdtest.Validate(s.T, o)
			}
		}
	})
}
