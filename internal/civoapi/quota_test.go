package civoapi

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func nodes(count int) Growth {
	return Growth{"small": count}
}

// take is one reconcile of a cluster that asks for more nodes.
func take(t *testing.T, c *Client, cluster, revision string, more int) bool {
	s := open(c)
	budget := s.Budget(cluster, revision, nil)
	quota, err := s.Quota()
	if err != nil {
		t.Error(err)
	}
	return budget.Take(nodes(more), quota, func(promised Growth) bool {
		return quota.InstanceCountUsage+promised["small"]+more <= quota.InstanceCountLimit
	})
}

func usage(used int) *fake {
	return replying(fmt.Sprintf(`{"instance_count_limit":10,"instance_count_usage":%d}`, used))
}

func TestClustersShareWhatTheQuotaLeaves(t *testing.T) {
	c := New(Options{Transport: usage(3), Patience: time.Minute})
	var all sync.WaitGroup
	var granted atomic.Int64
	for i := range 50 {
		all.Go(func() {
			if take(t, c, fmt.Sprint(i), "1", 1) {
				granted.Add(1)
			}
		})
	}
	if all.Wait(); granted.Load() != 7 {
		t.Errorf("%d clusters got one of 7 nodes", granted.Load())
	}
}

func TestGrowthCountsOnceOnItsWayIntoTheUsage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := usage(0)
		c := New(Options{Transport: api})
		wantLeft := func(when string, left int) {
			t.Helper()
			var have int
			s := open(c)
			quota, _ := s.Quota()
			s.Budget("other", "", nil).Take(nodes(1), quota, func(promised Growth) bool {
				have = quota.InstanceCountLimit - quota.InstanceCountUsage - promised["small"]
				return false
			})
			if have != left {
				t.Fatalf("%s, another cluster is left %d nodes, want %d", when, have, left)
			}
		}
		take(t, c, "shop", "1", 6)
		take(t, c, "shop", "1", 6)
		wantLeft("once granted", 4)
		open(c).Budget("shop", "2", nodes(6))
		wantLeft("once applied", 4)
		api.answer = usage(6).answer
		open(c).Budget("shop", "2", nil)
		wantLeft("once there, with the quota from before", 4)
		time.Sleep(quotaLife)
		wantLeft("once in the usage", 4)

		take(t, c, "never-applied", "1", 1)
		open(c).Budget("deleted", "1", nodes(2))
		wantLeft("with two more claims", 1)
		time.Sleep(grantLife + time.Second)
		wantLeft("once the grant has lapsed", 2)
		time.Sleep(claimLife)
		wantLeft("once the cluster is forgotten", 4)
	})
}

func TestAStaleReadKeepsItsGrant(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := usage(0)
		c := New(Options{Transport: api})
		take(t, c, "shop", "1", 6)
		api.answer = usage(6).answer
		time.Sleep(quotaLife)
		if !take(t, c, "shop", "1", 6) || take(t, c, "shop", "2", 6) {
			t.Error("the same revision should get its six nodes again, and the next one no six more")
		}
	})
}
