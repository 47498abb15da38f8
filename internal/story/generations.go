package story

import (
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"xcluster.dev/function-xcluster/internal/kubeversion"
	"xcluster.dev/function-xcluster/internal/record"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/wire"
)

// A recorded generation is one as a request or a response has it.
type recorded struct {
	*record.Pool
	terminating bool
}

func (s *Story) recordedIn(resources []*fnv1.Resource) []recorded {
	var all []recorded
	for _, resource := range resources {
		metadata := wire.Get(resource.GetResource(), "metadata").GetStructValue()
		stored := s.watch.decode(wire.Get(metadata, "annotations", record.Annotation).GetStringValue())
		for i := range stored.Pools {
			all = append(all, recorded{&stored.Pools[i], wire.Get(metadata, "deletionTimestamp") != nil})
		}
	}
	return all
}

func resourcesOf(state *fnv1.State) []*fnv1.Resource {
	var all []*fnv1.Resource
	for _, resource := range state.GetResources() {
		all = append(all, resource)
	}
	return all
}

// checkGenerations checks the order of a replacement and of an upgrade on the records themselves.
// The cloud shows a breach of either only when the timing is unlucky.
func (s *Story) checkGenerations(r *simulate.Reconciled) {
	s.T.Helper()
	observed, desired := s.recordedIn(resourcesOf(r.Request.GetObserved())), s.recordedIn(resourcesOf(r.Response.GetDesired()))
	known := slices.Clone(observed)
	for _, found := range r.Request.GetRequiredResources() {
		known = append(known, s.recordedIn(found.GetItems())...)
	}
	for _, g := range observed {
		kept := slices.ContainsFunc(desired, func(d recorded) bool { return d.CloudName == g.CloudName })
		others := slices.DeleteFunc(slices.Clone(known), func(o recorded) bool { return o.Name != g.Name || o.Generation == g.Generation })
		committed := slices.ContainsFunc(others, func(o recorded) bool { return o.Supersedes >= g.Generation })
		if !kept && !g.terminating && len(others) > 0 && !committed && s.Pool(g.Name) != nil {
			s.Fatalf("the commit point: generation %d of pool %s is dropped, and no observed record supersedes it", g.Generation, g.Name)
		}
	}
	// A first creation that failed halfway reports nothing, so no function can know that a control plane runs.
	if !r.Report.Usable && r.Report.Status.Version == "" {
		return
	}
	controlPlane := s.Cloud.Version(r.ClusterID)
	for _, g := range desired {
		applied := slices.ContainsFunc(known, func(o recorded) bool { return o.CloudName == g.CloudName && o.Spec.Version == g.Spec.Version })
		if !applied && !g.Observing && s.watch.blind == 0 && kubeversion.MinorsAhead(g.Spec.Version, controlPlane) > 0 {
			s.Fatalf("promise 8: pool %s is told to run %s while the control plane runs %s", g.Name, g.Spec.Version, controlPlane)
		}
	}
}
