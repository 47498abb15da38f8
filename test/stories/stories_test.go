// Package stories holds the one suite that every provider must pass. A story that a provider's
// table rules out is skipped for it, with the reason.
package stories

import (
	"testing"

	"xcluster.dev/function-xcluster/internal/provider/catalog"
	"xcluster.dev/function-xcluster/internal/rollout"
	"xcluster.dev/function-xcluster/internal/story"
)

func effect(s *story.Story, field string) rollout.Effect {
	rule, _ := s.Profile.Traits().PoolRules.Find(field)
	return rule.Effect
}

// need skips a story on a provider that lacks a pool field.
func need(s *story.Story, field string) {
	if e := effect(s, field); e == 0 || e == rollout.Refused {
		s.T.Skipf("the provider has no %s", field)
	}
}

// needGenerations skips a story on a provider that swaps nodes by itself.
func needGenerations(s *story.Story) {
	if effect(s, rollout.FieldSize) != rollout.Replace {
		s.T.Skip("the provider does not replace pools by generations")
	}
}

func needVersions(s *story.Story) {
	if s.Spec.Version == "" {
		s.T.Skip("the provider has no version")
	}
}

func TestEveryProviderHasAProfile(t *testing.T) {
	profiled := map[string]bool{}
	for _, profile := range story.Profiles() {
		profiled[profile.Spec.Provider] = true
	}
	for _, p := range catalog.Providers() {
		if !profiled[p.Traits().Name] {
			t.Errorf("the stories do not run on %s", p.Traits().Name)
		}
	}
}
