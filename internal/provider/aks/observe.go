package aks

import (
	"cmp"
	"context"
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

// Observe implements provider.Provider.
func (Provider) Observe(_ context.Context, r *provider.Request) (*provider.Observation, error) {
	seen := managed.ReadControlPlane(r)
	seen.Generations = managed.ReadPools(r, readPool)
	o := r.Objects.Get(provider.ClusterKey)
	if o == nil {
		return seen, nil
	}
	seen.Generations = append(seen.Generations, managed.ReadPrimary(o, primaryBlock, readPool))
	seen.Kubeconfig = o.Secret("kubeconfig")
	if seen.ControlPlane.Exists {
		readControlPlane(r.Cluster, o, &seen.ControlPlane)
	}
	return seen, nil
}

func readControlPlane(c *cluster.Cluster, o *provider.Object, live *rollout.Live) {
	applied := o.Record.Cluster
	at := func(name string) string { return o.Text("status", "atProvider", name) }
	// kubernetesVersion is only what was asked for. It stands in on a provider too old to report the other.
	live.Version = cmp.Or(at("currentKubernetesVersion"), at("kubernetesVersion"))

	var tags map[string]string
	o.Decode(&tags, "status", "atProvider", "tags")
	settings := ptr.Deref(applied.Spec.AKS, v1alpha1.AKS{})
	live.Differences = slices.Concat(live.Differences,
		managed.Compare("aks.tier", at("skuTier"), cmp.Or(settings.Tier, "Free")),
		managed.Compare("aks.dnsPrefix", at("dnsPrefix"), dnsPrefix(c, &settings)),
		managed.CompareTags(tags, applied.Spec.Tags))
	if applied.Observing {
		live.Obstacles = clusterObstacles(managed.AtProvider(o), applied)
	}
}

func readPool(from *structpb.Value, applied *record.Pool, live *rollout.Live) {
	var pool nodePool
	wire.Decode(from, &pool)
	if pool.Name != "" && pool.Name != applied.CloudName {
		// Midway through a rotation the provider reads the temporary pool, or whichever System pool comes first.
		live.Rolling, live.Busy = !applied.Observing, "the provider reports the pool "+pool.Name+" in its place"
		return
	}
	live.Nodes, live.Version, live.Reports = pool.NodeCount, pool.OrchestratorVersion, rollout.NodeFields
	live.Seen = pool.spec()
	if bounds := live.Seen.Autoscaling; bounds != nil && live.Nodes == nil && pool.Name != "" && live.Ready && !applied.Observing {
		// The default pool is never given a count, so a status that repeats the spec has only the bounds to go by.
		live.Nodes, live.Uncounted = ptr.To(bounds.Min), bounds.Max-bounds.Min
	}

	settings := ptr.Deref(applied.Spec.AKS, v1alpha1.AKSPool{})
	live.Differences = append(live.Differences, managed.CompareTags(pool.Tags, applied.Spec.Tags)...)
	if pool.Name == "" {
		live.Differences = append(live.Differences, managed.Compare("aks.mode", pool.Mode, cmp.Or(settings.Mode, modeUser))...)
	}
	if pool.UpgradeSettings != nil && !applied.Spec.Spot {
		live.Differences = append(live.Differences, managed.Compare("aks.maxSurge", pool.UpgradeSettings.MaxSurge, cmp.Or(settings.MaxSurge, defaultSurge))...)
	}
	if !strings.EqualFold(pool.VNetSubnetID, settings.SubnetID) {
		live.Differences = append(live.Differences, rollout.Difference{Field: "aks.subnetId", Have: pool.VNetSubnetID, Want: settings.SubnetID})
	}
	if applied.Observing {
		live.Obstacles = poolObstacles(from, applied)
	}
}

// spec is the pool in the API's terms, without what is added on the way out.
func (p *nodePool) spec() record.PoolSpec {
	spec := record.PoolSpec{Size: p.VMSize, Spot: p.Priority == prioritySpot, DiskGB: p.OSDiskSizeGB, Zones: cluster.Set(p.Zones), Labels: p.NodeLabels}
	if p.AutoScalingEnabled {
		spec.Autoscaling = &v1alpha1.Bounds{Min: ptr.Deref(p.MinCount, 0), Max: ptr.Deref(p.MaxCount, 0)}
	}
	delete(spec.Labels, v1alpha1.LabelPool)
	delete(spec.Labels, spotKey)
	for _, text := range p.NodeTaints {
		if taint := parseTaint(text); taint != spotTaint || !spec.Spot {
			spec.Taints = append(spec.Taints, taint)
		}
	}
	if p.OnlyCriticalAddonsEnabled {
		spec.Taints = append(spec.Taints, criticalAddonsTaint)
	}
	spec.Taints = cluster.SortTaints(spec.Taints)
	return spec
}

func parseTaint(text string) v1alpha1.Taint {
	pair, effect, _ := strings.Cut(text, ":")
	key, value, _ := strings.Cut(pair, "=")
	return v1alpha1.Taint{Key: key, Value: value, Effect: effect}
}
