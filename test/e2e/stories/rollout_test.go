//go:build e2e

package stories

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/record"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/story"
	"xcluster.dev/function-xcluster/test/e2e/controlplane"
)

func TestAReplacementHasACommitPoint(t *testing.T) {
	onAll(t, func(c *cluster) {
		c.converge()
		c.keepServing(5)
		old := c.composed()["xcluster.pool.work.g1"]
		history := c.record(old, v1alpha1.LabelCluster+"="+c.id)
		c.change(func() { c.want.Pool("work").Size = c.want.Profile.Sizes[1] })

		versions := history()
		serves := slices.IndexFunc(versions, func(o *unstructured.Unstructured) bool {
			return o.GetName() != old.GetName() && controlplane.IsTrue(o, "Ready") == nil
		})
		commits := slices.IndexFunc(versions, func(o *unstructured.Unstructured) bool {
			stored, err := record.Decode(o.GetAnnotations()[record.Annotation])
			c.must(err)
			return stored.Pools[0].Supersedes == 1
		})
		deleted := slices.IndexFunc(versions, simulate.Terminating)
		if serves < 0 || serves >= commits || commits >= deleted || versions[deleted].GetName() != old.GetName() {
			c.t.Fatalf("the successor served at version %d and committed at %d, and the first deletion came at %d", serves, commits, deleted)
		}

		// After the commit, going back is a new replacement.
		c.changeFrom(c.fromResources(), func() { c.want.Pool("work").Size = c.want.Profile.Sizes[0] })
		if c.composed()["xcluster.pool.work.g3"] == nil {
			c.t.Error("the revert did not end with generation 3")
		}
	})
}

func TestASuccessorThatNeverServesCanBeReverted(t *testing.T) {
	onAll(t, func(c *cluster) {
		old, size := c.converge().row("work").CloudName, c.want.Profile.Sizes[1]
		c.keepServing(5)
		c.refuse("SkuNotAvailable", func(o simulate.Operation) bool { return o.Pool.Size == size && o.Verb != simulate.Delete })
		c.want.Pool("work").Size = size
		c.apply()
		own := c.awaitReason("ProviderError", "pool work", "SkuNotAvailable")
		if row := own.row("work"); row.CloudName != old || !strings.Contains(row.Message, "SkuNotAvailable") || own.condition("Ready").Status != metav1.ConditionTrue {
			c.t.Errorf("the status is %s", asYAML(own.Object["status"]))
		}

		c.want.Pool("work").Size = c.want.Profile.Sizes[0]
		if now := c.converge().row("work").CloudName; now != old {
			c.t.Errorf("the revert went from %s to %s", old, now)
		}
	})
}

func TestAnUpgradeIsOrdered(t *testing.T) {
	onAll(t, func(c *cluster) {
		c.want.Add(c.want.Fixed("api", 1))
		own := c.converge()
		since := len(c.operations())
		c.change(func() { c.want.Spec.Version = c.want.Profile.Versions[2] })

		// A call names the pool inside the cluster's resource whenever it concerns that resource.
		var order []string
		for _, operation := range c.operations()[since:] {
			if operation.Pool.Version != c.want.Spec.Version {
				order = append(order, "control plane")
			} else {
				order = append(order, operation.Pool.Name)
			}
		}
		want := []string{own.row("system").CloudName} // Civo upgrades every node with the cluster.
		if c.want.Spec.Provider == "aks" {
			want = []string{"control plane", own.row("system").CloudName, own.row("api").CloudName, own.row("work").CloudName}
		}
		if diff := cmp.Diff(want, order); diff != "" {
			c.t.Errorf("the calls to the cloud: %s", diff)
		}

		c.want.Spec.Version = c.want.Profile.Versions[1]
		c.apply()
		c.awaitReason("ChangeRefused", "Cannot downgrade")
	})
}

func TestALargeRemovalWaitsForTheAnnotation(t *testing.T) {
	onTwo(t, func(c *cluster) {
		var ids []string
		// The first id stays in the annotation, as it would in Git, and must not approve the second time.
		for range 2 {
			c.want.Pool("work").Sizing = story.Count(13)
			c.converge()
			release := c.keepServing(15)
			start := c.fromResources()
			c.want.Pool("work").Sizing = story.Count(1)
			planned := c.plan(start)
			c.apply()
			pending := c.awaitReason("ApprovalRequired").status().PendingApprovals
			if len(pending) != 1 || pending[0].Message != "Removes 12 of 15 nodes: pool work" || slices.Contains(ids, pending[0].ID) {
				c.t.Fatalf("the pending approvals are %+v, after %q", pending, ids)
			}
			if len(planned.Approvals) != 1 || planned.Approvals[0].ID != pending[0].ID {
				c.t.Errorf("plan asked for the approvals %+v, and the claim for %+v", planned.Approvals, pending)
			}
			c.awaitQuietProviders()
			release()
			since := len(c.events())
			ids = append(ids, pending[0].ID)
			c.want.Annotations[v1alpha1.AnnotationApprove] = strings.Join(ids, ",")
			c.converge()
			c.checkSteps(planned, since)
		}
	})
}
