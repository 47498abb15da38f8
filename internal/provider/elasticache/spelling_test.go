package elasticache_test

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/story"
)

// The control: what a user writes loops when it reaches the provider as it is, and comes to rest through the function.
func TestTheRawSpellingLoopsAndOursDoesNot(t *testing.T) {
	for _, c := range []struct {
		driver, field string
		raw           any
		edit          func(*v1alpha1.Cache)
	}{
		{"upjet", "engineVersion", "6.2.6", func(c *v1alpha1.Cache) { c.EngineVersion = "6.2.6" }},
		{"upjet", "engineVersion", "7.0.7", func(c *v1alpha1.Cache) { c.EngineVersion = "7.0.7" }},
		{"classic", "securityGroupIds", []any{"sg-2", "sg-1", "sg-2"}, func(c *v1alpha1.Cache) { c.SecurityGroupIDs = []string{"sg-2", "sg-1", "sg-2"} }},
	} {
		t.Run(fmt.Sprint(c.driver, " ", c.raw), func(t *testing.T) {
			s := newTale(t, c.driver, story.Claim)
			c.edit(s.cache())
			s.Converge()
			if updates := s.groupCalls(simulate.Update); updates > 0 {
				t.Errorf("ours took %d updates", updates)
			}
			s.Edit(s.Object(groupKey), func(o *unstructured.Unstructured) {
				simulate.AsMap(simulate.At(o.Object, "spec", "forProvider"))[c.field] = c.raw
			})
			for range 30 {
				s.Tick()
			}
			if updates := s.groupCalls(simulate.Update); updates < 10 {
				t.Errorf("the raw spelling took only %d updates in 30 polls", updates)
			}
		})
	}
}

// The control: the classic provider pins the first parameter group, which then stops a major upgrade.
func TestTheSimulatorPinsAParameterGroupThatIsLeftOut(t *testing.T) {
	s := newTale(t, "classic", story.Claim)
	s.cache().EngineVersion = "6.x"
	s.Converge()
	s.Edit(s.Object(groupKey), func(o *unstructured.Unstructured) {
		forProvider := simulate.AsMap(simulate.At(o.Object, "spec", "forProvider"))
		delete(forProvider, "cacheParameterGroupName")
		forProvider["engineVersion"] = "7.1"
	})
	s.Tick()
	s.Reconcile()
	s.WantCondition("Converged", "False", "ProviderError", "parameter group of family redis7")
}

func TestEachSpellingOfOneCacheGivesTheSameResources(t *testing.T) {
	eachDriver(t, func(s tale) {
		s.Spec.EKS.Caches = append(s.Spec.EKS.Caches, s.newCache("jobs"))
		cache := s.cache()
		cache.EngineVersion, cache.MaintenanceWindow, cache.SecurityGroupIDs = "6.2", "sat:23:30-sun:00:30", []string{"sg-1", "sg-2"}
		s.Converge()
		before := s.Last
		cache.MaintenanceWindow, cache.SecurityGroupIDs, cache.NodeType = "Sat:23:30-SUN:00:30", []string{"sg-2", "sg-1", "sg-1"}, "Cache.T4g.Small"
		cache.Replicas, cache.AtRestEncryption, cache.SubnetIDs = ptr.To(1), ptr.To(true), []string{"subnet-0b", "subnet-0a"}
		s.Spec.EKS.Caches[0], s.Spec.EKS.Caches[1] = s.Spec.EKS.Caches[1], s.Spec.EKS.Caches[0]
		for _, s.Spec.EKS.Caches[1].EngineVersion = range []string{"6.x", "6.X", "6.2.6"} {
			if changed := story.Changed(before, s.Reconcile()); len(changed) > 0 {
				s.Fatalf("%s changed %v", s.Spec.EKS.Caches[1].EngineVersion, changed)
			}
		}
	})
}

func TestCloudNamesAreFrozenAndDistinct(t *testing.T) {
	const long = "a-name-that-does-not-fit-in-the-cloud-"
	for want, c := range map[string]struct{ namespace, cache string }{
		"shop-sessions-hactfqbmlh2f":               {"team-a", "sessions"},
		"shop-sessions-4homj4krxj6l":               {"team-b", "sessions"},
		"shop-a-name-that-does-not-f-grm6bpzpw6kw": {"team-a", long + "1"},
		"shop-a-name-that-does-not-f-crjhclc6actg": {"team-a", long + "2"},
	} {
		s := newTale(t, "upjet", story.Claim)
		s.Namespace, s.cache().Name = c.namespace, c.cache
		s.Reconcile()
		for _, key := range []string{"cache." + c.cache + ".group", "cache." + c.cache + ".subnets"} {
			if have := s.Desired(key, "metadata", "annotations", "crossplane.io/external-name"); have != want {
				t.Errorf("%s is named %v, want %s", key, have, want)
			}
		}
	}
}

func TestBadCachesAreRefusedByPath(t *testing.T) {
	for _, c := range []struct {
		field  string
		values []any
		why    string
	}{
		{"engineVersion", []any{"7", "7.x", "6", "5.0", "5.x"}, "is ambiguous"},
		{"engineVersion", []any{"latest", "v7.1", "6.x.1", "7.1.0.0", "07.1", "3.2.6", "", 7.1}, ""},
		{"maintenanceWindow", []any{"tue:02:00", "tuesday:02:00-tuesday:03:00", "tue:24:00-wed:01:00"}, "weekly range"},
		{"maintenanceWindow", []any{"tue:02:00-tue:02:30", "tue:03:00-tue:02:00"}, "from 1 to 24 hours"},
		{"nodeType", []any{"t4g.small", ""}, ""},
		{"replicas", []any{-1, 6}, ""},
		{"snapshotRetentionDays", []any{36}, ""},
		{"securityGroupIds", []any{[]any{"default"}}, "security group's id"},
		{"subnetIds", []any{[]any{"vpc-1"}}, "subnet's id"},
		{"parameterGroupName", []any{"my group"}, ""},
		{"name", []any{"Sessions", "a.b", "jobs"}, ""},
		{"driver", []any{"terraform"}, ""},
		{"driver", []any{"classic"}, "no namespaced resources"},
		{"secretName", []any{"Not/AName"}, ""},
		{"secretName", []any{"shop-kubeconfig"}, "the kubeconfig's Secret"},
		{"secretName", []any{"shop-cache-jobs"}, "the Secret of cache jobs"},
	} {
		for _, value := range c.values {
			t.Run(fmt.Sprint(c.field, "=", value), func(t *testing.T) {
				s := newTale(t, "upjet", story.Namespaced)
				s.Spec.EKS.Caches = []v1alpha1.Cache{s.newCache("jobs"), s.newCache("sessions")}
				manifest := s.Manifest()
				simulate.AsMap(simulate.At(manifest.Object, "spec", "eks", "caches").([]any)[1])[c.field] = simulate.WholeNumbers(value)
				s.Apply(manifest)
				s.World.Reconcile(t.Context())
				s.WantCondition("Converged", "False", "InvalidSpec", "spec.eks.caches[1]."+c.field, c.why)
			})
		}
	}
}
