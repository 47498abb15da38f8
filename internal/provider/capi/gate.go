package capi

import (
	"xcluster.dev/function-xcluster/internal/cluster"
	"xcluster.dev/function-xcluster/internal/kubeversion"
	"xcluster.dev/function-xcluster/internal/policy"
	"xcluster.dev/function-xcluster/internal/record"
	"xcluster.dev/function-xcluster/internal/rollout"
)

// A gate judges what only a control plane made of the user's own machines has.
type gate struct {
	rollout.OpenGate
	infrastructure Infrastructure
	cluster        *cluster.Cluster
	controlPlane   *machines
}

// CheckCluster implements rollout.Gate.
func (g *gate) CheckCluster(change rollout.ClusterChange) *rollout.Objection {
	if objection := g.checkSize(change); objection != nil || change.From == nil {
		return objection
	}
	return g.checkTakingBack(change.From.Version, change.To.Version)
}

func (g *gate) checkSize(change rollout.ClusterChange) *rollout.Objection {
	var from, to record.PoolSpec
	if to.Size = g.infrastructure.ControlPlaneSize(change.To); change.From != nil {
		from.Size = g.infrastructure.ControlPlaneSize(change.From)
	}
	limits := policy.For(&g.cluster.Input, g.cluster.Owner.Namespace)
	objection := policy.NewGate(&limits, &rollout.Observed{}).CheckPool(rollout.PoolChange{From: &from, To: &to})
	if objection != nil {
		objection.Message = "The control plane's nodes: " + objection.Message
	}
	return objection
}

// checkTakingBack lets an upgrade be taken back only while no new node has come up. The running version is that of the
// oldest node, and Cluster API would roll the others back to it, etcd included.
func (g *gate) checkTakingBack(from, to string) *rollout.Objection {
	status := &g.controlPlane.status
	switch outdated := status.Replicas - status.UpToDateReplicas; {
	case kubeversion.Compare(to, from) >= 0:
	case !g.controlPlane.current():
		return rollout.Objectf(rollout.ReasonWaitingForTurn, "Waiting for the control plane to report before going back to %s", to)
	case status.ReadyReplicas > outdated || status.UpToDateReplicas > 0 && beingDeleted.MatchString(g.controlPlane.trouble()):
		// An old node is deleted only once a new one is up, and the counts then look as if the new one had failed.
		return rollout.Objectf(rollout.ReasonChangeRefused, "Cannot go back to %s: a control plane node runs %s already. Set spec.version to %s.", to, from, from)
	}
	return nil
}
