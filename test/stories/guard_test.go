package stories

import (
	"strings"
	"testing"

	"k8s.io/utils/ptr"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/rollout"
	"xcluster.dev/function-xcluster/internal/story"
)

func wantApproval(s *story.Story, message string) string {
	s.T.Helper()
	s.Settle()
	pending := s.Status().PendingApprovals
	if len(pending) != 1 || pending[0].Message != message {
		s.Fatalf("the pending approvals are %+v, want %q", pending, message)
	}
	s.WantCondition("Converged", "False", "ApprovalRequired", pending[0].ID)
	return pending[0].ID
}

func TestALargeRemovalWaitsAndAnIDApprovesOnce(t *testing.T) {
	story.Each(t, func(s *story.Story) {
		var ids []string
		for range 2 {
			s.Pool("work").Sizing = story.Count(13)
			s.Converge()
			s.Pool("work").Sizing = story.Count(1)
			ids = append(ids, wantApproval(s, "Removes 12 of 15 nodes: pool work"))
			s.WantServing("work", 13)
			s.Approve()
			s.Converge()
		}
		if ids[0] == ids[1] {
			s.Fatalf("the id %s was asked for twice", ids[0])
		}
	})
}

func TestTheGuardNeedsBothLimitsAndSumsOverPools(t *testing.T) {
	story.Each(t, func(s *story.Story) {
		s.Pool("system").Sizing, s.Pool("work").Sizing = story.Count(6), story.Count(14)
		s.Converge()
		s.Pool("work").Sizing = story.Count(5)
		s.Converge()
		s.Pool("system").Sizing, s.Pool("work").Sizing = story.Count(2), story.Count(1)
		wantApproval(s, "Removes 8 of 11 nodes: pool system, work")
		s.Pool("system").Sizing = story.Count(5)
		s.Converge()
	})
}

func TestAnApprovalCoversOnlyWhatWasShown(t *testing.T) {
	story.Each(t, func(s *story.Story) {
		s.Pool("work").Sizing = story.Count(13)
		s.Converge()
		s.Pool("work").Sizing = story.Count(3)
		wantApproval(s, "Removes 10 of 15 nodes: pool work")
		s.Approve()
		s.Remove("work")
		s.Add(v1alpha1.Pool{Name: "other", Size: s.Profile.Sizes[1], Sizing: story.Count(1)})
		wantApproval(s, "Removes 13 of 15 nodes: pool work")
		s.WantServing("work", 13)
		s.Approve()
		s.Converge()
	})
}

func TestALoweredMaxCountsAndTheIDIgnoresTheLiveCount(t *testing.T) {
	story.Each(t, func(s *story.Story) {
		need(s, rollout.FieldAutoscaling)
		s.Pool("work").Sizing = story.Autoscaled(1, 20)
		s.Converge()
		s.Move("work", 18)
		s.Converge()
		s.Pool("work").Sizing = story.Autoscaled(1, 2)
		id := wantApproval(s, "Removes 16 of 20 nodes: pool work")
		s.Move("work", 15)
		if later := wantApproval(s, "Removes 13 of 17 nodes: pool work"); later != id {
			s.Fatalf("the id went from %s to %s", id, later)
		}
		s.Approve()
		s.Converge()
		s.WantServing("work", 2)
	})
}

func TestReplacedNodesDoNotCountButAShrinkWithThemDoes(t *testing.T) {
	story.Each(t, func(s *story.Story) {
		s.Pool("work").Sizing = story.Count(10)
		s.Converge()
		s.Pool("work").Size = s.Profile.Sizes[1]
		s.Converge()
		s.Pool("work").Size, s.Pool("work").Sizing = s.Profile.Sizes[2], story.Count(1)
		wantApproval(s, "Removes 9 of 12 nodes: pool work")
		s.Approve()
		s.Converge()
	})
}

func TestApprovePoolRemoval(t *testing.T) {
	story.Each(t, func(s *story.Story) {
		s.Spec.Guard = &v1alpha1.Guard{ApprovePoolRemoval: true, MaxRemovedNodes: ptr.To(100)}
		s.Converge()
		s.Remove("work")
		wantApproval(s, "Removes 3 of 5 nodes: pool work")
		s.Approve()
		s.Converge()
	})
}

func TestANewProviderConfigWaitsForApproval(t *testing.T) {
	story.Each(t, func(s *story.Story) {
		if s.Profile.NoProviderConfig {
			s.T.Skip("the provider has no ProviderConfig")
		}
		s.Converge()
		before := s.Last
		s.Spec.ProviderConfigRef = &v1alpha1.ProviderConfigRef{Name: "other"}
		wantApproval(s, "Changes providerConfigRef from default to other")
		if changed := story.Changed(before, s.Last); len(changed) > 0 {
			s.Fatalf("%v changed before the approval", changed)
		}
		s.Approve()
		s.Converge()
		for key := range s.Last.Response.GetDesired().GetResources() {
			if name := s.Desired(key[len("xcluster."):], "spec", "providerConfigRef", "name"); name != nil && name != "other" {
				s.Fatalf("%s uses %v", key, name)
			}
		}
	})
}

func TestAnApprovedRenameIsNoApprovedRemoval(t *testing.T) {
	story.Each(t, func(s *story.Story) {
		s.Spec.Guard = &v1alpha1.Guard{ApprovePoolRemoval: true}
		s.Pool("work").Sizing = story.Count(13)
		s.Converge()
		// A pool that is not created yet keeps the rename from finishing.
		s.Add(v1alpha1.Pool{Name: "later", Size: s.Profile.Sizes[1], Sizing: story.Count(1), Paused: true})
		s.Pool("work").Name = "jobs"
		s.Reconcile()
		s.Approve()
		s.Settle()
		s.Remove("later")
		s.Remove("jobs")
		s.Settle()
		if pending := s.Status().PendingApprovals; len(pending) != 1 || !strings.HasSuffix(pending[0].Message, "pool jobs, work") {
			s.Fatalf("the pending approvals are %+v, want one for both pools", pending)
		}
		s.WantServing("work", 13)
	})
}

func TestGrowthInTheSameEditDoesNotOutweighARemoval(t *testing.T) {
	for name, grow := range map[string]func(s *story.Story){
		"a higher count": func(s *story.Story) { s.Pool("system").Sizing = story.Count(14) },
		"a new pool": func(s *story.Story) {
			s.Add(v1alpha1.Pool{Name: "other", Size: s.Profile.Sizes[1], Sizing: story.Count(12)})
		},
	} {
		t.Run(name, func(t *testing.T) {
			story.Each(t, func(s *story.Story) {
				s.Pool("work").Sizing = story.Count(13)
				s.Converge()
				s.Pool("work").Sizing = story.Count(1)
				grow(s)
				wantApproval(s, "Removes 12 of 15 nodes: pool work")
				s.WantServing("work", 13)
				s.Approve()
				s.Converge()

				// From here on the new nodes count.
				s.Pool("work").Sizing = story.Count(13)
				s.Converge()
				s.Pool("work").Sizing = story.Count(1)
				s.Converge()
			})
		})
	}
}

func TestTrimmingThatGrowthDoesNotOutweighItEither(t *testing.T) {
	story.Each(t, func(s *story.Story) {
		s.Pool("work").Sizing = story.Count(13)
		s.Converge()
		s.Pool("system").Sizing, s.Pool("work").Sizing = story.Count(14), story.Count(1)
		s.Settle()
		s.Pool("system").Sizing = story.Count(13)
		wantApproval(s, "Removes 13 of 16 nodes: pool system, work")
	})
}

func TestTrimmingAPoolThatFailedDoesNotOutweighARemoval(t *testing.T) {
	story.Each(t, func(s *story.Story) {
		if s.Profile.HidesErrors {
			s.T.Skip("the provider does not say that a pool has failed")
		}
		s.Pool("work").Sizing = story.Count(13)
		s.Converge()
		refuseSize(s, s.Profile.Sizes[1])
		s.Add(v1alpha1.Pool{Name: "big", Size: s.Profile.Sizes[1], Sizing: story.Count(20)})
		s.Settle()
		s.Pool("big").Sizing, s.Pool("work").Sizing = story.Count(19), story.Count(1)
		s.Settle()
		if len(s.Status().PendingApprovals) != 1 {
			s.Fatalf("12 of the 15 nodes that run are removed without approval")
		}
		s.WantServing("work", 13)
	})
}
