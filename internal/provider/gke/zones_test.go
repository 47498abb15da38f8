package gke_test

import (
	"testing"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/story"
)

func threeZones() []string { return []string{"europe-west1-d", "europe-west1-b", "europe-west1-c"} }

// spread starts a story whose pool work is autoscaled over three zones, and has been moved to a count.
func spread(t *testing.T, low, high, nodes int) *story.Story {
	t.Helper()
	s := tell(t)
	s.Pool("work").Zones, s.Pool("work").Sizing = threeZones(), story.Autoscaled(low, high)
	s.Converge()
	s.Move("work", nodes)
	s.Converge()
	return s
}

func TestAPoolWithNoZonesHasOne(t *testing.T) {
	for location, zone := range map[string]string{"europe-west1": "europe-west1-b", "us-central1-f": "us-central1-f"} {
		s := tell(t)
		s.Spec.Region = location
		s.Converge()
		wantField(s, workKey, "forProvider.nodeLocations", []any{zone})
		before := s.Last
		s.Pool("work").Zones = []string{zone, zone}
		if changed := story.Changed(before, s.Reconcile()); len(changed) > 0 || s.Last.Failure != nil {
			s.Fatalf("spelling the default out changed %v", changed)
		}
	}
}

func TestATotalBecomesACountForEachZone(t *testing.T) {
	s := tell(t)
	work := s.Pool("work")
	work.Zones, work.Sizing = threeZones(), story.Count(6)
	s.Converge()
	wantField(s, workKey, "forProvider.nodeCount", 2)
	s.Move("work", 5)
	s.Converge()

	// The old generation grows too, though 8 does not divide over its zones.
	work.Zones, work.Sizing = work.Zones[:2], story.Count(8)
	s.Round()
	s.Converge()
	wantField(s, "pool.work.g2", "forProvider.nodeCount", 4)
	work.Sizing, s.Spec.Guard = story.Count(0), &v1alpha1.Guard{MaxRemovedNodes: story.Count(8).Count}
	s.Converge()
}

func TestASuccessorIsSizedForTheMostThatThePoolMayHave(t *testing.T) {
	for _, c := range []struct{ high, live, want int }{{20, 6, 9}, {20, 7, 9}, {20, 8, 9}, {20, 2, 3}, {9, 9, 9}, {10, 9, 9}, {10, 10, 9}} {
		s := spread(t, 1, c.high, c.live)
		if c.want < c.live {
			// No multiple of three is left below the maximum. The autoscaler adds the last node.
			s.ForgetCapacity()
		}
		s.Pool("work").Size = s.Profile.Sizes[1]
		s.Converge()
		s.WantServing("work", c.want)
	}
}

func TestARenameKeepsNodesThatAreNotReported(t *testing.T) {
	s := spread(t, 0, 10, 2)
	s.Pool("work").Name = "jobs"
	s.Converge()
	s.WantServing("jobs", 3)
}

func TestAPoolAtAMinimumThatDoesNotDivideIsLeftAlone(t *testing.T) {
	s := spread(t, 4, 11, 6)
	since, before := len(s.Cloud.Operations()), s.Last
	for _, nodes := range []int{4, 11, 5, 4} {
		s.Move("work", nodes)
		s.Converge()
		s.WantServing("work", nodes)
	}
	if changed := story.Changed(before, s.Last); len(changed) > 0 || s.Calls(since, simulate.Update) > 0 || *s.Row("work").Observed != 4 {
		s.Fatalf("the autoscaler's moves changed %v, and the row is %+v", changed, s.Row("work"))
	}
	s.Move("work", 2)
	s.Converge()
	s.WantServing("work", 6)
}

func TestNewBoundsBringThePoolToAMultipleInside(t *testing.T) {
	s := spread(t, 1, 20, 7)
	s.Pool("work").Sizing = story.Autoscaled(8, 20)
	s.Converge()
	s.WantServing("work", 9)
	s.Pool("work").Sizing = story.Autoscaled(1, 7)
	s.ForgetCapacity()
	s.Converge()
	s.WantServing("work", 6)
	wantField(s, workKey, "forProvider.nodeCount", nil)
	wantField(s, workKey, "forProvider.autoscaling", object{"totalMinNodeCount": 1, "totalMaxNodeCount": 7})
}

func TestTheGuardCountsNodesThatAreNotReported(t *testing.T) {
	// 11 nodes read as 9, and a maximum of 5 leaves 3. Taken at its word, the edit would remove 4, which needs no approval.
	for live, message := range map[int]string{11: "Removes 8 of 13 nodes", 8: ""} {
		s := spread(t, 1, 20, live)
		s.Pool("work").Sizing = story.Autoscaled(1, 5)
		s.ForgetCapacity()
		if s.Settle(); message == "" {
			s.WantServing("work", 3)
			continue
		}
		s.WantCondition("Converged", "False", "ApprovalRequired", message)
		s.WantServing("work", live)
	}
}
