package rollout

import "xcluster.dev/function-xcluster/api/v1alpha1"

// A cloud that counts nodes by zone takes only multiples of a pool's zones, and reports a count that is rounded down.
// What a pool has to lose is judged by the most it may have, and what it offers by the least.

// mostNodesOr is the most nodes that there may be, or fallback where none are reported.
func (l *Live) mostNodesOr(fallback int) int {
	if l.Nodes == nil {
		return fallback
	}
	return *l.Nodes + l.Uncounted
}

// fit is the count that the generation can be given for nodes, within a sizing. It rounds up unless that passes the ceiling.
func (g *Generation) fit(within v1alpha1.Sizing, nodes int) int {
	nodes = within.Clamp(nodes)
	step := len(g.Spec.Zones)
	if !g.countsByZone || step == 0 || nodes%step == 0 {
		return nodes
	}
	down := nodes - nodes%step
	if down+step > within.Ceiling() && down >= within.Floor() {
		return down
	}
	return down + step
}
