package rollout

import (
	"slices"
	"strings"
	"time"
)

// turns paces the changes that swap nodes.
type turns struct {
	// taken names the pools that are being replaced or upgraded.
	taken []string
	// failed names one of them whose provider reports an error.
	failed string
	// unseen names a pool that reports nothing, and so may be in the middle of anything.
	unseen string
}

func (p *planner) countTurns() turns {
	var t turns
	for _, pool := range p.pools {
		newest := pool.newest()
		switch {
		case pool.want == nil || newest == nil:
		case pool.successor() != nil || pool.departing() > 0 || newest.upgrading() || p.rotating(pool, newest):
			t.taken = append(t.taken, pool.name)
			if newest.Live.Error != "" {
				t.failed = pool.name
			}
		case !newest.Live.Exists && newest.Live.Error == "":
			t.unseen = pool.name
		}
	}
	return t
}

func (p *planner) rotating(pool *pool, g *Generation) bool {
	effect, _ := p.caps.PoolRules.worst(g.Live.drift(&g.Spec), pool.primary)
	return g.Live.Rolling || effect == Rotate
}

// awaitTurn says why a pool may not start to swap its nodes now. It returns nil when it may.
func (p *planner) awaitTurn(pool *pool, change string) *Progress {
	t := &p.turns
	switch {
	case !p.windowOpen():
		return p.waitForWindow(change)
	case p.controlPlaneUpgrading():
		return Pending(ReasonWaitingForTurn, "Waiting for the control plane to run %s, to change %s", p.cluster.Version, change)
	case slices.Contains(t.taken, pool.name):
		return nil
	case t.failed != "":
		return Pending(ReasonWaitingForTurn, "The rollout stopped at pool %s, which failed. Waiting to change %s", t.failed, change)
	case t.unseen != "":
		return Pending(ReasonWaitingForTurn, "Waiting for pool %s to report, to change %s", t.unseen, change)
	case len(t.taken) >= p.want.MaxConcurrent:
		return Pending(ReasonWaitingForTurn, "Waiting for pool %s (rollout.maxConcurrent is %d), to change %s",
			strings.Join(t.taken[:min(3, len(t.taken))], ", "), p.want.MaxConcurrent, change)
	}
	return nil
}

func (t *turns) take(pool *pool) {
	if !slices.Contains(t.taken, pool.name) {
		t.taken = append(t.taken, pool.name)
	}
}

func (p *planner) windowOpen() bool { return p.want.WindowOpens.IsZero() }

func (p *planner) waitForWindow(change string) *Progress {
	return Pending(ReasonWaitingForWindow, "Waiting for the maintenance window at %s, to change %s", p.want.WindowOpens.Format(time.RFC3339), change)
}

// awaitMembership says why no generation may be added now, on a provider that would miss it.
func (p *planner) awaitMembership() *Progress {
	if !p.caps.SerialMembership || p.observed.Cluster == nil {
		return nil
	}
	if i := slices.IndexFunc(p.pools, func(other *pool) bool { return other.departing() > 0 }); i >= 0 {
		return Pending(ReasonWaitingForTurn, "Waiting for the old nodes of pool %s to go: this provider cannot add and remove pools at once", p.pools[i].name)
	}
	if live := &p.observed.ControlPlane; live.Exists && live.Busy != "" {
		return Pending(ReasonWaitingForTurn, "Waiting for the cluster: %s", live.Busy)
	}
	return nil
}

// mayDrop reports whether the provider would notice that g is gone from the list.
func (p *planner) mayDrop(g *Generation) bool {
	if !p.caps.SerialMembership {
		return true
	}
	beingAdded := func(other *Generation) bool {
		return other != g && (other.applied == nil || !other.Live.Exists && g.Live.Exists)
	}
	return p.observed.ControlPlane.Busy == "" &&
		!slices.ContainsFunc(p.pools, func(pool *pool) bool { return slices.ContainsFunc(pool.alive, beingAdded) })
}
