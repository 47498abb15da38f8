package rollout

import (
	"fmt"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	"xcluster.dev/function-xcluster/api/v1alpha1"
)

// A reduction is a pool whose ceiling an edit lowers.
type reduction struct {
	pool *pool
	// item names the reduction in the list of granted changes.
	item string
	// state is what was last applied, with no live count in it.
	state   string
	removed int
}

// guard holds the pools of an edit that removes more than both limits, until it is approved.
func (p *planner) guard() (holds bool) {
	var reductions []reduction
	total := 0
	for _, pool := range p.pools {
		if pool.current() == nil || pool.current().Observing {
			continue
		}
		g := pool.current()
		if g.Live.CreateFailed {
			g = pool.newest()
		}
		nodes := g.guardedNodes()
		most := nodes + g.Live.Uncounted
		nodes = min(nodes, ptr.Deref(pool.current().GrewFrom, nodes))
		pool.counted = nodes
		if r, lowered := p.reduction(pool, most); lowered && !p.approvals.isGranted(r.item) {
			// Nodes that are new or uncertain join the total only as far as they go, or they would outweigh another pool's loss.
			reductions, nodes = append(reductions, r), min(most, nodes+r.removed)
		}
		total += nodes
	}
	message := p.exceedsGuard(reductions, total)
	if message != "" {
		p.holdForApproval(reductions, message)
	}
	return message != ""
}

// noteGrowth keeps the nodes that are added while the guard holds out of its total. They would otherwise
// bring the removal under the percentage one reconcile later. The note travels in the same write as the growth.
func (p *pool) noteGrowth(guardHolds bool) {
	for _, g := range p.alive {
		switch {
		case !guardHolds:
			g.GrewFrom = nil
		case g.GrewFrom == nil && !g.Observing && g.grew():
			g.GrewFrom = ptr.To(p.counted)
		}
	}
}

func (g *Generation) grew() bool {
	was := g.applied
	return was == nil || g.Spec.Floor() > was.Spec.Floor() || g.UsualCeiling() > was.UsualCeiling()
}

// guardedNodes is how many nodes a pool has to lose. Where that is uncertain it errs towards more.
func (g *Generation) guardedNodes() int {
	switch {
	case g.Live.CreateFailed || g.Live.Terminating:
		return 0
	case g.Baseline != nil:
		// A pool that is empty at night is still needed in the morning.
		return max(*g.Baseline, g.Live.nodesOr(0))
	case g.Spec.Autoscaling != nil || g.Live.Error != "":
		return min(g.Live.nodesOr(g.Spec.Ceiling()), g.Spec.Ceiling())
	}
	return g.Spec.Ceiling()
}

func (p *planner) reduction(pool *pool, nodes int) (r reduction, lowered bool) {
	// A successor's count has passed the guard already.
	g := pool.newest()
	from := ptr.Deref(g.Baseline, g.Spec.Ceiling())
	to, target := p.renamedCeiling(pool), "removed"
	if to > 0 {
		// Approving a rename must not approve losing the nodes.
		target = "renamed/" + strconv.Itoa(to)
	}
	if pool.want != nil {
		to = pool.want.baseline()
		if pool.want.Paused || to >= from {
			return r, false
		}
		target = strconv.Itoa(to)
		if to < nodes {
			to = min(to, g.fit(v1alpha1.Sizing{Autoscaling: &v1alpha1.Bounds{Max: to}}, to))
		}
	}
	return reduction{
		pool:    pool,
		item:    "pool/" + pool.name + "=" + target,
		state:   fmt.Sprintf("%s/%d/%d", pool.name, g.Generation, from),
		removed: max(0, nodes-to),
	}, true
}

func (w *WantedPool) baseline() int { return ptr.Deref(w.Baseline, w.Spec.Ceiling()) }

// renamedCeiling is how many of a removed pool's nodes live on under another name.
func (p *planner) renamedCeiling(removed *pool) int {
	if removed.want != nil {
		return 0
	}
	for _, pool := range p.pools {
		if pool.renames == removed {
			return pool.want.baseline()
		}
	}
	return 0
}

// exceedsGuard describes the edit if it needs approval.
func (p *planner) exceedsGuard(reductions []reduction, total int) string {
	limits := p.want.Guard
	removed, poolRemoved := 0, false
	var names []string
	for _, r := range reductions {
		removed += r.removed
		poolRemoved = poolRemoved || r.pool.want == nil
		if r.holds() {
			names = append(names, r.pool.name)
		}
	}
	tooMany := removed > limits.MaxRemovedNodes && removed*100 > total*limits.MaxRemovedPercent
	if !tooMany && (!poolRemoved || !limits.ApprovePoolRemoval) {
		return ""
	}
	const shown = 5
	if len(names) > shown {
		names = append(names[:shown], fmt.Sprintf("%d more", len(names)-shown))
	}
	return fmt.Sprintf("Removes %d of %d nodes: pool %s", removed, total, strings.Join(names, ", "))
}

func (r reduction) holds() bool { return r.removed > 0 || r.pool.want == nil }

func (p *planner) holdForApproval(reductions []reduction, message string) {
	items := make([]string, len(reductions))
	for i, r := range reductions {
		items[i] = r.item
	}
	answer := p.approvals.ask("nodes", message, join(reductions, func(r reduction) string { return r.state }), items...)
	// All of them wait, also those that lose no node now: applying one would change the id.
	for _, r := range reductions {
		r.pool.hold = answer.Hold
	}
}
