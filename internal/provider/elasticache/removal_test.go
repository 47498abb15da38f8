package elasticache_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/record"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/story"
)

func (s tale) inventory() []string {
	return slices.DeleteFunc(s.Cloud.Inventory(), func(name string) bool { return !strings.Contains(name, "sessions") })
}

func TestRemovalWaitsForAnApprovalThatWorksOnce(t *testing.T) {
	for _, policy := range []string{v1alpha1.DeletionDelete, v1alpha1.DeletionOrphan} {
		t.Run(policy, func(t *testing.T) {
			eachDriver(t, func(s tale) {
				s.Spec.DeletionPolicy = policy
				for range 2 {
					s.Spec.EKS.Caches = []v1alpha1.Cache{s.newCache("sessions")}
					s.Converge()
					before := s.Last
					s.Spec.EKS.Caches = nil
					s.Settle()
					s.WantCondition("Converged", "False", "ApprovalRequired", "Deletes cache sessions and its data")
					if changed := story.Changed(before, s.Last); len(changed) > 0 {
						s.Fatalf("%v changed before the approval", changed)
					}
					s.Approve()
					s.Converge()
					if left := s.inventory(); len(left) > 0 || s.secret("shop-cache-sessions") != nil || len(s.Status().Caches) > 0 {
						s.Fatalf("%v is left, or its Secret, or its row", left)
					}
				}
			})
		})
	}
}

func TestTheSubnetGroupWaitsForAGroupThatCannotBeDeleted(t *testing.T) {
	eachDriver(t, func(s tale) {
		s.Converge()
		s.Spec.EKS.Caches = nil
		s.Settle()
		s.Approve()
		s.refuseGroups("InvalidReplicationGroupState", simulate.Delete)
		s.Settle()
		s.WantCondition("Converged", "False", "ProviderError", "Deleting the replication group", "InvalidReplicationGroupState")
		if s.wantPhase("sessions", v1alpha1.PhaseRemoving); simulate.Terminating(s.Object(subnetsKey)) {
			s.Fatalf("the subnet group is being deleted")
		}

		// Added again, even on the other driver, it waits for the old one to go.
		s.Spec.EKS.Caches = []v1alpha1.Cache{s.newCache("sessions")}
		s.driver, s.cache().Driver = "upjet", "upjet"
		s.Settle()
		s.WantCondition("Converged", "False", "", "created again")
		s.Cloud.FailWith(nil)
		s.Converge()
		s.wantEndpoint()
		if len(s.inventory()) != 2 {
			s.Fatalf("AWS has %v", s.inventory())
		}
	})
}

func TestOrphanKeepsTheCacheWhenTheClusterIsDeleted(t *testing.T) {
	eachDriver(t, func(s tale) {
		s.Spec.DeletionPolicy = v1alpha1.DeletionOrphan
		s.Converge()
		if err := s.Delete(story.MaxRounds); err != nil || len(s.inventory()) != 2 {
			s.Fatalf("deleting gave %v and left %v", err, s.inventory())
		}
	})
}

func TestARenamedCacheDoesNotTakeTheOldOnesSecret(t *testing.T) {
	s := newTale(t, "upjet", story.Claim)
	s.cache().SecretName = "redis"
	s.Converge()
	old := s.secret("redis")
	s.cache().Name = "fresh"
	s.Settle()
	s.WantCondition("Converged", "False", "", "Cannot use secretName redis while it belongs to cache sessions")
	if !cmp.Equal(old, s.secret("redis")) || old["endpoint"] == "" {
		s.Fatalf("the Secret went from %v to %v", old, s.secret("redis"))
	}
	s.Approve()
	s.Converge()
	if !strings.Contains(s.secret("redis")["endpoint"], "fresh") {
		s.Fatalf("the Secret is %v", s.secret("redis"))
	}
}

func TestABlindOrDamagedReadChangesNothing(t *testing.T) {
	damage := func(key, from, to string) func(tale) {
		return func(s tale) {
			s.Edit(s.Object(key), func(o *unstructured.Unstructured) {
				annotations := o.GetAnnotations()
				if annotations[record.Annotation] = strings.Replace(annotations[record.Annotation], from, to, 1); from == "" {
					delete(annotations, record.Annotation)
				}
				o.SetAnnotations(annotations)
			})
		}
	}
	for name, c := range map[string]struct {
		accident func(tale)
		reason   string
	}{
		"no status":        {func(s tale) { s.Faults.NoStatus = func(string) bool { return true } }, "ApprovalRequired"},
		"a missing group":  {func(s tale) { s.Faults.Missing = func(key string) bool { return key == "xcluster."+groupKey } }, "IncompleteObservation"},
		"no record":        {damage(groupKey, "", ""), "UnreadableRecord"},
		"an unknown field": {damage(groupKey, `"replicas"`, `"shards":3,"replicas"`), "UnreadableRecord"},
		"a lost field":     {damage(groupKey, `"replicas":1,`, ""), "UnreadableRecord"},
		"another's record": {damage(subnetsKey, `"sessions"`, `"jobs"`), "UnreadableRecord"},
		"another driver":   {damage(groupKey, `"upjet"`, `"classic"`), "UnreadableRecord"},
		"no such driver":   {damage(subnetsKey, `"upjet"`, `"other"`), "UnreadableRecord"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newTale(t, "upjet", story.Claim)
			s.Converge()
			c.accident(s)
			before := s.Objects()
			s.Spec.EKS.Caches = nil
			s.Disturb()
			s.Reconcile()
			s.WantCondition("Converged", "False", c.reason)
			if diff := cmp.Diff(before, s.Objects()); diff != "" {
				s.Fatalf("the composed resources changed: %s", diff)
			}
		})
	}
}

// Whatever is edited, and however late Crossplane sees it, no cache goes without an approval and none is left behind with one.
func TestRandomHistories(t *testing.T) {
	for seed := range 24 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			s := newTale(t, []string{"upjet", "classic"}[seed%2], story.Claim)
			s.Quick, s.Spec.DeletionPolicy = true, []string{"", "", v1alpha1.DeletionOrphan}[seed%3]
			s.Converge()
			s.Faults.Stale = func(string) bool { return random.IntN(4) == 0 }
			s.Faults.NoStatus = func(string) bool { return random.IntN(8) == 0 }
			s.Faults.Crash = func() bool { return random.IntN(200) == 0 }
			for range 12 {
				switch n := random.IntN(4); {
				case n == 0:
					s.Spec.EKS.Caches = nil
				case n == 1 || s.Spec.EKS.Caches != nil:
					s.Spec.EKS.Caches = []v1alpha1.Cache{s.newCache("sessions")}
					s.cache().Replicas = ptr.To(1 + random.IntN(3))
				default:
					s.Approve()
				}
				for range 1 + random.IntN(6) {
					s.Disturb()
					s.Round()
				}
				if approvals := len(strings.FieldsFunc(s.Annotations[v1alpha1.AnnotationApprove], func(r rune) bool { return r == ',' })); s.groupCalls(simulate.Delete) > approvals {
					s.Fatalf("%d deletions with %d approvals", s.groupCalls(simulate.Delete), approvals)
				}
			}
			s.Faults = simulate.Faults{}
			s.Settle()
			s.Approve()
			s.Converge()
			if len(s.inventory()) != 2*len(s.Spec.EKS.Caches) {
				s.Fatalf("AWS has %v", s.inventory())
			}
		})
	}
}
