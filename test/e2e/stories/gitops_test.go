//go:build e2e

package stories

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/cel-go/cel"
	"github.com/google/go-cmp/cmp"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/story"
	"xcluster.dev/function-xcluster/internal/wire"
)

type healthCheck struct{ APIVersion, Kind, Current, Failed string }

// documentedCheck takes the expressions for the cluster's kind out of the manual.
func (c *cluster) documentedCheck() healthCheck {
	page, err := os.ReadFile("../../../docs/gitops.md")
	c.must(err)
	_, block, _ := strings.Cut(string(page), "## Flux\n\n```yaml\n")
	block, _, _ = strings.Cut(block, "```")
	var kustomization struct {
		Spec struct{ HealthCheckExprs []healthCheck }
	}
	c.must(yaml.Unmarshal([]byte(block), &kustomization))
	for _, check := range kustomization.Spec.HealthCheckExprs {
		if manifest := c.want.Manifest(); check.APIVersion == manifest.GetAPIVersion() && check.Kind == manifest.GetKind() {
			return check
		}
	}
	c.t.Fatal("the manual has no health check for this kind")
	return healthCheck{}
}

// health follows Flux: the generation first, then the expressions, with the object's top-level fields as variables.
func (c *cluster) health(check healthCheck, x xcluster) string {
	c.t.Helper()
	holds := func(expression string) bool {
		env, err := cel.NewEnv(cel.OptionalTypes())
		c.must(err)
		parsed, issues := env.Parse(expression)
		c.must(issues.Err())
		program, err := env.Program(parsed)
		c.must(err)
		value, _, err := program.Eval(x.Object)
		c.must(err)
		return value.Value() == true
	}
	switch seen := x.status().ObservedGeneration; {
	case x.Object["status"] == nil || seen != 0 && seen != x.GetGeneration():
		return "InProgress"
	case holds(check.Failed):
		return "Failed"
	case holds(check.Current):
		return "Current"
	}
	return "InProgress"
}

func TestTheFluxHealthCheckFollowsARollout(t *testing.T) {
	onTwo(t, func(c *cluster) {
		check, history := c.documentedCheck(), c.record(c.want.Manifest(), "")
		awaitHealth := func(want string) {
			c.apply()
			c.await("the health "+want, func() error {
				own, err := c.get()
				seen := history()
				if err == nil && (c.health(check, own) != want || len(seen) == 0 || seen[len(seen)-1].GetResourceVersion() != own.GetResourceVersion()) {
					return errors.New(asYAML(own.Object))
				}
				return err
			})
		}
		if c.want.Scope == story.Claim {
			c.want.Annotations[v1alpha1.AnnotationClaimGeneration] = "true"
		}
		c.want.Pool("work").Sizing = story.Count(13)
		awaitHealth("Current")
		c.want.Pool("work").Size = c.want.Profile.Sizes[1]
		awaitHealth("Current")
		c.want.Pool("work").Sizing = story.Count(1)
		awaitHealth("Failed")
		c.want.Pool("work").Sizing = story.Count(12)
		awaitHealth("Current")
		c.converge()

		var healthyAt []int
		for _, version := range history() {
			x := xcluster{version}
			if c.health(check, x) != "Current" {
				continue
			}
			var spec v1alpha1.Spec
			wire.Decode(wire.Value(simulate.At(x.Object, "spec")), &spec)
			for _, pool := range spec.Pools {
				if row := x.row(pool.Name); row.Size != pool.Size || ptr.Deref(row.Observed, 0) != *pool.Count {
					c.t.Errorf("healthy too early: %s", asYAML(x.Object))
				}
			}
			healthyAt = slices.Compact(append(healthyAt, *x.status().Nodes))
		}
		if diff := cmp.Diff([]int{15, 14}, healthyAt); diff != "" {
			c.t.Errorf("the node counts at which it was healthy: %s", diff)
		}
	})
}
