package proxmox

import (
	"encoding/json"
	"maps"
	"slices"

	"k8s.io/utils/ptr"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/provider"
	"xcluster.dev/function-xcluster/internal/record"
	"xcluster.dev/function-xcluster/internal/rollout"
)

// This file has what VMs cannot record: a pool that has none, and the count that a schedule stands in for.

// clusterData is the provider's part of the cluster's record.
type clusterData struct {
	// Baselines has the own count of each pool that has schedules, whether or not one applies, so that no boundary changes it.
	Baselines map[string]int `json:"baselines"`
}

func readBaselines(o *provider.Object) (map[string]int, error) {
	var data clusterData
	if o == nil || o.Record.Data == nil {
		return nil, nil
	}
	err := o.DecodeData(&data)
	return data.Baselines, err
}

func writeBaselines(plan *rollout.Plan, pools map[string]*v1alpha1.Pool) (json.RawMessage, error) {
	data := clusterData{Baselines: map[string]int{}}
	for _, g := range plan.Generations() {
		if pool := pools[g.Name]; g.Baseline != nil || pool != nil && len(pool.Schedules) > 0 {
			data.Baselines[g.Name] = ptr.Deref(g.Baseline, g.Spec.Ceiling())
		}
	}
	if len(data.Baselines) == 0 {
		return nil, nil
	}
	return json.Marshal(data)
}

// addEmptyPools stands in for the pools that have no VM by right. Without it, each reconcile would create them anew.
// A pool that should have VMs and has none is a new one, which every gate then judges.
func addEmptyPools(r *provider.Request, generations []rollout.ObservedGeneration, baselines map[string]int) []rollout.ObservedGeneration {
	mayBeEmpty := func(pool v1alpha1.Pool) bool { return pool.Ceiling() == 0 || len(pool.Schedules) > 0 }
	if len(baselines) == 0 && !slices.ContainsFunc(r.Cluster.Spec.Pools, mayBeEmpty) {
		return generations
	}
	want, _ := r.Cluster.Wanted(&traits.Capabilities, traits.NameLimit, r.Now)
	empty := map[string]record.PoolSpec{}
	// A removed pool that a schedule had emptied still has to pass the guard.
	for name := range baselines {
		empty[name] = record.PoolSpec{Sizing: v1alpha1.Sizing{Count: ptr.To(0)}, PoolSettings: v1alpha1.PoolSettings{Proxmox: &v1alpha1.Proxmox{}}}
	}
	for i := range want.Pools {
		pool := &want.Pools[i]
		if empty[pool.Name] = pool.Spec; pool.Spec.Ceiling() > 0 {
			delete(empty, pool.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(empty)) {
		ofPool := func(g rollout.ObservedGeneration) bool { return g.Record.Name == name }
		switch i := slices.IndexFunc(generations, ofPool); {
		case i < 0:
			generations = append(generations, rollout.ObservedGeneration{
				Record: record.Pool{Name: name, Generation: 1, CloudName: poolCloudName(want.Cluster.CloudName, name, 1), Spec: empty[name]},
				Live:   rollout.Live{Exists: true, Ready: true, Nodes: ptr.To(0)},
			})
		case !slices.ContainsFunc(generations, func(g rollout.ObservedGeneration) bool { return ofPool(g) && !g.Live.Terminating }):
			// Its last VMs are leaving, which is a scale and not the end of the pool.
			g := &generations[i]
			g.Record.Spec, g.Stray, g.Live.Terminating = empty[name], false, false
		}
	}
	return generations
}
