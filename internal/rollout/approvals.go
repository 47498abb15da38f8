package rollout

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/record"
)

// An Answer says whether a change that needs approval may be made. Hold is set exactly when it may not.
type Answer struct {
	Granted bool
	Hold    *Progress
}

// approvals turns ids in the annotation into grants on the cluster's record.
//
// A change is made only once its grant is observed there. That one write also advances the sequence
// number, so the id is spent before anything is removed, and the grant lasts for as many reconciles
// as the change takes.
type approvals struct {
	cloudName string
	approved  []string
	observed  []string

	sequences map[string]int
	granted   []string
	pending   []v1alpha1.Approval
}

func newApprovals(want *Wanted, applied *record.Cluster) *approvals {
	a := &approvals{cloudName: want.Cluster.CloudName, approved: want.Approved}
	if applied != nil {
		a.observed, a.sequences = applied.Granted, applied.Sequences
	}
	return a
}

// isGranted also keeps the grant. One that nothing asks about any more lapses.
func (a *approvals) isGranted(item string) bool {
	if !slices.Contains(a.observed, item) {
		return false
	}
	a.granted = append(a.granted, item)
	return true
}

// ask returns whether all items are granted. The id covers them, and the last applied state.
func (a *approvals) ask(subject, message, state string, items ...string) Answer {
	if !slices.ContainsFunc(items, func(item string) bool { return !a.isGranted(item) }) {
		return Answer{Granted: true}
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %d %q %q", a.cloudName, subject, a.sequences[subject], state, items))
	// It starts with a letter: YAML would read 12345678 as a number, which no annotation can hold.
	id := string("abcdef"[sum[4]%6]) + hex.EncodeToString(sum[:4])[1:]
	if !slices.Contains(a.approved, id) {
		a.pending = append(a.pending, v1alpha1.Approval{ID: id, Message: message})
		return Answer{Hold: Blocked(ReasonApprovalRequired, "%s. To approve, set the annotation %s: %s", message, v1alpha1.AnnotationApprove, id)}
	}
	sequences := map[string]int{}
	maps.Copy(sequences, a.sequences)
	sequences[subject]++
	a.sequences = sequences
	a.granted = append(a.granted, items...)
	return Answer{Hold: Underway(v1alpha1.PhaseUpdating, "Recording approval %s", id)}
}

func (a *approvals) store(cluster *record.Cluster) {
	slices.Sort(a.granted)
	cluster.Sequences, cluster.Granted = a.sequences, slices.Compact(a.granted)
}
