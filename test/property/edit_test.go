package property

import (
	"slices"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/rollout"
	"xcluster.dev/function-xcluster/internal/story"
	"xcluster.dev/function-xcluster/internal/wire"
)

var poolNames = []string{"work", "batch", "edge"}

func (h *history) size() string { return h.Profile.Sizes[h.random.IntN(len(h.Profile.Sizes))] }

func (h *history) sizing() v1alpha1.Sizing {
	if rule, _ := h.traits.PoolRules.Find(rollout.FieldAutoscaling); rule.Effect == rollout.InPlace && h.chance(45) {
		low := 1 + h.random.IntN(4)
		return story.Autoscaled(low, low+h.random.IntN(8))
	}
	return story.Count(1 + h.random.IntN(9))
}

// anyPool favours one pool, so that edits pile up on it.
func (h *history) anyPool() *v1alpha1.Pool {
	if pool := h.Pool("work"); pool != nil && h.chance(50) {
		return pool
	}
	return &h.Spec.Pools[h.random.IntN(len(h.Spec.Pools))]
}

func (h *history) edit() {
	before := &v1alpha1.Spec{}
	wire.Decode(wire.Value(&h.Spec), before)
	switch pool, n := h.anyPool(), h.random.IntN(100); {
	case n < 30:
		pool.Size = h.size()
	case n < 48:
		pool.Sizing = h.sizing()
	case n < 62 && h.undo != nil:
		h.Spec = *h.undo
	case n < 68:
		h.toggleLabel(pool)
	case n < 82:
		h.addOrRemove(poolNames[h.random.IntN(len(poolNames))])
	case n < 86:
		h.rename(pool, poolNames[h.random.IntN(len(poolNames))])
	case n < 90:
		pool.Paused = !pool.Paused
	default:
		h.moveVersion()
	}
	h.undo = before
	h.random.Shuffle(len(h.Spec.Pools), func(i, j int) { h.Spec.Pools[i], h.Spec.Pools[j] = h.Spec.Pools[j], h.Spec.Pools[i] })
}

func (h *history) toggleLabel(pool *v1alpha1.Pool) {
	if pool.Labels != nil || !h.traits.PoolRules.Has(rollout.FieldLabels) {
		pool.Labels = nil
		return
	}
	pool.Labels = map[string]string{story.Label: "busy"}
}

func (h *history) addOrRemove(name string) {
	if h.Pool(name) != nil {
		h.Remove(name)
		return
	}
	h.Add(v1alpha1.Pool{Name: name, Size: h.size(), Sizing: h.sizing()})
}

func (h *history) rename(pool *v1alpha1.Pool, name string) {
	if pool.Name != "system" && h.Pool(name) == nil {
		pool.Name = name
	}
}

// moveVersion mostly goes up by one, and sometimes asks for a downgrade or skips a minor.
func (h *history) moveVersion() {
	versions := h.Profile.Versions[:]
	step := []int{1, 1, 1, 2, -1}[h.random.IntN(5)]
	h.Spec.Version = versions[max(0, min(slices.Index(versions, h.Spec.Version)+step, len(versions)-1))]
}
