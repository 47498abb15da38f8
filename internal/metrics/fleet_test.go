package metrics

import (
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"

	"xcluster.dev/function-xcluster/internal/story"
)

func TestTheFleetIsEachClustersLastOutcome(t *testing.T) {
	now := story.Start
	fleet := NewFleet(func() time.Time { return now })
	for _, name := range []string{"calm", "held", "invalid"} {
		s := story.New(t, story.AKS(), story.Claim)
		s.Name, s.Pool("work").Sizing = name, story.Count(20)
		fleet.Observe(s.Reconcile().Outcome)
		s.Converge()
		switch name {
		case "held":
			s.Pool("work").Sizing = story.Count(1)
		case "invalid":
			s.Spec.Provider = "a tenant's text"
		}
		fleet.Observe(s.Reconcile().Outcome)
	}
	const want = `# HELP xcluster_clusters Clusters by the reason of their Converged condition.
# TYPE xcluster_clusters gauge
xcluster_clusters{provider="aks",reason="ApprovalRequired"} 1
xcluster_clusters{provider="aks",reason="MatchesSpec"} 1
xcluster_clusters{provider="unknown",reason="InvalidSpec"} 1
# HELP xcluster_holds Pools and other parts whose change is held back or has failed, by reason.
# TYPE xcluster_holds gauge
xcluster_holds{provider="aks",reason="ApprovalRequired"} 1
# HELP xcluster_pools Pools by phase.
# TYPE xcluster_pools gauge
xcluster_pools{phase="Blocked",provider="aks"} 1
xcluster_pools{phase="Ready",provider="aks"} 3
`
	if err := testutil.CollectAndCompare(fleet, strings.NewReader(want)); err != nil {
		t.Error(err)
	}
	now = now.Add(forgetAfter + time.Minute)
	if left := testutil.CollectAndCount(fleet); left != 0 {
		t.Errorf("%d series outlive their clusters", left)
	}
}
