package rollout

import (
	"slices"

	"xcluster.dev/function-xcluster/internal/record"
)

// pairRenames finds the new pools that are removed ones under another name.
func (p *planner) pairRenames() {
	var removed []*pool
	for _, pool := range p.pools {
		if pool.want == nil && pool.current() != nil {
			removed = append(removed, pool)
		}
	}
	pair := func(renamed *pool, matches func(old *pool) bool) {
		if i := slices.IndexFunc(removed, matches); i >= 0 {
			renamed.renames = removed[i]
			removed = slices.Delete(removed, i, i+1)
		}
	}
	for _, renamed := range p.pools {
		if g := renamed.current(); renamed.want != nil && g != nil && g.Renames != "" {
			if pair(renamed, func(old *pool) bool { return old.name == g.Renames }); renamed.renames == nil {
				g.Renames = ""
			}
		}
	}
	for _, renamed := range p.pools {
		if renamed.want != nil && renamed.current() == nil && !renamed.want.Paused {
			pair(renamed, func(old *pool) bool { return sameNodes(old.current().Spec, &renamed.want.Spec) })
		}
	}
}

// keepUpWithRenamed runs once the pool is planned, since new bounds change how many nodes it can take over.
func (p *pool) keepUpWithRenamed() {
	if p.renames == nil {
		return
	}
	for _, g := range p.alive {
		own := g.takeover
		g.keepUpWith(p.renames.current())
		g.takeover = max(g.takeover, own)
	}
}

func sameNodes(old record.PoolSpec, want *record.PoolSpec) bool {
	old.Sizing = want.Sizing
	return len(diffPools(&old, want)) == 0
}
