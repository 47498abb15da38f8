package civo

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/utils/ptr"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/cluster"
	"xcluster.dev/function-xcluster/internal/provider"
	"xcluster.dev/function-xcluster/internal/provider/managed"
	"xcluster.dev/function-xcluster/internal/record"
	"xcluster.dev/function-xcluster/internal/rollout"
	"xcluster.dev/function-xcluster/internal/wire"
)

var reported = []string{rollout.FieldSize, rollout.FieldLabels, rollout.FieldTaints}

// Observe implements provider.Provider.
func (p Provider) Observe(ctx context.Context, r *provider.Request) (*provider.Observation, error) {
	seen := readResources(r)
	if account := OpenAccount(ctx, p.API, r); account != nil {
		AddGate(account, r, seen, func(g *rollout.ObservedGeneration) int { return ptr.Deref(g.Live.Nodes, 0) })
	}
	return seen, nil
}

func readResources(r *provider.Request) *provider.Observation {
	seen := managed.ReadControlPlane(r)
	seen.Generations = managed.ReadPools(r, readPool)
	o := r.Objects.Get(provider.ClusterKey)
	if o == nil {
		return seen
	}
	seen.Generations = append(seen.Generations, managed.ReadPrimary(o, primaryBlock, readPool))
	if seen.ControlPlane.Exists {
		readControlPlane(o, &seen.ControlPlane)
	}
	seen.Kubeconfig = o.Secret("kubeconfig")
	return seen
}

func readControlPlane(o *provider.Object, live *rollout.Live) {
	applied := o.Record.Cluster
	at := func(name string) string { return o.Text("status", "atProvider", name) }
	live.Version = at("kubernetesVersion")
	// SCALING is left out: the autoscaler causes it too, and the pools' counts tell the rest.
	if status := at("status"); status != "" && status != "ACTIVE" && status != "SCALING" {
		live.Busy = "Civo reports the cluster as " + status
	}
	settings := ptr.Deref(applied.Spec.Civo, v1alpha1.Civo{})
	live.Differences = slices.Concat(live.Differences,
		managed.Compare("civo.cni", at("cni"), settings.CNI),
		managed.Compare("civo.networkId", at("networkId"), settings.NetworkID),
		managed.Compare("civo.firewallId", at("firewallId"), settings.FirewallID))
	if have, want := strings.Join(cluster.Set(strings.Fields(at("tags"))), " "), joinTags(applied.Spec.Tags); have != want {
		live.Differences = append(live.Differences, rollout.Difference{Field: rollout.FieldTags, Have: have, Want: want})
	}
	if applied.Observing && (at("name") != applied.CloudName || at("id") != applied.AdoptedID) {
		live.Differences, live.Obstacles = nil, []string{"adopt.id is not the id of the cluster " + applied.CloudName}
	}
}

func readPool(from *structpb.Value, applied *record.Pool, live *rollout.Live) {
	var pool nodePool
	wire.Decode(from, &pool)
	if pool.ID != "" && pool.ID != applied.CloudName {
		// The provider reads the cluster's own pool by position, as the first that Civo lists.
		live.Busy = "the provider reports the pool " + pool.ID + " in its place"
		return
	}
	live.Nodes, live.Reports = pool.NodeCount, reported
	if pool.NodeCount != nil && len(pool.InstanceNames) > 0 {
		live.Nodes = ptr.To(min(*pool.NodeCount, len(pool.InstanceNames)))
		if applied.Spec.Autoscaling != nil {
			live.Uncounted = *pool.NodeCount - *live.Nodes
		}
	}
	live.Seen = pool.spec()
	if bounds := applied.Spec.Autoscaling; bounds != nil {
		live.Note = fmt.Sprintf("Civo has no setting for the bounds: give your cluster-autoscaler --nodes=%d:%d:%s", bounds.Min, bounds.Max, applied.CloudName)
	}
}

// spec is the pool in the API's terms, without what is added on the way out.
func (p *nodePool) spec() record.PoolSpec {
	delete(p.Labels, v1alpha1.LabelPool)
	return record.PoolSpec{Size: p.Size, Labels: p.Labels, Taints: cluster.SortTaints(p.Taints)}
}
