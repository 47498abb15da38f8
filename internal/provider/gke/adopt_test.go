package gke_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/provider"
	"xcluster.dev/function-xcluster/internal/provider/gke"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/simulate/upjet"
	"xcluster.dev/function-xcluster/internal/story"
)

func cloudOf(s *story.Story) *upjet.Cloud {
	cloud, _ := s.Cloud.(*upjet.Cloud)
	return cloud
}

func seed(s *story.Story, kind provider.Kind, name string, fields object) {
	s.Cloud.Seed(&unstructured.Unstructured{Object: object{
		"apiVersion": kind.APIVersion, "kind": kind.Name, "metadata": object{"name": name},
		"spec": object{"managementPolicies": []any{"Observe"}, "forProvider": simulate.WholeNumbers(fields)},
	}}, nil)
}

// legacy is a story about a cluster that was made in the console: 8 nodes in its default pool, with bounds by zone.
func legacy(t *testing.T, clusterFields, poolFields object) *story.Story {
	t.Helper()
	s := tell(t)
	cluster := object{"project": "shop-prod", "location": "europe-west1", "minMasterVersion": "1.32", "initialNodeCount": 3}
	pool := object{
		"cluster": "projects/shop-prod/locations/europe-west1/clusters/legacy", "nodeCount": 2,
		"autoscaling": object{"minNodeCount": 1, "maxNodeCount": 4}, "nodeConfig": object{"machineType": s.Profile.Sizes[0]},
	}
	maps.Copy(cluster, clusterFields)
	maps.Copy(pool, poolFields)
	seed(s, gke.ClusterKind, "legacy", cluster)
	seed(s, gke.PoolKind, "default-pool", pool)
	s.Cloud.SetNodes("", "default-pool", 8)

	s.Input = object{"adoption": []any{object{"namespaces": []any{"team-a"}, "names": []any{"legacy"}}}}
	s.Spec.Name, s.Spec.Adopt = "legacy", &v1alpha1.Adoption{Mode: v1alpha1.AdoptManage}
	s.Spec.Pools = []v1alpha1.Pool{{Name: "main", ExternalName: "default-pool", Size: s.Profile.Sizes[0], Zones: threeZones(), Sizing: story.Autoscaled(3, 12)}}
	return s
}

func TestAdoptionKeepsTheDefaultPool(t *testing.T) {
	s := legacy(t, nil, nil)
	before := s.Cloud.Inventory()
	s.Spec.Adopt.Mode = v1alpha1.AdoptObserve
	s.Settle()
	s.WantPhase("main", v1alpha1.PhaseObserving, "matches the spec")
	if calls := s.Cloud.Operations(); len(calls) > 0 {
		s.Fatalf("observing made the calls %+v", calls)
	}
	s.Spec.Adopt.Mode = v1alpha1.AdoptManage
	s.Converge()
	s.Spec.Adopt = nil
	s.Converge()
	s.WantServing("main", 8)
	wantField(s, "cluster", "forProvider.removeDefaultNodePool", nil)
	if diff := cmp.Diff(before, s.Cloud.Inventory()); diff != "" {
		s.Fatalf("the cloud: %s", diff)
	}
}

func TestANameWithoutAdoptKeepsTheDefaultPoolToo(t *testing.T) {
	s := legacy(t, object{"initialNodeCount": 1}, nil)
	s.Spec.Adopt = nil
	s.Converge()
	s.WantServing("main", 8)
	wantField(s, "cluster", "initProvider.removeDefaultNodePool", true)
}

func TestControlRemoveDefaultNodePoolDeletesFromARunningCluster(t *testing.T) {
	s := legacy(t, nil, nil)
	s.Converge()
	s.Edit(s.Object("cluster"), func(o *unstructured.Unstructured) {
		maps.Copy(simulate.AsMap(simulate.At(o.Object, "spec", "forProvider")), object{"removeDefaultNodePool": true})
	})
	for range 3 {
		s.Tick()
	}
	if s.Nodes() != 0 {
		s.Fatalf("the default pool is still there")
	}
}

func TestObstaclesKeepAClusterObserved(t *testing.T) {
	config := func(name string, value any) object {
		return object{"nodeConfig": object{"machineType": story.GKE().Sizes[0], name: value}}
	}
	cases := map[string]struct{ cluster, pool object }{
		"gke.network":            {cluster: object{"network": "vpc"}},
		"description":            {cluster: object{"description": "from the console"}},
		"enableShieldedNodes":    {cluster: object{"enableShieldedNodes": false}},
		"zones":                  {pool: object{"nodeLocations": []any{"europe-west1-c"}}},
		"management.autoRepair":  {pool: object{"management": object{"autoRepair": false}}},
		"gke.serviceAccount":     {pool: config("serviceAccount", "nodes@example.com")},
		"nodeConfig.preemptible": {pool: config("preemptible", true)},
		"taint a=b:NoExecute":    {pool: config("taint", []any{object{"key": "a", "value": "b", "effect": "NO_EXECUTE"}})},
	}
	for _, obstacle := range slices.Sorted(maps.Keys(cases)) {
		s := legacy(t, cases[obstacle].cluster, cases[obstacle].pool)
		s.Settle()
		s.WantCondition("Converged", "False", "AdoptionBlocked", obstacle)
		if calls := s.Cloud.Operations(); len(calls) > 0 {
			s.Fatalf("with %s in the way, it made the calls %+v", obstacle, calls)
		}
	}
}
