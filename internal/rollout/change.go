package rollout

import (
	"cmp"
	"maps"

	"k8s.io/utils/ptr"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/kubeversion"
	"xcluster.dev/function-xcluster/internal/record"
)

// change moves a pool that has one generation towards its spec.
func (p *planner) change(pool *pool) {
	g := pool.current()
	g.Waited, g.Retiring = false, false
	version := p.poolVersion(pool, g)
	if pool.hold = cmp.Or(checkExternalName(pool.want, g), version.refusal); pool.hold != nil {
		return
	}
	next := pool.want.Spec
	next.Version = version.to
	effect, causes := p.caps.PoolRules.worst(notTakenBack(diffPools(&g.Spec, &next), &g.Live, g.Live.drift(&g.Spec)), pool.primary)
	if g.Live.CreateFailed && effect != Replace {
		effect = InPlace
	}
	switch {
	case effect >= Refused && pool.primary:
		pool.hold = refusal(p.caps.PoolRules, causes, "the primary pool")
	case effect >= Refused:
		pool.hold = refusal(p.caps.PoolRules, causes, "an existing pool")
	case effect == Replace:
		p.startReplacement(pool, causes)
	case effect == Rotate:
		p.rotate(pool, next, causes)
	case version.upgrade:
		p.upgrade(pool, next)
	case running(&g.Live, g.Spec.Version) == "" && !g.Live.CreateFailed:
		pool.hold = p.updateButPin(pool, g, next)
	default:
		pool.hold = p.update(pool, g, next, InPlace)
	}
}

func checkExternalName(want *WantedPool, g *Generation) *Progress {
	if name := want.ExternalName; name != "" && name != g.ExternalName && name != g.CloudName {
		return Blocked(ReasonChangeRefused, "Cannot change externalName to %s: the pool is %s in the cloud. Add a pool with another name instead.", name, g.CloudName)
	}
	return nil
}

func (p *planner) rotate(pool *pool, next record.PoolSpec, causes []Difference) {
	g := pool.current()
	if wait := p.awaitTurn(pool, describeEdit(causes)); wait != nil {
		p.scaleMeanwhile(pool, wait)
		return
	}
	if pool.hold = p.update(pool, g, next, Rotate); pool.hold == nil {
		p.turns.take(pool)
	}
}

func (p *planner) upgrade(pool *pool, next record.PoolSpec) {
	g := pool.current()
	wait := p.awaitTurn(pool, "version to "+next.Version)
	if wait != nil {
		next.Version = notBehind(g.Spec.Version, g.Live.Version)
	}
	if pool.hold = cmp.Or(p.update(pool, g, next, InPlace), wait); pool.hold == nil {
		p.turns.take(pool)
	}
}

// scaleMeanwhile applies the count of an edit that must wait. A lower count may rely on the new, larger nodes,
// so it waits too, unless that wait is for the maintenance window or the count comes from a schedule.
func (p *planner) scaleMeanwhile(pool *pool, wait *Progress) {
	pool.hold = wait
	g, sizing := pool.current(), pool.want.Spec.Sizing
	if wait.Reason == ReasonWaitingForWindow || pool.want.Schedule != "" || grows(g.Spec.Sizing, sizing) {
		pool.hold = cmp.Or(p.scale(pool, g, sizing), wait)
	}
}

func grows(from, to v1alpha1.Sizing) bool {
	return to.Ceiling() >= from.Ceiling() && (to.Autoscaling != nil || to.Floor() >= from.Floor())
}

func (p *planner) scale(pool *pool, g *Generation, sizing v1alpha1.Sizing) *Progress {
	next := g.Spec
	next.Sizing = sizing
	return p.updateButPin(pool, g, next)
}

// updateButPin leaves a new pools[].version for later. Recorded now, it would pass for one that has been judged.
func (p *planner) updateButPin(pool *pool, g *Generation, next record.PoolSpec) *Progress {
	pinned := g.PinnedVersion
	objection := p.update(pool, g, next, InPlace)
	g.PinnedVersion = pinned
	return objection
}

// update edits a generation's own resource, or says why a gate objects.
func (p *planner) update(pool *pool, g *Generation, next record.PoolSpec, effect Effect) *Progress {
	// One edit of the platform's default labels must not swap the nodes of a whole fleet.
	if effect == InPlace && p.caps.PoolRules.effect(FieldLabels, pool.primary) != InPlace {
		next.DefaultLabels = g.Spec.DefaultLabels
	}
	edits := diffPools(&g.Spec, &next)
	if !maps.Equal(g.Spec.DefaultLabels, next.DefaultLabels) {
		edits = append(edits, diffMaps("default labels", g.Spec.DefaultLabels, next.DefaultLabels))
	}
	if change := p.describeUpdate(pool, g, &next, effect); len(edits) > 0 || change.PinnedVersion != "" || change.AddedCeiling > 0 {
		if objection := p.admitPool(change); objection != nil {
			return objection
		}
	}
	if len(edits) > 0 {
		p.step(pool.subject(), actionOf(effect), "%s %s%s", verbOf(effect), describeEdit(edits), bySchedule(pool.want, edits))
		p.explainEffect(effect)
	}
	if next.Version != g.Spec.Version && kubeversion.Compare(next.Version, g.Live.Version) > 0 {
		p.step(pool.subject(), ActionUpgrade, "Upgrade from %s to %s", kubeversion.Like(g.Live.Version, next.Version), next.Version)
	}
	start := max(g.StartCount, g.Spec.Floor())
	if g.StartCount = 0; next.Autoscaling != nil {
		g.StartCount = next.Clamp(start)
	}
	// A size in another case is the same size, and writing it would be a change to the provider.
	if effect == InPlace && len(edits) == 0 {
		next.Size = g.Spec.Size
	}
	g.Spec = next
	g.follow(pool.want)
	g.takeover = min(g.takeover, next.Ceiling())
	return nil
}

func (p *planner) describeUpdate(pool *pool, g *Generation, next *record.PoolSpec, effect Effect) PoolChange {
	nodes := g.Spec.Clamp(g.Live.nodesOr(g.StartCount))
	change := PoolChange{
		Pool: pool.name, From: &g.Spec, To: next, PinnedVersion: newPin(pool.want, g),
		AddedNodes:   max(0, next.Clamp(nodes)-nodes),
		AddedCeiling: max(0, max(next.Ceiling(), ptr.Deref(pool.want.Baseline, 0))-g.UsualCeiling()),
	}
	if effect == Rotate {
		change.AddedNodes += cmp.Or(p.caps.RotationSurge, next.Clamp(nodes))
		change.AddedCeiling += cmp.Or(p.caps.RotationSurge, next.Ceiling())
	}
	return change
}

func verbOf(effect Effect) string {
	if effect == Rotate {
		return "Rotate the nodes to change"
	}
	return "Change"
}

func bySchedule(want *WantedPool, edits []Difference) string {
	if field := edits[0].Field; want.Schedule == "" || field != FieldCount && field != FieldAutoscaling {
		return ""
	}
	return " (schedule " + want.Schedule + ")"
}

// pause keeps a pool as last applied, and says what it leaves undone.
func (p *planner) pause(pool *pool) {
	undone := "Not created"
	if g := pool.current(); g != nil {
		// A pool that was on its way out and is wanted again gets its deletion policy back.
		g.Retiring = g.Retiring && pool.successor() != nil
		edits := diffPools(&g.Spec, &pool.want.Spec)
		if version := p.poolVersion(pool, g); version.upgrade {
			edits = append(edits, Difference{FieldVersion, g.Spec.Version, version.to})
		}
		if len(edits) == 0 && pool.successor() == nil {
			if g.Live.Rolling && p.caps.PausesRotation {
				pool.hold = Underway(v1alpha1.PhasePaused, "Not swapping the remaining nodes while the pool is paused")
			}
			return
		}
		undone = "Not changing " + cmp.Or(describeEdit(edits), "over to the new generation")
	}
	pool.hold = Underway(v1alpha1.PhasePaused, "%s while the pool is paused", undone)
}
