//go:build e2e

package stories

import (
	"testing"

	"xcluster.dev/function-xcluster/internal/story"
)

func TestEveryProviderCreatesScalesReplacesAndDeletes(t *testing.T) {
	var tell []func()
	for _, profile := range story.Profiles() {
		// A profile with another name needs another release of its provider than the one that runs here.
		if profile.Name != profile.Spec.Provider {
			continue
		}
		for _, scope := range scopes {
			if scope == story.Namespaced && profile.Traits().ClusterScopedOnly {
				continue
			}
			if input := story.New(t, profile, scope).Input; input != nil {
				newCluster(t, profile, scope).addInput(input)
			}
			tell = append(tell, func() { on(t, profile, scope, createScaleReplaceDelete) })
		}
	}
	t.Parallel()
	for _, run := range tell {
		run()
	}
}

func createScaleReplaceDelete(c *cluster) {
	c.converge()
	c.change(func() { c.want.Pool("work").Sizing = story.Count(4) })
	release := c.keepServing(6)
	c.change(func() { c.want.Pool("work").Size = c.want.Profile.Sizes[1] })
	release()
	c.delete()
	if pools := c.pools(); len(pools) > 0 {
		c.t.Errorf("the cloud still has %+v", pools)
	}
}
