package elasticache_test

import (
	"testing"
	"time"

	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/story"
)

// pass runs a round a minute, and counts the warnings about a loop.
func (s tale) pass(minutes int) (warnings int) {
	for range minutes {
		s.Now = s.Now.Add(time.Minute)
		s.Round()
		for _, result := range s.Last.Response.GetResults() {
			if result.GetReason() == "KeepsChanging" {
				warnings++
			}
		}
	}
	return warnings
}

func (s tale) wantNoWritesForDays() {
	s.T.Helper()
	writes := s.Writes()
	for range 12 {
		s.Now = s.Now.Add(7 * time.Hour)
		s.Round()
	}
	if s.WantCondition("Stable", "True", ""); s.Writes() != writes {
		s.Fatalf("%d writes at rest", s.Writes()-writes)
	}
}

func TestStableNamesACacheThatAWSWillNotChangeAndClears(t *testing.T) {
	eachDriver(t, func(s tale) {
		s.Converge()
		s.wantNoWritesForDays()
		s.Quick, s.aws().ElastiCache.ForcedSecurityGroup = true, "sg-9"
		warnings := s.pass(4)
		s.WantCondition("Stable", "True", "")
		warnings += s.pass(40)
		if s.classic() {
			s.WantCondition("Stable", "False", "KeepsChanging", "cache sessions: Keeps going back to being modified", "does not report the field")
		} else {
			s.WantCondition("Stable", "False", "KeepsChanging", "cache sessions", "securityGroupIds is sg-1,sg-9, not sg-1")
		}
		s.WantCondition("Ready", "True", "")
		if warnings != 1 || s.groupCalls(simulate.Update) < 10 {
			s.Fatalf("%d updates gave %d warnings, want one", s.groupCalls(simulate.Update), warnings)
		}

		s.aws().ElastiCache.ForcedSecurityGroup = ""
		s.pass(30)
		s.Converge()
		s.wantNoWritesForDays()
	})
}

func TestStableNamesAValueThatKeepsComingBack(t *testing.T) {
	eachDriver(t, func(s tale) {
		s.Converge()
		s.Quick = true
		// Something else scales the cache after each repair.
		for returns := range 3 {
			s.WantCondition("Stable", "True", "")
			s.state().SetInt("numCacheClusters", 4)
			if s.pass(10); s.groupCalls(simulate.Update) != returns+1 {
				s.Fatalf("the count was not repaired")
			}
		}
		s.WantCondition("Stable", "False", "KeepsChanging", "cache sessions", "replicas is 3, not 1")
		s.pass(25)
		s.wantNoWritesForDays()
	})
}

func TestDriftOnceADayIsNoLoop(t *testing.T) {
	eachDriver(t, func(s tale) {
		s.Converge()
		s.Quick = true
		for range 5 {
			s.state().SetInt("numCacheClusters", 4)
			if s.pass(8) > 0 {
				s.Fatalf("it was taken for a loop")
			}
			s.wantNoWritesForDays()
		}
	})
}

func TestAnAutoscalersMovesAreNoLoop(t *testing.T) {
	s := newTale(t, "upjet", story.Claim)
	s.Pool("system").Sizing = story.Autoscaled(1, 10)
	s.Converge()
	s.Quick = true
	for move := range 20 {
		if s.Move("system", 1+move*3%10); s.pass(3) > 0 || len(s.Status().Episodes) > 0 {
			s.Fatalf("the history is %+v", s.Status().Episodes)
		}
	}
}
