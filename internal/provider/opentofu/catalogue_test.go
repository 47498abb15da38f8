package opentofu_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/record"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/story"
)

func catalogue(s *story.Story) object {
	return simulate.AsMap(simulate.At(s.Input, "opentofu", "modules"))
}

func demo(s *story.Story) object { return simulate.AsMap(catalogue(s)["demo"]) }

// declare gives the module two variables and a value, and the spec the variable that is required.
func declare(s *story.Story) {
	demo(s)["values"] = object{"network": object{"mtu": 1400}}
	demo(s)["variables"] = object{"location": object{"required": true, "allowed": []any{"north", "south"}}, "note": object{"mutable": true}}
	s.Spec.OpenTofu.Variables = map[string]string{"location": "north"}
}

func wantUnchanged(s *story.Story, before *simulate.Reconciled) {
	s.T.Helper()
	if changed := story.Changed(before, s.Last); len(changed) > 0 {
		s.Fatalf("%v changed", changed)
	}
}

func TestBadInputIsRefusedByItsPath(t *testing.T) {
	const module = "input.opentofu.modules[demo]"
	cases := map[string]func(s *story.Story){
		"spec.opentofu.module: Required": func(s *story.Story) { s.Spec.OpenTofu = nil },
		"spec.opentofu.module: Invalid":  func(s *story.Story) { s.Spec.OpenTofu.Module = "git::https://example.com/mine" },
		"spec.opentofu.variables[pools]": func(s *story.Story) { s.Spec.OpenTofu.Variables = map[string]string{"pools": "{}"} },
		"spec.overrides":                 func(s *story.Story) { s.Spec.Overrides = object{"applyArgs": []any{"-destroy"}} },
		"spec.name":                      func(s *story.Story) { s.Spec.Name = "another-state" },
		"spec.region":                    func(s *story.Story) { s.Spec.Region = "north" },
		"spec.driftCheckInterval":        func(s *story.Story) { s.Spec.DriftCheckInterval = "1h" },
		"set exactly one of source":      func(s *story.Story) { demo(s)["inline"] = "# text" },
		"give a larger module a source":  func(s *story.Story) { catalogue(s)["demo"] = object{"inline": strings.Repeat("#", 70000)} },
		module + ".entrypoint":           func(s *story.Story) { catalogue(s)["demo"] = object{"inline": "#", "entrypoint": "a"} },
		module + ".values[cluster]":      func(s *story.Story) { demo(s)["values"] = object{"cluster": 1} },
		module + ".unsupported[0]":       func(s *story.Story) { demo(s)["unsupported"] = []any{"size"} },
		module + ".variables[a]":         func(s *story.Story) { demo(s)["values"], demo(s)["variables"] = object{"a": 1}, object{"a": object{}} },
	}
	for want, edit := range cases {
		t.Run(want, func(t *testing.T) {
			s := tell(t)
			edit(s)
			s.Round()
			s.WantCondition("Converged", "False", "InvalidSpec", want)
		})
	}
}

func TestOnlyWhatTheCatalogueOffersIsCreated(t *testing.T) {
	cases := map[string]func(s *story.Story){
		"spec.opentofu.module: the function input's catalogue has no module mine. It has: demo": func(s *story.Story) { s.Spec.OpenTofu.Module = "mine" },
		"It has: none": func(s *story.Story) { s.Input = nil },
		"variables[network]: the catalogue does not":   func(s *story.Story) { s.Spec.OpenTofu.Variables["network"] = "mine" },
		"variables[location]: the catalogue allows on": func(s *story.Story) { s.Spec.OpenTofu.Variables["location"] = "west" },
		"variables[location]: the module needs it":     func(s *story.Story) { s.Spec.OpenTofu.Variables = nil },
	}
	for want, edit := range cases {
		s := tell(t)
		declare(s)
		edit(s)
		s.Settle()
		s.WantCondition("Converged", "False", "NotOffered", want)
		if len(s.Objects()) > 0 {
			s.Fatalf("something was composed")
		}
	}
}

func TestOnlyAMutableVariableChanges(t *testing.T) {
	s := tell(t)
	declare(s)
	s.Converge()
	s.Spec.OpenTofu.Variables["note"] = "hello"
	s.Converge()
	if all := varmap(s); all["note"] != "hello" || all["location"] != "north" || simulate.At(all, "network", "mtu") != int64(1400) {
		s.Fatalf("the variables are %v", all)
	}
	before := s.Last
	s.Spec.OpenTofu.Variables["location"] = "south"
	s.Settle()
	s.WantCondition("Converged", "False", "ChangeRefused", "spec.opentofu.variables[location]")
	wantUnchanged(s, before)

	s.Spec.OpenTofu.Variables["location"] = "north"
	delete(demo(s), "variables")
	s.Converge()
	wantUnchanged(s, before)
}

func TestTheModuleOfARunningClusterCannotChange(t *testing.T) {
	s := tell(t)
	catalogue(s)["other"] = object{"inline": "# other"}
	s.Converge()
	before := s.Last
	s.Spec.OpenTofu.Module = "other"
	s.Settle()
	s.WantCondition("Converged", "False", "ChangeRefused", "opentofu.module")
	wantUnchanged(s, before)
}

func TestAClusterOutlivesItsCatalogueEntry(t *testing.T) {
	story.Both(t, story.OpenTofu(), func(s *story.Story) {
		catalogue(s)["demo"] = object{"inline": `output "a" { value = "<&>" }`}
		declare(s)
		s.Converge()
		before := s.Last
		s.Input = nil
		s.Converge()
		wantUnchanged(s, before)
		s.WantCondition("Converged", "True", "", "no longer in the catalogue")

		s.Pool("work").Size, s.Spec.Version = s.Profile.Sizes[1], s.Profile.Versions[2]
		s.Converge()
		s.Spec.OpenTofu.Variables = nil
		s.Settle()
		s.WantCondition("Converged", "False", "NotOffered", "no module demo")

		s.Edit(s.Object("cluster"), func(o *unstructured.Unstructured) {
			annotations := o.GetAnnotations()
			annotations[record.Annotation] = strings.Replace(annotations[record.Annotation], `"inline"`, `"text"`, 1)
			o.SetAnnotations(annotations)
		})
		s.Reconcile()
		s.WantCondition("Converged", "False", "UnreadableRecord", "damaged")
	})
}

func TestAClusterFollowsItsCatalogueEntry(t *testing.T) {
	s := tell(t)
	s.Converge()
	demo(s)["source"] = "git::https://git.example.com/clusters.git?ref=v2"
	s.Reconcile()
	s.WantCondition("Converged", "False", "Updating", "module demo")
	s.Converge()
	if module := s.Desired("cluster", "spec", "forProvider", "module"); module != demo(s)["source"] {
		s.Fatalf("the module is %v", module)
	}
}

func TestAFieldThatTheModuleLacksHoldsItsPool(t *testing.T) {
	for name, set := range map[string]func(p *v1alpha1.Pool){
		"autoscaling": func(p *v1alpha1.Pool) { p.Sizing = story.Autoscaled(1, 5) },
		"spot":        func(p *v1alpha1.Pool) { p.Spot = true },
		"diskGB":      func(p *v1alpha1.Pool) { p.DiskGB = new(64) },
		"zones":       func(p *v1alpha1.Pool) { p.Zones = []string{"a"} },
		"labels":      func(p *v1alpha1.Pool) { p.Labels = map[string]string{"a": "b"} },
		"taints":      func(p *v1alpha1.Pool) { p.Taints = []v1alpha1.Taint{story.Taint} },
		"version":     func(p *v1alpha1.Pool) { p.Version = "1.32" },
	} {
		s := tell(t)
		demo(s)["unsupported"] = []any{name}
		s.Converge()
		set(s.Pool("work"))
		s.Pool("system").Sizing = story.Count(3)
		s.Settle()
		s.WantPhase("work", v1alpha1.PhaseBlocked, "does not support a pool's "+name)
		s.WantServing("system", 3)
	}
}
