// Package rollout decides the next safe step from what exists towards what is asked for.
// It is a pure function of its inputs, and knows neither protobuf nor any cloud.
package rollout

import (
	"cmp"
	"fmt"
	"slices"

	"xcluster.dev/function-xcluster/internal/record"
)

type planner struct {
	caps     *Capabilities
	want     *Wanted
	observed *Observed
	gates    []Gate

	cluster   *record.Cluster
	hold      *Progress // Why the cluster's own change waits.
	pools     []*pool
	approvals *approvals
	turns     turns
	steps     []Step
}

// Next plans one reconcile.
func Next(caps *Capabilities, want *Wanted, observed *Observed, gates ...Gate) *Plan {
	p := &planner{caps: caps, want: want, observed: observed, gates: gates}
	p.pools = gather(want, observed)
	for _, pool := range p.pools {
		for _, g := range pool.alive {
			g.countsByZone = caps.CountsByZone
		}
	}
	p.approvals = newApprovals(want, observed.Cluster)

	p.planCluster()
	if p.cluster == nil {
		return p.nothing()
	}
	p.pairRenames()
	guardHolds := p.guard()
	p.turns = p.countTurns()
	for _, pool := range p.inRolloutOrder() {
		p.planWanted(pool)
		pool.keepUpWithRenamed()
		pool.noteGrowth(guardHolds)
	}
	if p.cannotBeCreated() {
		return p.nothing()
	}
	for _, pool := range p.pools {
		p.planRemovals(pool)
	}
	return p.finish()
}

// inRolloutOrder lists the wanted pools: the primary pool, then the others by name.
func (p *planner) inRolloutOrder() []*pool {
	ordered := make([]*pool, 0, len(p.pools))
	for _, pool := range p.pools {
		switch {
		case pool.want == nil:
		case pool.primary:
			ordered = slices.Insert(ordered, 0, pool)
		default:
			ordered = append(ordered, pool)
		}
	}
	return ordered
}

func (p *planner) planWanted(pool *pool) {
	current := pool.current()
	switch {
	case p.observing() || current != nil && current.Observing:
		p.adopt(pool)
	case pool.want.Paused:
		p.pause(pool)
	case current == nil:
		p.create(pool)
	case pool.hold != nil || current.Live.Terminating:
		// It stays as last applied.
	case pool.successor() != nil:
		p.continueReplacement(pool)
	default:
		p.change(pool)
	}
}

// cannotBeCreated reports whether a new cluster lacks the pools that it needs to exist at all.
func (p *planner) cannotBeCreated() bool {
	if p.observed.Cluster != nil {
		return false
	}
	primaryHeld := slices.ContainsFunc(p.pools, func(pool *pool) bool { return pool.primary && pool.current() == nil })
	allHeld := !slices.ContainsFunc(p.pools, func(pool *pool) bool { return pool.current() != nil })
	if primaryHeld || allHeld {
		p.hold = Pending(ReasonWaitingForPools, "Waiting until its first pool can be created")
	}
	return primaryHeld || allHeld
}

// nothing is the plan of a cluster that cannot be created yet.
func (p *planner) nothing() *Plan {
	plan := &Plan{ControlPlane: State{Progress: *p.hold}}
	for _, pool := range p.pools {
		if pool.want != nil {
			progress := cmp.Or(pool.hold, Pending(ReasonCreating, "Waiting for the cluster"))
			plan.Pools = append(plan.Pools, Pool{Name: pool.name, Desired: pool.want.Spec.Floor(), State: State{Progress: *progress}})
		}
	}
	return plan
}

func (p *planner) finish() *Plan {
	plan := &Plan{Cluster: p.cluster, Steps: p.steps, Pools: make([]Pool, 0, len(p.pools))}
	for _, consent := range p.observed.Consents {
		if plan.consents == nil {
			plan.consents = map[string]Answer{}
		}
		plan.consents[consent.Subject] = p.approvals.ask(consent.Subject, consent.Message, "", consent.Subject)
	}
	p.approvals.store(p.cluster)
	plan.Approvals = p.approvals.pending
	plan.ControlPlane = p.assessControlPlane()
	for _, pool := range p.pools {
		plan.Pools = append(plan.Pools, p.assess(pool))
	}
	return plan
}

func (p *planner) step(subject string, action Action, format string, args ...any) {
	p.steps = append(p.steps, Step{Subject: subject, Action: action, Message: fmt.Sprintf(format, args...)})
}

// explain gives the last step its reason.
func (p *planner) explain(why string) { p.steps[len(p.steps)-1].Why = why }

// explainEffect says of the last step that the provider has no gentler way.
func (p *planner) explainEffect(effect Effect) {
	if effect != InPlace {
		p.explain(p.cluster.Provider + " needs new nodes for this change")
	}
}
