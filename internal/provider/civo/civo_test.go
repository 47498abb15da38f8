package civo_test

import (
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

func TestSwappingTwoCountsChangesThoseAndNothingElse(t *testing.T) {
	story.Both(t, story.Civo(), func(s *story.Story) {
		s.Pool("system").Sizing = story.Count(1)
		s.Converge()
		before, cluster, pool := s.Last, s.Desired("cluster", "spec"), s.Desired("pool.work.g1", "spec")
		s.Pool("system").Sizing, s.Pool("work").Sizing = story.Count(3), story.Count(1)
		if changed := story.Changed(before, s.Reconcile()); !slices.Equal(changed, []string{"cluster", "pool.work.g1"}) {
			s.Fatalf("the edit changed %v", changed)
		}
		simulate.AsMap(simulate.At(cluster, "forProvider", "pools"))["nodeCount"] = int64(3)
		simulate.AsMap(simulate.At(pool, "forProvider"))["nodeCount"] = int64(1)
		if diff := cmp.Diff([]any{cluster, pool}, []any{s.Desired("cluster", "spec"), s.Desired("pool.work.g1", "spec")}); diff != "" {
			s.Fatalf("%s", diff)
		}
		s.Converge()
	})
}

func TestTeardownLeavesNoNetworkBehind(t *testing.T) {
	story.Both(t, story.Civo(), func(s *story.Story) {
		s.Converge()
		since := len(s.Cloud.Operations())
		if err := s.Delete(story.MaxRounds); err != nil {
			s.Fatalf("%v", err)
		}
		var order []string
		for _, operation := range s.Cloud.Operations()[since:] {
			order = append(order, operation.Kind)
		}
		if diff := cmp.Diff([]string{"NodePool", "Cluster", "Firewall", "Network"}, order); diff != "" {
			s.Fatalf("%s", diff)
		}
	})
}

func TestTheFirewallAndApplications(t *testing.T) {
	story.Both(t, story.Civo(), func(s *story.Story) {
		rule := func(label, port string, cidrs ...any) any {
			return object{"label": label, "action": "allow", "protocol": "tcp", "portRange": port, "cidr": cidrs}
		}
		want := func(rules ...any) {
			s.Converge()
			if diff := cmp.Diff(rules, s.Desired("firewall", "spec", "forProvider", "ingressRule")); diff != "" {
				s.Fatalf("%s", diff)
			}
		}
		s.Spec.Civo = &v1alpha1.Civo{Applications: []string{"Longhorn", "-traefik2-nodeport", "MariaDB:5GB"}, CNI: "cilium"}
		s.Spec.Tags = map[string]string{"team": "a", "prod": ""}
		s.Spec.Overrides, s.Pool("system").Overrides = object{"volumeType": "ms-xfs-2-replicas"}, object{"publicIpNodePool": true}
		want(rule("kubernetes-api", "6443", "0.0.0.0/0"))
		if have := s.Desired("cluster", "spec", "forProvider", "applications"); have != "-traefik2-nodeport,Longhorn,MariaDB:5GB" {
			s.Fatalf("the applications are %v", have)
		}
		s.Spec.Civo.AllowedCIDRs, s.Spec.Civo.PublicPorts = []string{"203.0.113.0/24", "198.51.100.7/32"}, []int{443}
		want(rule("kubernetes-api", "6443", "198.51.100.7/32", "203.0.113.0/24"), rule("public-443", "443", "0.0.0.0/0"))

		s.Spec.Civo.Applications = nil
		s.Pool("work").Sizing = story.Count(4)
		s.Settle()
		s.WantCondition("Converged", "False", "ChangeRefused", "civo.applications", "marketplace")
		s.WantServing("work", 4)
	})
}

func TestANamedNetworkAndFirewallAreNotComposed(t *testing.T) {
	s := story.New(t, story.Civo(), story.Claim)
	s.Spec.Civo = &v1alpha1.Civo{NetworkID: "net-1", FirewallID: "fw-1"}
	s.Converge()
	if inventory := s.Cloud.Inventory(); len(inventory) != 2 || s.Desired("cluster", "spec", "forProvider", "firewallId") != "fw-1" {
		s.Fatalf("the cloud has %v", inventory)
	}
}

func TestAComposedNetworkIsNeverDroppedFromUnderItsCluster(t *testing.T) {
	s := story.New(t, story.Civo(), story.Claim)
	s.Converge()
	before := s.Last
	s.Spec.Civo = &v1alpha1.Civo{NetworkID: "net-1", FirewallID: "fw-1"}
	if changed := story.Changed(before, s.Reconcile()); len(changed) > 0 {
		s.Fatalf("naming another network changed %v", changed)
	}
	s.WantCondition("Converged", "False", "ChangeRefused", "civo.networkId")
}

func TestThePrimaryPoolsSizeIsRefusedWithTheWayOut(t *testing.T) {
	s := story.New(t, story.Civo(), story.Claim)
	s.Converge()
	before := s.Last
	s.Pool("system").Size = s.Profile.Sizes[1]
	if changed := story.Changed(before, s.Reconcile()); len(changed) > 0 {
		s.Fatalf("the refused edit changed %v", changed)
	}
	s.WantPhase("system", v1alpha1.PhaseBlocked, "size from g4s.kube.small to g4s.kube.medium", "Add a pool")
}

func TestAQuotaErrorAtCreationNamesThePoolAndCanBeFixed(t *testing.T) {
	story.Both(t, story.Civo(), func(s *story.Story) {
		s.Pool("system").Size = s.Profile.Sizes[2]
		s.Refuse("QuotaLimitReachedError: CPU cores", func(o simulate.Operation) bool { return o.Pool.Size == s.Profile.Sizes[2] })
		s.Settle()
		s.WantCondition("Ready", "False", "")
		if c := s.Condition("Converged"); !strings.HasPrefix(c.Message, "pool system: async create failed: QuotaLimitReachedError") {
			s.Fatalf("Converged is %+v", c)
		}
		s.Pool("system").Size = s.Profile.Sizes[0]
		s.Converge()
	})
}

func TestTheStatusSaysHowToSetUpTheAutoscaler(t *testing.T) {
	s := story.New(t, story.Civo(), story.Claim)
	s.Pool("work").Sizing = story.Autoscaled(2, 9)
	s.Converge()
	s.WantPhase("work", v1alpha1.PhaseReady, "--nodes=2:9:"+s.Row("work").CloudName)
}

func heir(old *story.Story) *story.Story {
	s := old.Heir("heir")
	at := func(name string) string {
		return simulate.At(old.Object("cluster").Object, "status", "atProvider", name).(string)
	}
	s.Spec.Adopt.ID, s.Spec.Civo = at("id"), &v1alpha1.Civo{NetworkID: at("networkId"), FirewallID: at("firewallId")}
	return s
}

func TestAdoption(t *testing.T) {
	story.Both(t, story.Civo(), func(old *story.Story) {
		s := heir(old)
		since := len(s.Cloud.Operations())
		s.Settle()
		s.WantCondition("Converged", "False", "Observing", "matches the spec")
		s.Spec.Adopt.Mode = v1alpha1.AdoptManage
		s.Converge()
		s.Pool("system").Sizing, s.Pool("work").Sizing = story.Count(3), story.Count(5)
		s.Pool("work").ExternalName = ""
		s.Converge()
		if s.Calls(since, simulate.Create)+s.Calls(since, simulate.Delete) > 0 {
			s.Fatalf("adoption made the calls %+v", s.Cloud.Operations()[since:])
		}
		s.Pool("work").Size = s.Profile.Sizes[1]
		s.Converge()
	})
}

func TestAGrantForOneNameDoesNotReachAnotherClustersID(t *testing.T) {
	s := heir(story.New(t, story.Civo(), story.Claim))
	since := len(s.Cloud.Operations())
	s.Spec.Name, s.Spec.Adopt.Mode = "mine", v1alpha1.AdoptManage
	s.Input = object{"adoption": []any{object{"namespaces": []any{s.Namespace}, "names": []any{"mine"}}}}
	s.Settle()
	s.WantCondition("Converged", "False", "AdoptionBlocked", "adopt.id")
	if s.Desired("cluster", "spec", "writeConnectionSecretToRef") != nil || len(s.Cloud.Operations()) > since {
		s.Fatalf("the other cluster was reached")
	}
}

func TestAHigherMinimumDoesNotUndoNodesThatAreComing(t *testing.T) {
	s := story.New(t, story.Civo(), story.Claim)
	s.Pool("work").Sizing = story.Autoscaled(3, 10)
	s.Converge()
	// The autoscaler has asked for 8, and Civo lists the first 3 instances.
	s.Edit(s.Object("pool.work.g1"), func(pool *unstructured.Unstructured) {
		simulate.AsMap(simulate.At(pool.Object, "status", "atProvider"))["nodeCount"] = int64(8)
	})
	s.Pool("work").Sizing = story.Autoscaled(4, 10)
	s.Reconcile()
	if count := s.Desired("pool.work.g1", "spec", "forProvider", "nodeCount"); count != nil && count != int64(8) {
		s.Fatalf("the count goes from 8 to %v", count)
	}
	s.WantPhase("work", v1alpha1.PhaseScaling)
}
