package rollout

import (
	"cmp"
	"fmt"
	"strconv"

	"xcluster.dev/function-xcluster/internal/kubeversion"
)

// startReplacement makes a successor beside the generation in service.
func (p *planner) startReplacement(pool *pool, causes []Difference) {
	old := pool.current()
	if wait := p.awaitReplacement(pool, describeEdit(causes)); wait != nil {
		p.scaleMeanwhile(pool, wait)
		return
	}
	g := p.newGeneration(pool)
	g.startAt(old)
	g.Initial = old.Initial && !old.Live.Exists
	if kubeversion.Compare(g.Spec.Version, old.Live.Version) < 0 {
		g.Spec.Version = notBehind(g.Spec.Version, old.Live.Version)
	}
	if pool.hold = p.add(pool, g, old); pool.hold != nil {
		return
	}
	p.turns.take(pool)
	p.step(pool.subject(), ActionReplace, "Create generation %d with %s, to change %s", g.Generation, g.describeStart(), describeEdit(causes))
	p.explainEffect(Replace)
}

func (p *planner) awaitReplacement(pool *pool, change string) *Progress {
	old := pool.current()
	switch {
	case pool.departing() > 0:
		return Pending(ReasonWaitingForTurn, "Waiting for the previous generation to be deleted, to change %s", change)
	case old.Live.CreateFailed:
		// It has no nodes to disturb.
		return nil
	case old.Live.Nodes == nil && pool.want.Spec.Autoscaling != nil && old.Spec.Autoscaling != nil:
		return Pending(ReasonWaitingForTurn, "Waiting to see the live count, to change %s", change)
	}
	return p.awaitTurn(pool, change)
}

// continueReplacement ends a replacement one way or the other, or keeps the successor in step with the spec.
func (p *planner) continueReplacement(pool *pool) {
	old, g := pool.current(), pool.successor()
	// A commit is not taken back because the successor's status is missing. The old generation may be a stale read of one that is gone.
	if claims(&g.Pool, &old.Pool) && !claims(&old.Pool, &g.Pool) && !g.Live.Exists && g.Live.Error == "" {
		return
	}
	old.Waited, old.Retiring, g.Waited, g.Retiring = false, false, false, false
	g.keepUpWith(old)
	next := pool.want.Spec
	next.Version = g.Spec.Version
	if g.Live.CreateFailed {
		next.Version = p.startVersion(pool)
	}

	if effect, _ := p.caps.PoolRules.worst(diffPools(&g.Spec, &next), false); effect > InPlace {
		if old.Live.CreateFailed && g.Live.Exists {
			// The successor is all that the pool has, so the next replacement starts from it.
			p.commit(pool)
		} else if p.declareWinner(pool, old) {
			p.step(pool.subject(), ActionReplace, "Give up generation %d, which no longer matches the spec", g.Generation)
		}
		return
	}

	resized := !g.Spec.Equal(next.Sizing)
	if pool.hold = p.updateButPin(pool, g, next); pool.hold != nil {
		return
	}
	// The old nodes carry the load until the new ones serve, which may be never.
	if resized && grows(old.Spec.Sizing, next.Sizing) {
		pool.hold = p.scale(pool, old, next.Sizing)
	}
	g.keepUpWith(old)
	if p.mayTakeOver(pool) {
		p.commit(pool)
	}
}

func (p *planner) mayTakeOver(pool *pool) bool {
	old, g := pool.current(), pool.successor()
	switch {
	case claims(&g.Pool, &old.Pool) && !claims(&old.Pool, &g.Pool):
		// Committed, but the successor has failed since. It stays committed.
		return true
	case p.observed.Doubtful:
		return false
	case old.Live.CreateFailed && p.caps.SerialMembership:
		// All pools travel in one call, so the one that is refused holds up its successor. It has no nodes to lose.
		return true
	case g.Live.Unverified != "":
		message := fmt.Sprintf("Deletes the old nodes of pool %s. Check that %s serves: that cannot be seen from here", pool.name, g.CloudName)
		subject := "retire/" + pool.name
		answer := p.approvals.ask(subject, message, "", subject+"="+strconv.Itoa(old.Generation))
		pool.hold = cmp.Or(pool.hold, answer.Hold)
		return answer.Granted
	case old.Spec.Autoscaling != nil && g.Spec.Autoscaling != nil && old.Live.Nodes == nil && !old.Live.CreateFailed:
		// The old generation may have grown since the successor was made.
		return false
	}
	effect, _ := p.caps.PoolRules.worst(g.Live.drift(&g.Spec), false)
	return g.Live.serves(g.needs()) && effect == InPlace
}

func (p *planner) commit(pool *pool) {
	g := pool.successor()
	if !p.declareWinner(pool, g) {
		return
	}
	p.step(pool.subject(), ActionReplace, "Generation %d takes over", g.Generation)
	switch {
	case pool.current().Live.CreateFailed:
		p.explain("the old one could not be created")
	case g.Live.Unverified != "":
		p.explain("that is approved")
	default:
		p.explain("its nodes serve")
	}
}
