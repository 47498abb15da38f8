package eks

import (
	"k8s.io/utils/ptr"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/kubeversion"
	"xcluster.dev/function-xcluster/internal/provider"
	"xcluster.dev/function-xcluster/internal/provider/managed"
	"xcluster.dev/function-xcluster/internal/rollout"
)

// scaling says what goes into forProvider and what into initProvider. Either may be nil.
//
// Upjet before 2.4.2 enforces an initProvider key whose block is in forProvider too, so the usual split
// resets an autoscaler's count at every poll. At rest the whole block is therefore in initProvider, which
// every release ignores, and the bounds are in forProvider only while the cloud has other ones.
func scaling(g *rollout.Generation, observed *provider.Object) (enforced, initial *scalingConfig) {
	bounds := g.Bounds()
	if bounds == nil {
		return fixedScaling(*g.Spec.Count), nil
	}
	if !boundsAreDue(g, *bounds, observed) {
		return nil, &scalingConfig{Min: &bounds.Min, Max: &bounds.Max, Desired: ptr.To(v1alpha1.Sizing{Autoscaling: bounds}.Clamp(g.StartCount))}
	}
	// EKS refuses bounds that leave the count outside, so Resize goes into the same update.
	if enforced = (&scalingConfig{Min: &bounds.Min, Max: &bounds.Max, Desired: g.Resize}); g.Resize != nil {
		return enforced, nil
	}
	return enforced, &scalingConfig{Desired: g.Live.Nodes}
}

// fixedScaling leaves an autoscaler no room. EKS wants a maximum of at least 1.
func fixedScaling(count int) *scalingConfig {
	return &scalingConfig{Min: &count, Max: ptr.To(max(1, count)), Desired: &count}
}

// boundsAreDue reports whether the cloud's bounds must change, and the live count is fresh enough to send with them.
// A count from the last poll could take away all the nodes that the autoscaler has added since. New bounds
// therefore go to initProvider first, which makes the provider read the group and changes nothing.
func boundsAreDue(g *rollout.Generation, bounds v1alpha1.Bounds, observed *provider.Object) bool {
	live := &g.Live
	if g.Observing || live.Nodes == nil || ptr.Equal(live.Seen.Autoscaling, &bounds) && g.Resize == nil {
		return false
	}
	var enforced, initial scalingConfig
	observed.Decode(&enforced, "spec", "forProvider", "scalingConfig")
	observed.Decode(&initial, "spec", "initProvider", "scalingConfig")
	// The provider reads nothing during an upgrade, which can take hours.
	if live.Error == "" && kubeversion.Compare(g.Spec.Version, live.Version) > 0 {
		return false
	}
	return enforced.bounds() == bounds || initial.bounds() == bounds && managed.HasReadSpec(observed)
}

func (s *scalingConfig) bounds() v1alpha1.Bounds {
	return v1alpha1.Bounds{Min: ptr.Deref(s.Min, 0), Max: ptr.Deref(s.Max, 0)}
}
