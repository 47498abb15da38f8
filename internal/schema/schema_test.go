package schema

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"
)

const herdCRD = `
metadata: {name: herds.example.org}
spec:
  scope: Namespaced
  versions:
  - {name: v0, served: false, schema: {openAPIV3Schema: {type: object}}}
  - name: v1
    served: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            x-kubernetes-validations:
            - {rule: self.region == oldSelf.region, fieldPath: .region}
            properties:
              region: {type: string, default: north}
              huge: {type: integer}
              pools:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name]
                  x-kubernetes-validations:
                  - {rule: "!has(self.count) || self.count != 13"}
                  properties:
                    name: {type: string}
                    count: {type: integer, maximum: 100}
`

// parse leaves every number a float64, as protobuf does.
func parse[T any](t *testing.T, text string) T {
	t.Helper()
	var out T
	if err := yaml.Unmarshal([]byte(text), &out); err != nil {
		t.Fatal(err)
	}
	return out
}

func herd(t *testing.T, metadata, spec string) *unstructured.Unstructured {
	t.Helper()
	text := "{apiVersion: example.org/v1, kind: Herd, metadata: " + metadata + ", spec: " + spec + "}"
	return &unstructured.Unstructured{Object: parse[map[string]any](t, text)}
}

func summary(errs field.ErrorList) []string {
	var out []string
	for _, err := range errs {
		out = append(out, err.Field+": "+err.Type.String())
	}
	return out
}

func TestValidate(t *testing.T) {
	v, err := ForCRD(parse[*extv1.CustomResourceDefinition](t, herdCRD), "v1")
	if err != nil {
		t.Fatal(err)
	}
	const named = "{name: a, namespace: b}"
	cases := map[string]struct {
		metadata, spec, oldSpec string
		want                    []string
	}{
		"valid":                  {named, "{pools: [{name: a, count: 3}]}", "", nil},
		"null is absent":         {named, "{pools: null}", "", nil},
		"fraction":               {named, "{pools: [{name: a, count: 2.5}]}", "", []string{"spec.pools[0].count: Invalid value"}},
		"overflow":               {named, "{huge: 1e30}", "", []string{"spec.huge: Invalid value"}},
		"maximum":                {named, "{pools: [{name: a, count: 101}]}", "", []string{"spec.pools[0].count: Invalid value"}},
		"required":               {named, "{pools: [{count: 13}]}", "", []string{"spec.pools[0].name: Required value"}},
		"duplicate key":          {named, "{pools: [{name: a}, {name: a}]}", "", []string{"spec.pools[1]: Duplicate value"}},
		"rule":                   {named, "{pools: [{name: a, count: 13}]}", "", []string{"spec.pools[0]: Invalid value"}},
		"unknown fields":         {named, "{colour: red, pools: [{name: a, cuont: 1}]}", "", []string{"spec.colour: Forbidden", "spec.pools[0].cuont: Forbidden"}},
		"transition":             {named, "{region: south}", "{}", []string{"spec.region: Invalid value"}},
		"transition to default":  {named, "{region: north}", "{}", nil},
		"no transition when new": {named, "{region: south}", "", nil},
		"bad name":               {"{name: A_, namespace: b}", "{}", "", []string{"metadata.name: Invalid value"}},
		"no namespace":           {"{name: a}", "{}", "", []string{"metadata.namespace: Required value"}},
		"bad label":              {"{name: a, namespace: b, labels: {k: 'a b'}}", "{}", "", []string{"metadata.labels: Invalid value"}},
		"label of a wrong type":  {"{name: a, namespace: b, labels: {k: 1}}", "{}", "", []string{"metadata: Invalid value"}},
		"unknown metadata":       {"{name: a, namespace: b, lables: {}}", "{}", "", []string{"metadata.lables: Forbidden"}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var old *unstructured.Unstructured
			if tc.oldSpec != "" {
				old = herd(t, tc.metadata, tc.oldSpec)
			}
			errs := v.Validate(herd(t, tc.metadata, tc.spec), old)
			if diff := cmp.Diff(tc.want, summary(errs)); diff != "" {
				t.Errorf("-want +got:\n%s%v", diff, errs)
			}
		})
	}
}

func TestAdmitDefaultsACopy(t *testing.T) {
	v := New(parse[*extv1.CustomResourceDefinition](t, herdCRD).Spec.Versions[1].Schema.OpenAPIV3Schema)
	for _, metadata := range []string{"{name: a}", "{name: a, namespace: b}"} {
		obj := herd(t, metadata, "{}")
		got, errs := v.Admit(obj, nil)
		if diff := cmp.Diff(herd(t, metadata, "{region: north}"), got); diff != "" {
			t.Errorf("-want +got:\n%s%v", diff, errs)
		}
		if diff := cmp.Diff(herd(t, metadata, "{}"), obj); diff != "" {
			t.Errorf("the argument changed:\n%s", diff)
		}
	}
}

func TestUnusableSchemas(t *testing.T) {
	for _, version := range []string{"v0", "v2"} {
		if _, err := ForCRD(parse[*extv1.CustomResourceDefinition](t, herdCRD), version); err == nil {
			t.Errorf("version %s is not served, but has a validator", version)
		}
	}
	if errs := New(nil).Validate(herd(t, "{name: a}", "{}"), nil); len(errs) != 1 {
		t.Errorf("a missing schema gave %v, want one error", errs)
	}
}
