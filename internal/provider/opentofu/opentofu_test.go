package opentofu_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/story"
)

type object = map[string]any

func tell(t *testing.T) *story.Story {
	t.Helper()
	return story.New(t, story.OpenTofu(), story.Claim)
}

func varmap(s *story.Story, path ...string) object {
	return simulate.AsMap(simulate.At(s.Desired("cluster", "spec", "forProvider", "varmap"), path...))
}

func wantKeys(s *story.Story, want ...string) {
	s.T.Helper()
	if have := slices.Sorted(maps.Keys(varmap(s, "pools"))); !slices.Equal(have, want) {
		s.Fatalf("the map of pools has %v, want %v", have, want)
	}
}

func refuseSize(s *story.Story, size string) {
	s.Refuse("no such size", func(o simulate.Operation) bool { return o.Pool.Size == size })
}

func TestTheVariablesAreFrozen(t *testing.T) {
	s := tell(t)
	s.Spec.Tags = map[string]string{"team": "a"}
	*s.Pool("work") = v1alpha1.Pool{
		Name: "work", Size: "large", Sizing: story.Autoscaled(1, 9), Spot: true, DiskGB: new(64), Zones: []string{"b", "a"},
		Labels: map[string]string{"tier": "batch"}, Taints: []v1alpha1.Taint{story.Taint}, Version: "1.31",
	}
	s.Converge()
	want := object{
		"cluster": object{"name": "shop-gw2cjoihaswb", "version": "1.32", "tags": object{"team": "a"}},
		"pools": object{
			"system": object{"name": "system", "size": "small", "version": "1.32", "count": 2, "labels": object{"xcluster.dev/pool": "system"}},
			"work": object{
				"name": "work", "size": "large", "version": "1.31", "autoscaling": object{"min": 1, "max": 9, "initial": 1},
				"spot": true, "disk_gb": 64, "zones": []any{"a", "b"}, "labels": object{"tier": "batch", "xcluster.dev/pool": "work"},
				"taints": []any{object{"key": "dedicated", "value": "batch", "effect": "NoSchedule"}},
			},
		},
	}
	if diff := cmp.Diff(simulate.WholeNumbers(want), varmap(s)); diff != "" {
		t.Error(diff)
	}
	s.Pool("work").Size = "small"
	s.Add(s.Fixed("work-g2", 1))
	s.Round()
	wantKeys(s, "system", "work", "work-g2", "work-g2-adqt")
	s.Converge()
}

func TestStateNamesDifferAcrossNamespaces(t *testing.T) {
	states := map[any]bool{}
	for _, scope := range []story.Scope{story.Claim, story.Namespaced} {
		for _, namespace := range []string{"team-a", "team-b"} {
			s := story.New(t, story.OpenTofu(), scope)
			s.Namespace = namespace
			s.Round()
			states[s.Desired("cluster", "metadata", "annotations", "crossplane.io/external-name")] = true
		}
	}
	if len(states) != 4 || !states["shop-gw2cjoihaswb"] {
		t.Errorf("the states are %v", states)
	}
}

func TestAScaleWritesTheWorkspaceOnce(t *testing.T) {
	s := tell(t)
	s.Converge()
	for count := 4; count < 9; count++ {
		want, writes, last := varmap(s), 0, s.Last
		simulate.AsMap(simulate.At(want, "pools", "work"))["count"] = int64(count)
		s.Pool("work").Sizing = story.Count(count)
		s.Until("the scale end", func() bool {
			writes, last = writes+len(story.Changed(last, s.Last)), s.Last
			s.WantCondition("Stable", "True", "")
			return s.Last.Report.Converged.Holds()
		})
		if diff := cmp.Diff(want, varmap(s)); diff != "" || writes != 1 {
			s.Fatalf("%d writes, and in the variables: %s", writes, diff)
		}
	}
}

func TestOutputsOfAnEarlierSpecProveNothing(t *testing.T) {
	s := tell(t)
	s.Converge()
	s.Spec.Tags = map[string]string{"team": "a"}
	s.Reconcile()
	s.Reconcile()
	s.WantCondition("Converged", "False", "Updating", "has not applied the last change")
	// The control: Ready and Synced alone would call it done.
	for _, condition := range simulate.At(s.Object("cluster").Object, "status", "conditions").([]any) {
		if simulate.At(condition, "status") != "True" {
			s.Fatalf("the provider says %v", condition)
		}
	}
	s.Converge()
}

func TestAPoolThatCannotBeCreatedCanBeCorrected(t *testing.T) {
	for name, sizing := range map[string]v1alpha1.Sizing{"fixed": story.Count(2), "autoscaled": story.Autoscaled(1, 3)} {
		for _, running := range []bool{true, false} {
			t.Run(name, func(t *testing.T) {
				s := tell(t)
				if running {
					s.Converge()
				}
				refuseSize(s, "larg")
				s.Add(v1alpha1.Pool{Name: "new", Size: "larg", Sizing: sizing})
				s.Settle()
				s.WantPhase("new", v1alpha1.PhaseFailed, "no such size")
				if message := s.Row("new").Message; strings.Contains(message, "base64") {
					s.Fatalf("the message has the encoded error: %s", message)
				}
				s.Pool("new").Size = "large"
				s.Converge()
			})
		}
	}
}

func TestAFailedRunRemovesNothing(t *testing.T) {
	s := tell(t)
	s.Add(s.Fixed("old", 1))
	s.Converge()
	s.Refuse("quota", func(o simulate.Operation) bool { return o.Pool.Nodes > 3 })
	s.Pool("work").Sizing = story.Count(4)
	s.Settle()
	s.Remove("old")
	s.Pool("system").Size = "large"
	s.Settle()
	wantKeys(s, "old", "system", "system-g2-xpc6", "work")
	s.Pool("work").Sizing = story.Count(3)
	s.Converge()
}

func TestTheGuardCountsWhatAFailedRunMayHaveMade(t *testing.T) {
	for name, sizing := range map[string]v1alpha1.Sizing{"fixed": story.Count(12), "autoscaled": story.Autoscaled(12, 20)} {
		t.Run(name, func(t *testing.T) {
			s := tell(t)
			s.Converge()
			refuseSize(s, "larg")
			s.Add(v1alpha1.Pool{Name: "typo", Size: "larg", Sizing: story.Count(1)})
			s.Add(v1alpha1.Pool{Name: "big", Size: "small", Sizing: sizing})
			s.Settle()
			s.WantServing("big", 12)
			s.Remove("big")
			s.Settle()
			s.WantServing("big", 12)
			s.WantPhase("big", v1alpha1.PhaseBlocked, "Removes")
			s.Approve()
			s.Settle()
			s.WantServing("big", 0)
			s.Remove("typo")
			s.Converge()
		})
	}
}

func TestALostStatusAndAnErrorAbandonNoPool(t *testing.T) {
	s := tell(t)
	s.Converge()
	s.Edit(s.Object("cluster"), func(o *unstructured.Unstructured) {
		delete(o.Object, "status")
		simulate.SetCondition(o, "Synced", false, "ReconcileError", "observe failed: cannot diff")
	})
	s.Disturb()
	s.Pool("work").Size = "large"
	s.Reconcile()
	s.Reconcile()
	if varmap(s, "pools", "work") == nil {
		s.Fatalf("the running pool left the map")
	}
	s.Converge()
}

func TestAModuleThatBreaksTheContract(t *testing.T) {
	cases := map[string]func(outputs object){
		"output pools has no key work":       func(outputs object) { delete(simulate.AsMap(outputs["pools"]), "work") },
		"reports no node count":              func(outputs object) { simulate.AsMap(simulate.At(outputs, "pools", "work"))["nodes"] = "three" },
		"size is other, not small":           func(outputs object) { simulate.AsMap(simulate.At(outputs, "pools", "work"))["size"] = "other" },
		"reports no version":                 func(outputs object) { delete(outputs, "kubernetes_version") },
		"Deleting extra":                     func(outputs object) { simulate.AsMap(outputs["pools"])["extra"] = object{} },
		"output kubeconfig is not sensitive": func(outputs object) { outputs["kubeconfig"] = "text" },
	}
	for want, breach := range cases {
		s := tell(t)
		s.Converge()
		s.Edit(s.Object("cluster"), func(o *unstructured.Unstructured) {
			breach(simulate.AsMap(simulate.At(o.Object, "status", "atProvider", "outputs")))
		})
		before := s.Last
		if changed := story.Changed(before, s.Reconcile()); len(changed) > 0 || !strings.Contains(s.Condition("Converged").Message, want) {
			s.Fatalf("%v changed, and the message should have %q", changed, want)
		}
	}
}
