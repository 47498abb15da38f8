package clouds

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/civoapi"
	"xcluster.dev/function-xcluster/internal/provider"
	"xcluster.dev/function-xcluster/internal/provider/catalog"
	"xcluster.dev/function-xcluster/internal/provider/civo"
	"xcluster.dev/function-xcluster/internal/provider/civocontrib"
	"xcluster.dev/function-xcluster/internal/simulate"
	simulated "xcluster.dev/function-xcluster/internal/simulate/civocontrib"
)

// CivoClient returns a client of a simulated API, which opens no socket whatever the input's address.
// Its cache's clock moves only with tick, by one poll of the provider.
func CivoClient(api *simulated.API) (client *civoapi.Client, tick func()) {
	var polls atomic.Int64
	now := func() time.Time { return time.Unix(60*polls.Load(), 0) }
	// Nothing is slow here but a busy machine, which must not change the story.
	return civoapi.New(civoapi.Options{Transport: api, Now: now, Patience: time.Hour}), func() { polls.Add(1) }
}

// newContribWorld is the world of plan for a step that has Civo's credentials.
func newContribWorld(now time.Time) *simulate.World {
	cloud := simulated.New()
	client, tick := CivoClient(simulated.NewAPI(cloud))
	providers := slices.DeleteFunc(catalog.Providers(), func(p provider.Provider) bool { _, isContrib := p.(civocontrib.Provider); return isContrib })
	w := simulate.NewWorld(append(providers, plannedContrib{Provider: civocontrib.Provider{API: client}, cloud: cloud}), cloud, now)
	w.AssumeAdopted, w.AfterTick = true, tick
	return w
}

// plannedContrib makes the assumptions of a plan: the ProviderConfig has a token, and what is adopted exists as the spec has it.
type plannedContrib struct {
	civocontrib.Provider
	cloud *simulated.Cloud
}

func (p plannedContrib) Observe(ctx context.Context, r *provider.Request) (*provider.Observation, error) {
	if spec := &r.Cluster.Spec; spec.Adopt != nil {
		p.cloud.Put(adoptedCluster(spec))
	}
	withToken := *r
	withToken.Credentials = map[string]map[string][]byte{civo.Credentials: {civo.ConfigInUse(r).Name: []byte(simulated.Token)}}
	seen, err := p.Provider.Observe(ctx, &withToken)
	if err != nil {
		return nil, err
	}
	// A simulated catalogue and quota say nothing of the real account's.
	seen.Gates = slices.DeleteFunc(seen.Gates, civo.ChecksAccount)
	return seen, nil
}

func adoptedCluster(spec *v1alpha1.Spec) simulated.Cluster {
	settings := ptr.Deref(spec.Civo, v1alpha1.Civo{})
	described := simulated.Cluster{Name: spec.Name, Version: spec.Version, CNI: settings.CNI, Applications: settings.Applications}
	for i := range spec.Pools {
		wanted := &spec.Pools[i]
		if wanted.ExternalName == "" {
			continue
		}
		pool := simulated.Pool{
			ID: wanted.ExternalName, Size: wanted.Size, Count: wanted.Floor(), Labels: maps.Clone(wanted.Labels),
			PublicIPNodePool: wanted.Overrides[civo.PublicIPOverride] == true,
		}
		for _, taint := range wanted.Taints {
			pool.Taints = append(pool.Taints, corev1.Taint{Key: taint.Key, Value: taint.Value, Effect: corev1.TaintEffect(taint.Effect)})
		}
		described.Pools = append(described.Pools, pool)
	}
	return described
}
