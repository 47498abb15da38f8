package proxmox_test

import (
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/provider/proxmox"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/story"
)

// finishSwap demands that the pool has all its nodes at every step, and at most one batch more.
func finishSwap(s *story.Story, nodes int) {
	s.T.Helper()
	s.Until("the swap end", func() bool {
		if pool := s.CloudPools("work")[0]; pool.Serving < nodes || pool.Nodes > nodes+proxmox.Surge {
			s.Fatalf("the pool of %d has %d VMs, of which %d serve", nodes, pool.Nodes, pool.Serving)
		}
		return s.Last.Report.Converged.Holds()
	})
	s.Converge()
}

func firstOldVMIsGoing(s *story.Story) func() bool {
	return func() bool { return simulate.Terminating(s.Object(key(0, small))) }
}

func TestEachEditOfAVMSwapsThemOneAtATime(t *testing.T) {
	edits := map[string]func(s *story.Story){
		"size":          func(s *story.Story) { s.Pool("work").Size = s.Profile.Sizes[1] },
		"diskGB":        func(s *story.Story) { s.Pool("work").DiskGB = ptr.To(80) },
		"templateId":    func(s *story.Story) { s.Spec.Proxmox.TemplateID = 9001 },
		"templateHost":  func(s *story.Story) { s.Spec.Proxmox.TemplateHost = "pve2" },
		"snippet":       func(s *story.Story) { s.Spec.Proxmox.Snippet = "shared:snippets/shop-v2.yaml" },
		"datastore":     func(s *story.Story) { s.Spec.Proxmox.Datastore = "ceph" },
		"diskInterface": func(s *story.Story) { s.Spec.Proxmox.DiskInterface = "virtio0" },
		"bridge":        func(s *story.Story) { s.Spec.Proxmox.Bridge = "vmbr1" },
		"vlan":          func(s *story.Story) { s.Spec.Proxmox.VLAN = 20 },
		"cpuType":       func(s *story.Story) { s.Spec.Proxmox.CPUType = "host" },
	}
	for name, edit := range edits {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			s.Remove("system")
			s.Converge()
			since := len(s.Cloud.Operations())
			edit(s)
			finishSwap(s, 3)
			wantCalls(s, since, 3, 3)
			wantHosts(s, "pve1", "pve2", "pve1")
			if cloud(s).Reboots > 0 {
				t.Errorf("%d VMs were rebooted", cloud(s).Reboots)
			}
		})
	}
}

func TestAnEditAtAnyPointOfASwap(t *testing.T) {
	for name, size := range map[string]int{"a revert": 0, "a second edit": 2} {
		for _, policy := range []string{v1alpha1.DeletionDelete, v1alpha1.DeletionOrphan} {
			t.Run(name+"/"+policy, func(t *testing.T) {
				t.Parallel()
				for rounds := 1; rounds <= 9; rounds++ {
					s := story.New(t, story.Proxmox(), story.Claim)
					s.Quick, s.Spec.DeletionPolicy, s.Spec.Pools = true, policy, []v1alpha1.Pool{s.Fixed("work", 2)}
					s.Converge()
					s.Pool("work").Size = s.Profile.Sizes[1]
					for range rounds {
						s.Round()
					}
					// The edit is first judged on a view that is one step behind.
					s.Pool("work").Size, s.Faults.Stale = s.Profile.Sizes[size], func(string) bool { return true }
					s.Disturb()
					s.Round()
					s.Faults.Stale = nil
					finishSwap(s, 2)
				}
			})
		}
	}
}

func TestARevertKeepsTheVMsThatWereNotSwapped(t *testing.T) {
	s := start(t)
	s.Converge()
	s.Pool("work").Size = s.Profile.Sizes[1]
	s.Until("the first old VM go", firstOldVMIsGoing(s))
	since := len(s.Cloud.Operations())
	s.Pool("work").Size = s.Profile.Sizes[0]
	finishSwap(s, 3)
	wantCalls(s, since, 1, 2)
}

func TestNoVMGoesOnAViewWithoutStatus(t *testing.T) {
	s := start(t)
	s.Converge()
	s.Pool("work").Size = s.Profile.Sizes[1]
	s.Faults.NoStatus = func(key string) bool { return strings.HasSuffix(key, large) }
	s.Settle()
	wantVMs(s, key(0, small), key(0, large), key(1, small), key(2, small))
	s.Faults.NoStatus = nil
	finishSwap(s, 3)
}

func TestAPauseStopsASwapWhereItIs(t *testing.T) {
	s := start(t)
	s.Converge()
	s.Pool("work").Size = s.Profile.Sizes[1]
	s.Until("the first old VM go", firstOldVMIsGoing(s))
	s.Pool("work").Paused = true
	s.Settle()
	wantVMs(s, key(0, large), key(1, small), key(2, small))
	s.WantPhase("work", v1alpha1.PhasePaused, "paused")
	s.Pool("work").Paused = false
	finishSwap(s, 3)
}

func TestARevertThatWaitsForTheWindowStopsTheSwap(t *testing.T) {
	s := start(t)
	s.Spec.MaintenanceWindow = &v1alpha1.MaintenanceWindow{Cron: "0 12 * * *", Duration: "1h"}
	s.Converge()
	s.Pool("work").Size = s.Profile.Sizes[1]
	s.Until("the first old VM go", firstOldVMIsGoing(s))
	s.Now, s.Pool("work").Size = s.Now.Add(2*time.Hour), s.Profile.Sizes[0]
	s.Settle()
	s.WantCondition("Converged", "False", "WaitingForWindow")
	wantVMs(s, key(0, large), key(1, small), key(2, small))
	s.Now = s.Now.Add(22 * time.Hour)
	finishSwap(s, 3)
}

func TestFewerLargerVMsServeBeforeTheOthersGo(t *testing.T) {
	s := start(t)
	s.Converge()
	s.Refuse("no memory", func(o simulate.Operation) bool { return o.Pool.Size == s.Profile.Sizes[1] })
	s.Pool("work").Size, s.Pool("work").Sizing = s.Profile.Sizes[1], story.Count(1)
	s.Settle()
	s.WantServing("work", 3)
	s.Cloud.FailWith(nil)
	s.Converge()
	wantVMs(s, key(0, large))
}

func nudged(s *story.Story) (names []string) {
	for _, object := range s.Objects() {
		if object.GetAnnotations()[proxmox.NudgeAnnotation] != "" {
			names = append(names, object.GetName())
		}
	}
	return names
}

func TestALongPollDoesNotStallASwap(t *testing.T) {
	s := start(t)
	cloud(s).LongPoll = true
	s.Converge()
	cloud(s).SlowAgents, s.Pool("work").Size = true, s.Profile.Sizes[1]
	for ordinal := range 3 {
		s.Settle()
		// The VM answers now, but the provider has no reason to read it.
		cloud(s).WakeAgents()
		s.Settle()
		s.WantPhase("work", v1alpha1.PhaseReplacing, "reports no address yet")
		if names := nudged(s); len(names) != 1 || names[0] != s.Object(key(ordinal, large)).GetName() || s.Object(key(ordinal, small)) == nil {
			s.Fatalf("while ordinal %d waits, %v are nudged", ordinal, names)
		}
		s.Now = s.Now.Add(2 * s.Last.Report.TTL)
	}
	s.Converge()
	before := s.Last
	s.Now = s.Now.Add(time.Hour)
	if changed := story.Changed(before, s.Reconcile()); len(changed) > 0 || len(nudged(s)) > 0 {
		s.Fatalf("at rest %v changed, and %v are nudged", changed, nudged(s))
	}
}

func TestAVMThatStaysSilentIsNudgedLessOften(t *testing.T) {
	s := start(t)
	cloud(s).SlowAgents, s.Spec.Pools = true, []v1alpha1.Pool{s.Fixed("work", 1)}
	s.Settle()
	s.WantCondition("Ready", "False", "")
	s.Edit(s.Object(key(0, small)), func(object *unstructured.Unstructured) {
		simulate.Child(object.Object, "metadata")["creationTimestamp"] = story.Start.Format(time.RFC3339)
	})
	nudges := 0
	for range 120 {
		s.Now = s.Now.Add(30 * time.Second)
		before := s.Last
		nudges += len(story.Changed(before, s.Reconcile()))
	}
	// One a minute for a quarter of an hour, and one every ten minutes from then on.
	if nudges != 15+4 {
		t.Errorf("%d nudges in an hour", nudges)
	}
}

func TestABadTemplateCanBeReplacedWhenNoVMEverAnswered(t *testing.T) {
	s := start(t)
	cloud(s).SlowAgents, s.Spec.Pools = true, []v1alpha1.Pool{s.Fixed("work", 2)}
	s.Settle()
	s.Pool("work").Size = s.Profile.Sizes[1]
	s.Settle()
	s.Pool("work").Size = s.Profile.Sizes[2]
	cloud(s).SlowAgents = false
	s.Converge()
}

func TestARevertDoesNotOrphanAVMThatIsBeingDeleted(t *testing.T) {
	s := start(t)
	s.Spec.DeletionPolicy = v1alpha1.DeletionOrphan
	s.Converge()
	s.Pool("work").Size = s.Profile.Sizes[1]
	s.Until("the first old VM go", firstOldVMIsGoing(s))
	s.Pool("work").Size = s.Profile.Sizes[0]
	s.Reconcile()
	if policy := s.Desired(key(0, small), "spec", "deletionPolicy"); policy != nil || s.Desired(key(0, small)) == nil {
		s.Fatalf("the VM that is being deleted has the policy %v", policy)
	}
	finishSwap(s, 3)
	if policy := s.Desired(key(0, small), "spec", "deletionPolicy"); policy != v1alpha1.DeletionOrphan {
		s.Fatalf("the VM that was made again has the policy %v", policy)
	}
}
