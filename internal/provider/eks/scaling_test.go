package eks_test

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"xcluster.dev/function-xcluster/internal/simulate"
	simeks "xcluster.dev/function-xcluster/internal/simulate/eks"
	"xcluster.dev/function-xcluster/internal/story"
)

// onBothUpjets starts a story with the pool work between 1 and 10 nodes.
func onBothUpjets(t *testing.T, tell func(s *story.Story)) {
	for _, profile := range []*story.Profile{story.EKS(), story.EKSFixedUpjet()} {
		story.Both(t, profile, func(s *story.Story) {
			s.Pool("work").Sizing = story.Autoscaled(1, 10)
			s.Converge()
			tell(s)
		})
	}
}

func TestAnAutoscaledPoolThroughItsEdits(t *testing.T) {
	onBothUpjets(t, func(s *story.Story) {
		s.Move("work", 7)
		s.Converge()
		s.Pool("work").Labels = map[string]string{story.Label: "web"}
		s.Converge()
		s.WantServing("work", 7)

		since := len(s.Cloud.Operations())
		s.Pool("work").Sizing = story.Autoscaled(1, 5)
		s.Converge()
		if calls := s.Cloud.Operations()[since:]; len(calls) != 1 || calls[0].Pool.Nodes != 5 {
			s.Fatalf("the new maximum took the calls %+v, want one", calls)
		}
		s.WantServing("work", 5)

		s.Move("work", 4)
		s.Converge()
		since = len(s.Cloud.Operations())
		s.Pool("work").Size = s.Profile.Sizes[1]
		s.Converge()
		if first := s.Cloud.Operations()[since]; first.Verb != simulate.Create || first.Pool.Nodes != 4 || s.Calls(since, simulate.Update) > 0 {
			s.Fatalf("the replacement took the calls %+v", s.Cloud.Operations()[since:])
		}
		s.WantServing("work", 4)
		s.WantCondition("Stable", "True", "")
	})
}

func TestNewBoundsNeverSendACountFromTheLastPoll(t *testing.T) {
	onBothUpjets(t, func(s *story.Story) {
		s.Move("work", 9)
		s.Pool("work").Sizing = story.Autoscaled(2, 12)
		// Crossplane reconciles several times before the provider has read the group again.
		for range 3 {
			s.Reconcile()
		}
		since := len(s.Cloud.Operations())
		s.Converge()
		if calls := s.Cloud.Operations()[since:]; len(calls) != 1 || calls[0].Pool.Nodes != 9 {
			s.Fatalf("the new bounds took the calls %+v, want one with 9 nodes", calls)
		}
	})
}

func TestBoundsChangedInTheCloudAreRepaired(t *testing.T) {
	onBothUpjets(t, func(s *story.Story) {
		s.Move("work", 6)
		workGroup(s).SetInt("scalingConfig.maxSize", 50)
		s.Converge()
		if s.WantServing("work", 6); workGroup(s).Int("scalingConfig.maxSize") != 10 {
			s.Fatalf("the group is %v", workGroup(s))
		}
	})
}

func TestAFixedPoolGoesToZeroAndBack(t *testing.T) {
	s := story.New(t, story.EKS(), story.Claim)
	s.Converge()
	for _, count := range []int{0, 1, 0, 4} {
		before := s.Last
		s.Pool("work").Sizing = story.Count(count)
		s.Converge()
		if s.WantServing("work", count); !slices.Equal(story.Changed(before, s.Last), []string{work}) {
			s.Fatalf("the scale changed %v", story.Changed(before, s.Last))
		}
	}
}

// rewrite gives the pool another scalingConfig, and lets the provider act on it with no function to undo that.
func rewrite(s *story.Story, forProvider, initProvider object) {
	s.Edit(s.Object(work), func(o *unstructured.Unstructured) {
		simulate.Child(simulate.Child(o.Object, "spec"), "forProvider")["scalingConfig"] = simulate.WholeNumbers(forProvider)
		simulate.Child(simulate.Child(o.Object, "spec"), "initProvider")["scalingConfig"] = simulate.WholeNumbers(initProvider)
	})
	for range 6 {
		s.Tick()
	}
}

// The control: the usual split loses the autoscaler's count exactly where upjet has its fault.
func TestTheSimulatorResetsTheCountUnderTheUsualRecipe(t *testing.T) {
	onBothUpjets(t, func(s *story.Story) {
		s.Move("work", 7)
		rewrite(s, object{"minSize": 1, "maxSize": 10}, object{"desiredSize": 1})
		s.WantServing("work", map[bool]int{true: 1, false: 7}[s.Cloud.(*simeks.Cloud).NestedKeyBug])
	})
}

// The control: bounds that leave the count behind are refused.
func TestTheSimulatorRefusesBoundsWithoutTheCount(t *testing.T) {
	onBothUpjets(t, func(s *story.Story) {
		rewrite(s, object{"minSize": 4, "maxSize": 10}, object{"desiredSize": 1})
		s.Reconcile()
		s.WantCondition("Converged", "False", "ProviderError", "Minimum capacity 4 can't be greater than desired size 1")
	})
}
