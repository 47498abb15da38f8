package rollout

import (
	"fmt"

	"xcluster.dev/function-xcluster/internal/record"
)

// A Gate may object to a change before it is made: a policy, or a cloud's quota. It is shown changed values only,
// so a gate that tightens disturbs nothing that runs. One Gate serves one plan.
type Gate interface {
	CheckCluster(ClusterChange) *Objection
	CheckPool(PoolChange) *Objection
	// Reserve is called for each change that every gate let through, so that later pools see what is left.
	Reserve(PoolChange)
}

// OpenGate lets everything through. A gate embeds it for what it does not judge.
type OpenGate struct{}

// CheckCluster implements Gate.
func (OpenGate) CheckCluster(ClusterChange) *Objection { return nil }

// CheckPool implements Gate.
func (OpenGate) CheckPool(PoolChange) *Objection { return nil }

// Reserve implements Gate.
func (OpenGate) Reserve(PoolChange) {}

// An Objection holds a change back.
type Objection struct {
	Reason  Reason
	Message string
}

// Objectf returns an objection with a formatted message.
func Objectf(reason Reason, format string, args ...any) *Objection {
	return &Objection{Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// A ClusterChange is an edit of the cluster's record. From is nil at creation.
type ClusterChange struct {
	From, To *record.Cluster
}

// A PoolChange is an edit of a pool. From is nil for a new pool.
type PoolChange struct {
	Pool     string
	From, To *record.PoolSpec
	// PinnedVersion is the pool's own version, when that is new.
	PinnedVersion string
	// AddedNodes start now, and AddedCeiling is how many more there can be at most. Both include a surge.
	AddedNodes, AddedCeiling int
}

func (p *planner) admitCluster(change ClusterChange) *Progress {
	for _, gate := range p.gates {
		if objection := gate.CheckCluster(change); objection != nil {
			return Blocked(objection.Reason, "%s", objection.Message)
		}
	}
	return nil
}

func (p *planner) admitPool(change PoolChange) *Progress {
	for _, gate := range p.gates {
		if objection := gate.CheckPool(change); objection != nil {
			return Blocked(objection.Reason, "%s", objection.Message)
		}
	}
	for _, gate := range p.gates {
		gate.Reserve(change)
	}
	return nil
}
