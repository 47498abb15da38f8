package elasticache_test

import (
	"encoding/base64"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/utils/ptr"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/simulate/eks"
	"xcluster.dev/function-xcluster/internal/simulate/upjet"
	"xcluster.dev/function-xcluster/internal/story"
)

const (
	groupKey   = "cache.sessions.group"
	subnetsKey = "cache.sessions.subnets"
	groupKind  = "ReplicationGroup"
)

// A tale is a story about a cluster with the cache sessions.
type tale struct {
	*story.Story
	driver string
}

func newTale(t testing.TB, driver string, scope story.Scope) tale {
	s := tale{story.New(t, story.EKS(), scope), driver}
	s.Remove("work")
	s.Spec.EKS.Caches = []v1alpha1.Cache{s.newCache("sessions")}
	return s
}

func eachDriver(t *testing.T, tell func(s tale)) {
	for _, c := range []struct {
		driver string
		scope  story.Scope
	}{{"upjet", story.Claim}, {"upjet", story.Namespaced}, {"classic", story.Claim}} {
		t.Run(c.driver+"/"+string(c.scope), func(t *testing.T) {
			t.Parallel()
			tell(newTale(t, c.driver, c.scope))
		})
	}
}

func (s tale) newCache(name string) v1alpha1.Cache {
	return v1alpha1.Cache{Name: name, Driver: s.driver, NodeType: "cache.t4g.small", EngineVersion: "7.0", SecurityGroupIDs: []string{"sg-1"}}
}

func (s tale) cache() *v1alpha1.Cache { return &s.Spec.EKS.Caches[0] }

func (s tale) aws() *eks.Cloud { return s.Cloud.(*eks.Cloud) }

func (s tale) classic() bool { return s.driver == v1alpha1.DriverClassic }

func (s tale) cloudName() string {
	return s.Object(groupKey).GetAnnotations()["crossplane.io/external-name"]
}

// state is the replication group as AWS has it.
func (s tale) state() upjet.Fields {
	if s.classic() {
		return s.aws().Classic.State(s.cloudName())
	}
	return s.aws().Find(groupKind, s.cloudName()).State
}

func (s tale) release() string {
	if s.classic() {
		return s.state().Text("engineVersion")
	}
	return s.state().Text("engineVersionActual")
}

func (s tale) groupCalls(verb simulate.Verb) int {
	return len(slices.DeleteFunc(slices.Clone(s.Cloud.Operations()), func(o simulate.Operation) bool { return o.Kind != groupKind || o.Verb != verb }))
}

func (s tale) refuseGroups(message string, verb simulate.Verb) {
	s.Refuse(message, func(o simulate.Operation) bool { return o.Kind == groupKind && o.Verb == verb })
}

// secret is nil if there is none of that name in the story's namespace.
func (s tale) secret(name string) map[string]string {
	for _, o := range s.Objects() {
		if o.GetKind() == "Secret" && o.GetName() == name && o.GetNamespace() == s.Namespace {
			data := map[string]string{}
			for key, value := range simulate.AsMap(o.Object["data"]) {
				text, _ := base64.StdEncoding.DecodeString(value.(string))
				data[key] = string(text)
			}
			return data
		}
	}
	return nil
}

func (s tale) phase(name string) v1alpha1.Phase {
	for _, row := range s.Status().Caches {
		if row.Name == name {
			return row.Phase
		}
	}
	return ""
}

func (s tale) wantPhase(name string, want v1alpha1.Phase) {
	s.T.Helper()
	if s.phase(name) != want {
		s.Fatalf("the caches are %+v, want %s to be %q", s.Status().Caches, name, want)
	}
}

func (s tale) wantEndpoint() {
	s.T.Helper()
	want := map[string]string{
		"endpoint": "master." + s.cloudName() + ".cache.invalid", "readerEndpoint": "replica." + s.cloudName() + ".cache.invalid", "port": "6379", "tls": "true",
	}
	if diff := cmp.Diff(want, s.secret("shop-cache-sessions")); diff != "" {
		s.Fatalf("the Secret: %s", diff)
	}
}

func TestThreeNodesOfRedis5SettleAndPublishTheirEndpoint(t *testing.T) {
	eachDriver(t, func(s tale) {
		cache := s.cache()
		cache.EngineVersion, cache.Replicas, cache.MaintenanceWindow = "5.0.6", ptr.To(2), "tue:02:00-tue:03:00"
		s.Round()
		s.wantPhase("sessions", v1alpha1.PhaseCreating)
		s.Converge()
		s.wantPhase("sessions", v1alpha1.PhaseReady)
		s.wantEndpoint()
		s.WantCondition("Stable", "True", "")
		state := s.state()
		if s.groupCalls(simulate.Update) > 0 || s.release() != "5.0.6" || state.Int("numCacheClusters") != 3 || !state.True("transitEncryptionEnabled") ||
			state["atRestEncryptionEnabled"] != true && state["atRestEncryptionEnabled"] != "true" || state["snapshotRetentionLimit"] != int64(0) {
			s.Fatalf("after %d updates AWS has %v", s.groupCalls(simulate.Update), state)
		}
		if err := s.Delete(story.MaxRounds); err != nil || len(s.Cloud.Inventory()) > 0 {
			s.Fatalf("deleting gave %v and left %v", err, s.Cloud.Inventory())
		}
	})
}

func TestAnUpgradeFrom6xTo71IsOneUpdate(t *testing.T) {
	eachDriver(t, func(s tale) {
		s.cache().EngineVersion = "6.x"
		s.Converge()
		was := s.release()
		s.cache().EngineVersion = "7.1"
		s.Reconcile()
		s.wantPhase("sessions", v1alpha1.PhaseUpdating)
		s.Converge()
		s.wantEndpoint()
		s.WantCondition("Stable", "True", "")
		if was != "6.2.6" || s.release() != "7.1.0" || s.groupCalls(simulate.Update) != 1 {
			s.Fatalf("it went from %s to %s in %d updates", was, s.release(), s.groupCalls(simulate.Update))
		}
	})
}

func TestEditsAreInPlaceAndTouchOneResource(t *testing.T) {
	eachDriver(t, func(s tale) {
		s.cache().Replicas = ptr.To(0)
		s.Converge()
		for _, c := range []struct {
			edit  func(*v1alpha1.Cache)
			field string
			want  any
		}{
			{func(c *v1alpha1.Cache) { c.Replicas = ptr.To(3) }, "numCacheClusters", int64(4)},
			{func(c *v1alpha1.Cache) { c.Replicas = nil }, "numCacheClusters", int64(2)},
			{func(c *v1alpha1.Cache) { c.NodeType = "cache.r7g.large" }, "automaticFailoverEnabled", true},
			{func(c *v1alpha1.Cache) { c.SnapshotRetentionDays = 7 }, "snapshotRetentionLimit", int64(7)},
			{func(c *v1alpha1.Cache) { c.SnapshotRetentionDays = 0 }, "snapshotRetentionLimit", int64(0)},
			{func(c *v1alpha1.Cache) { c.SecurityGroupIDs = []string{"sg-2"} }, "securityGroupIds", []any{"sg-2"}},
		} {
			before, updates := s.Last, s.groupCalls(simulate.Update)
			c.edit(s.cache())
			s.Reconcile()
			s.WantCondition("Converged", "False", "Updating", "cache sessions")
			s.Converge()
			s.WantCondition("Stable", "True", "")
			changed := story.Changed(before, s.Last)
			if !slices.Equal(changed, []string{groupKey}) || !cmp.Equal(s.state()[c.field], c.want) || s.groupCalls(simulate.Update) == updates {
				s.Fatalf("%v changed, and AWS has %v, want %s to be %v", changed, s.state(), c.field, c.want)
			}
		}
		if s.groupCalls(simulate.Create) != 1 {
			s.Fatalf("the cache was created %d times", s.groupCalls(simulate.Create))
		}
	})
}

func TestAChangeThatLosesDataHoldsOnlyItsCache(t *testing.T) {
	eachDriver(t, func(s tale) {
		s.Quick, s.Spec.EKS.Caches = true, append(s.Spec.EKS.Caches, s.newCache("jobs"))
		s.Converge()
		edits := map[string]func(*v1alpha1.Cache){
			"Cannot lower engineVersion from 7.0 to 6.2": func(c *v1alpha1.Cache) { c.EngineVersion = "6.x" },
			"Cannot change atRestEncryption":             func(c *v1alpha1.Cache) { c.AtRestEncryption = ptr.To(false) },
			"Cannot change transitEncryption":            func(c *v1alpha1.Cache) { c.TransitEncryption = ptr.To(false) },
			"Cannot take subnet-0b out":                  func(c *v1alpha1.Cache) { c.SubnetIDs = []string{"subnet-0a", "subnet-0c"} },
			"Cannot empty securityGroupIds":              func(c *v1alpha1.Cache) { c.SecurityGroupIDs = nil },
		}
		if s.classic() {
			edits["Cannot change driver from classic to upjet"] = func(c *v1alpha1.Cache) { c.Driver = "" }
			edits["Cannot lower replicas to 0"] = func(c *v1alpha1.Cache) { c.Replicas = ptr.To(0) }
		}
		for want, edit := range edits {
			before := s.Last
			*s.cache() = s.newCache("sessions")
			s.cache().NodeType = "cache.r7g.large"
			edit(s.cache())
			s.Spec.EKS.Caches[1].SnapshotRetentionDays++
			s.Settle()
			s.WantCondition("Converged", "False", "ChangeRefused", "cache sessions: "+want)
			s.WantCondition("Ready", "True", "")
			s.wantPhase("jobs", v1alpha1.PhaseReady)
			if changed := story.Changed(before, s.Last); !slices.Equal(changed, []string{"cache.jobs.group"}) {
				s.Fatalf("%s: %v changed", want, changed)
			}
		}
		*s.cache() = s.newCache("sessions")
		s.Converge()
	})
}

func TestACacheStaysInItsSubnetsWhenTheClusterMoves(t *testing.T) {
	s := newTale(t, "upjet", story.Claim)
	s.Converge()
	s.Spec.EKS.SubnetIDs = []string{"subnet-0c", "subnet-0d"}
	s.Converge()
	if have := s.Desired(subnetsKey, "spec", "forProvider", "subnetIds"); !cmp.Equal(have, []any{"subnet-0a", "subnet-0b"}) {
		s.Fatalf("the cache's subnets are %v", have)
	}
	s.cache().SubnetIDs = []string{"subnet-0a", "subnet-0b", "subnet-0c"}
	s.Converge()
	if have := s.aws().Find("SubnetGroup", s.cloudName()).State.List("subnetIds"); len(have) != 3 {
		s.Fatalf("after adding one, the subnets are %v", have)
	}
}

func TestAnUpgradeThatAWSRefusesCanBeTakenBack(t *testing.T) {
	eachDriver(t, func(s tale) {
		s.Converge()
		s.cache().EngineVersion = "7.9"
		s.Settle()
		s.WantCondition("Converged", "False", "ProviderError", "Cannot find version 7.9")
		s.cache().EngineVersion = "7.0"
		s.Converge()
	})
}

func TestACacheThatAWSUpgradedIsLeftAhead(t *testing.T) {
	s := newTale(t, "upjet", story.Claim)
	s.Converge()
	s.state()["engineVersion"], s.state()["engineVersionActual"] = "7.1", "7.1.0"
	s.Disturb()
	s.cache().Replicas = ptr.To(2)
	s.Converge()
	if rows := s.Status().Caches; rows[0].Message != "AWS runs Redis 7.1, and it is left there" || s.state().Int("numCacheClusters") != 3 {
		s.Fatalf("the caches are %+v", rows)
	}
	before := s.Last
	s.Disturb()
	s.Faults.NoStatus = func(string) bool { return true }
	if changed := story.Changed(before, s.Reconcile()); len(changed) > 0 {
		s.Fatalf("a lost status changed %v", changed)
	}
}

func TestAFailingCacheLeavesTheClusterReady(t *testing.T) {
	eachDriver(t, func(s tale) {
		s.refuseGroups("NodeQuotaForCustomerExceeded", simulate.Create)
		s.Settle()
		s.WantCondition("Ready", "True", "")
		s.WantCondition("Converged", "False", "ProviderError", "cache sessions", "NodeQuotaForCustomerExceeded")
		s.wantPhase("sessions", v1alpha1.PhaseFailed)

		// It holds no data yet, so nothing is refused.
		s.cache().EngineVersion, s.cache().AtRestEncryption = "6.2", ptr.To(false)
		s.Settle()
		s.Cloud.FailWith(nil)
		s.Converge()
		s.wantEndpoint()
	})
}

func TestAnEditThatCameTooLateForTheCreationCanBeTakenBack(t *testing.T) {
	s := newTale(t, "upjet", story.Claim)
	s.refuseGroups("InsufficientCacheClusterCapacity", simulate.Create)
	s.Settle()
	// The provider's next attempt is under way, and succeeds.
	s.Cloud.FailWith(nil)
	s.cache().AtRestEncryption = ptr.To(false)
	s.Settle()
	s.WantCondition("Converged", "False", "ProviderError", "requires replacing it")
	s.cache().AtRestEncryption = nil
	s.Converge()
}

func TestComingBeforeItsSubnetGroupIsNoFailure(t *testing.T) {
	eachDriver(t, func(s tale) {
		s.refuseGroups("CacheSubnetGroupNotFoundFault", simulate.Create)
		s.Settle()
		s.WantCondition("Converged", "False", "Creating", "cache sessions")
	})
}

// A classic group that loops is hardly ever Ready.
func TestTheEndpointIsPublishedThoughTheCacheIsNotReady(t *testing.T) {
	s := newTale(t, "classic", story.Claim)
	s.Converge()
	s.cache().Replicas = ptr.To(2)
	s.Until("AWS modify it", func() bool {
		return simulate.At(s.Object(groupKey).Object, "status", "atProvider", "status") == "modifying"
	})
	for _, o := range s.Objects() {
		if o.GetName() == "shop-cache-sessions" {
			s.DeleteObject(o)
		}
	}
	s.Reconcile()
	s.WantCondition("Converged", "False", "Updating", "AWS reports modifying")
	s.wantEndpoint()
}

func TestNoCacheIsCreatedWhileTheClusterIsOnlyObserved(t *testing.T) {
	old := story.New(t, story.EKS(), story.Claim)
	const role = "arn:aws:iam::123456789012:role/given"
	old.Spec.EKS.ClusterRoleARN, old.Spec.EKS.NodeRoleARN = role, role
	s := tale{old.Heir("shop"), "classic"}
	s.Spec.EKS.Caches = []v1alpha1.Cache{s.newCache("sessions")}
	s.Settle()
	if s.wantPhase("sessions", v1alpha1.PhasePending); s.Object(subnetsKey) != nil {
		s.Fatalf("it has a subnet group")
	}
	s.Spec.Adopt.Mode = v1alpha1.AdoptManage
	s.Converge()
	s.wantEndpoint()
}
