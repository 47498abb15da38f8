package powervs_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/names"
	"xcluster.dev/function-xcluster/internal/schema/crdtest"
	"xcluster.dev/function-xcluster/internal/simulate"
	cloud "xcluster.dev/function-xcluster/internal/simulate/powervs"
	"xcluster.dev/function-xcluster/internal/story"
	"xcluster.dev/function-xcluster/internal/wire"
)

const workKey = "pool.work.g1"

// small is a claim with one worker.
func small(t *testing.T, controlPlaneNodes int) *story.Story {
	s := story.New(t, story.PowerVS(), story.Claim)
	s.Spec.PowerVS.ControlPlane.Replicas = controlPlaneNodes
	s.Spec.Pools = []v1alpha1.Pool{s.Fixed("work", 1)}
	return s
}

func workspace(s *story.Story) *cloud.Cloud {
	if tampered, ok := s.Cloud.(*tampering); ok {
		return tampered.Cloud
	}
	return s.Cloud.(*cloud.Cloud)
}

func controlPlane(s *story.Story) simulate.Pool { return workspace(s).ControlPlane(s.Last.ClusterID) }

func want[T any](s *story.Story, what string, have, wanted T) {
	s.T.Helper()
	if diff := cmp.Diff(wanted, have); diff != "" {
		s.Fatalf("%s (-want +have):\n%s", what, diff)
	}
}

// keys lists the desired resources whose key starts with prefix.
func keys(s *story.Story, prefix string) []string {
	var found []string
	for _, key := range slices.Sorted(maps.Keys(s.Last.Response.GetDesired().GetResources())) {
		if key = strings.TrimPrefix(key, "xcluster."); strings.HasPrefix(key, prefix) {
			found = append(found, key)
		}
	}
	return found
}

func machineSpec(s *story.Story, owner string) map[string]any {
	s.T.Helper()
	templates := keys(s, "template."+owner+".machine.")
	want(s, "the number of machine templates", len(templates), 1)
	return simulate.AsMap(s.Desired(templates[0], "spec", "template", "spec"))
}

func TestOneControlPlaneNodeAndOneWorkerScaledToThree(t *testing.T) {
	s := small(t, 1)
	s.Converge()
	want(s, "control plane nodes", controlPlane(s).Serving, 1)
	s.WantServing("work", 1)

	before, since := s.Last, len(s.Cloud.Operations())
	s.Pool("work").Sizing = story.Count(3)
	s.Converge()
	s.WantServing("work", 3)
	want(s, "the changed resources", story.Changed(before, s.Last), []string{workKey})
	want(s, "creations and deletions", []int{s.Calls(since, simulate.Create), s.Calls(since, simulate.Delete)}, []int{2, 0})
}

func TestThreeControlPlaneNodesAndOneWorker(t *testing.T) {
	s := small(t, 3)
	s.Until("convergence", func() bool { return s.Last.Report.Converged.Holds() })
	want(s, "control plane nodes", controlPlane(s).Serving, 3)
	s.WantServing("work", 1)

	before := s.Last
	s.Spec.PowerVS.ControlPlane.Replicas = 5
	s.Until("convergence", func() bool { return s.Last.Report.Converged.Holds() })
	want(s, "control plane nodes", controlPlane(s).Serving, 5)
	want(s, "the changed resources", story.Changed(before, s.Last), []string{"cluster", "control-plane"})
}

func TestNamesKeysAndNodeConfigurationAreFrozen(t *testing.T) {
	s := small(t, 3)
	s.Reconcile()
	have := map[string]string{}
	for _, key := range keys(s, "") {
		if !strings.HasPrefix(key, "usage.") {
			have[key] = s.Object(key).GetKind() + " " + s.Object(key).GetName()
		}
	}
	// A template's name holds its content, and the control plane's own configuration is hashed here. If one of them
	// changes, releasing that rolls the nodes of every cluster.
	have["kubeadm"] = names.Hash(10, wire.JSON(wire.Value(s.Desired("control-plane", "spec", "kubeadmConfigSpec"))))
	want(s, "the resources", have, map[string]string{
		"addons":              "ClusterResourceSet shop-gw2cjoihaswb-addons",
		"addons.manifests":    "ConfigMap shop-gw2cjoihaswb-addons",
		"cluster":             "Cluster shop-gw2cjoihaswb",
		"control-plane":       "KubeadmControlPlane shop-gw2cjoihaswb-cp",
		"health.pool.work.g1": "MachineHealthCheck work-o4tkzvrkjapb",
		"infrastructure":      "IBMPowerVSCluster shop-gw2cjoihaswb",
		"kubeadm":             "w2crqipf2a",
		"pool.work.g1":        "MachineDeployment work-o4tkzvrkjapb",
		"template.control-plane.machine.sfgvttsico":  "IBMPowerVSMachineTemplate shop-gw2cjoihaswb-cp-sfgvttsico",
		"template.pool.work.g1.bootstrap.hravfjpmfv": "KubeadmConfigTemplate work-o4tkzvrkjapb-hravfjpmfv",
		"template.pool.work.g1.machine.cg7meiqh4m":   "IBMPowerVSMachineTemplate work-o4tkzvrkjapb-cg7meiqh4m",
	})
}

func TestServerNamesFit(t *testing.T) {
	s := small(t, 1)
	s.Name, s.Spec.Pools[0].Name = strings.Repeat("c", 63), strings.Repeat("p", 62)+"1"
	s.Add(s.Fixed(strings.Repeat("p", 62)+"2", 1))
	s.Converge()
	const limit, randomSuffix = 47, len("-xxxxx")
	for _, object := range s.Objects() {
		// A MachineSet adds a suffix, and its Machine another.
		suffixes := map[string]int{"KubeadmControlPlane": 1, "MachineDeployment": 2}[object.GetKind()]
		if suffixes > 0 && len(object.GetName())+suffixes*randomSuffix > limit {
			t.Errorf("the servers of %s %s would have names of more than %d characters", object.GetKind(), object.GetName(), limit)
		}
	}
}

func TestASizeAndAnImageBecomeAMachine(t *testing.T) {
	s := small(t, 1)
	s.Spec.Version, s.Spec.PowerVS.SSHKey = "v1.32.3", `the "ops" key`
	s.Pool("work").Size, s.Pool("work").PowerVS = "e1080-capped-1.75x64", &v1alpha1.PowerVSPool{Image: "gpu-{version}"}
	s.Converge()
	want(s, "the machine", machineSpec(s, workKey), map[string]any{
		"systemType": "e1080", "processorType": "Capped", "processors": "1.75", "memoryGiB": int64(64), "sshKey": `the "ops" key`,
		"image": map[string]any{"name": "gpu-1-32-3"}, "network": map[string]any{"name": "nodes"},
		"serviceInstance": map[string]any{"id": s.Spec.PowerVS.WorkspaceID},
	})
	before := s.Last
	s.Spec.Version = "1.32.3"
	want(s, "what another spelling changed", story.Changed(before, s.Reconcile()), nil)
}

func TestEachNodeBootsTheImageOfItsOwnVersion(t *testing.T) {
	s := small(t, 1)
	s.Add(s.Fixed("held", 1))
	s.Converge()
	s.Pool("held").Version, s.Spec.Version = "1.32.3", "1.33.1"
	s.Converge()
	for owner, image := range map[string]string{"control-plane": "centos-1-33-1", workKey: "centos-1-33-1", "pool.held.g1": "centos-1-32-3"} {
		want(s, "the image of "+owner, simulate.At(machineSpec(s, owner), "image", "name"), any(image))
	}
	s.Pool("held").Sizing = story.Count(2)
	s.Converge()
	s.WantServing("held", 2)
}

func TestANewImageRollsOnePoolAtATimeAndNoPausedOne(t *testing.T) {
	s := small(t, 1)
	s.Add(s.Fixed("api", 2))
	s.Add(s.Fixed("still", 1))
	s.Converge()
	s.Pool("still").Paused, s.Spec.PowerVS.Image = true, "patched-{version}"
	s.Settle()
	want(s, "the most workers at once", s.PeakNodes, 4+1)
	for owner, image := range map[string]string{"control-plane": "patched", workKey: "patched", "pool.api.g1": "patched", "pool.still.g1": "centos"} {
		want(s, "the image of "+owner, simulate.At(machineSpec(s, owner), "image", "name"), any(image+"-1-32-3"))
	}
}

func TestLabelsThatNoKubeletMaySetGoByTheMachine(t *testing.T) {
	s := small(t, 1)
	s.Converge()
	const role = "node-role.kubernetes.io/worker"
	s.Pool("work").Labels = map[string]string{role: "", "node.kubernetes.io/class": "a"}
	s.Converge()
	want(s, "the node's labels", s.CloudPools("work")[0].Labels, map[string]string{role: "", "node.kubernetes.io/class": "a", v1alpha1.LabelPool: "work"})
	join := s.Desired(keys(s, "template."+workKey+".bootstrap.")[0], "spec", "template", "spec", "joinConfiguration")
	want(s, "the kubelet's arguments", simulate.At(join, "nodeRegistration", "kubeletExtraArgs"), any([]any{
		map[string]any{"name": "cloud-provider", "value": "external"},
		map[string]any{"name": "node-labels", "value": "node.kubernetes.io/class=a,xcluster.dev/pool=work"},
	}))
}

func TestTheAutoscalerGetsBoundsAndNoReplicas(t *testing.T) {
	s := small(t, 1)
	s.Pool("work").Sizing, s.Pool("work").Taints = story.Autoscaled(2, 9), []v1alpha1.Taint{story.Taint}
	s.Until("convergence", func() bool {
		want(s, "replicas", s.Desired(workKey, "spec", "replicas"), nil)
		return s.Last.Report.Converged.Holds()
	})
	s.WantServing("work", 2)
	annotations := s.Object(workKey).GetAnnotations()
	maps.DeleteFunc(annotations, func(key, _ string) bool { return !strings.Contains(key, "autoscaler") })
	want(s, "the annotations", annotations, map[string]string{
		"cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size": "2",
		"cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size": "9",
		"capacity.cluster-autoscaler.kubernetes.io/labels":            "kubernetes.io/arch=ppc64le,xcluster.dev/pool=work",
		"capacity.cluster-autoscaler.kubernetes.io/taints":            "dedicated=batch:NoSchedule",
	})
}

func TestAnOutageDoesNotShrinkAnAutoscaledPool(t *testing.T) {
	s := small(t, 1)
	s.Pool("work").Sizing = story.Autoscaled(2, 9)
	s.Converge()
	s.Move("work", 7)
	s.Converge()
	workspace(s).NoCNI = true
	s.ForgetCapacity()
	s.Settle()
	s.WantServing("work", 0)
	want(s, "servers", s.Nodes(), 7)
}

// The control case for the two above: the webhook takes a missing count for 1, unless it has both bounds.
func TestTheSimulatedWebhookDefaultsReplicas(t *testing.T) {
	s := small(t, 1)
	s.Pool("work").Sizing = story.Autoscaled(3, 9)
	s.Converge()
	s.Edit(s.Object(workKey), func(o *unstructured.Unstructured) {
		unstructured.RemoveNestedField(o.Object, "spec", "replicas")
		unstructured.RemoveNestedField(o.Object, "metadata", "annotations", "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size")
	})
	s.Tick()
	s.WantServing("work", 1)
}

func TestTheRealCRDsTakeTheSimulatedStatus(t *testing.T) {
	crdtest.Require(t)
	s := small(t, 3)
	s.Refuse("no capacity", func(o simulate.Operation) bool { return o.Pool.Size == s.Profile.Sizes[1] })
	validate := func() {
		for _, object := range s.Objects() {
			object = object.DeepCopy()
			object.SetResourceVersion("")
			crdtest.Validate(t, object)
		}
	}
	s.Until("convergence", func() bool { validate(); return s.Last.Report.Converged.Holds() })
	s.Pool("work").Size = s.Profile.Sizes[1]
	s.Until("the failure", func() bool { validate(); return s.Row("work").Phase == v1alpha1.PhaseFailed })
}

func TestUsagesKeepClusterAPIsOrderAndLeaveTheClusterOut(t *testing.T) {
	s := small(t, 3)
	s.Converge()
	var usages []string
	for _, key := range keys(s, "usage.") {
		usages = append(usages, s.Desired(key, "spec", "by", "kind").(string)+" uses "+s.Desired(key, "spec", "of", "kind").(string))
	}
	want(s, "the Usages", usages, []string{"KubeadmControlPlane uses IBMPowerVSCluster", "MachineDeployment uses KubeadmControlPlane"})

	since := len(s.Cloud.Operations())
	if err := s.Delete(story.MaxRounds); err != nil {
		t.Fatal(err)
	}
	var order []string
	for _, operation := range s.Cloud.Operations()[since:] {
		order = append(order, operation.Kind)
	}
	want(s, "whose servers were deleted", order, []string{"MachineDeployment", "KubeadmControlPlane", "KubeadmControlPlane", "KubeadmControlPlane"})
}

func TestEverythingStaysInTheOwnersNamespace(t *testing.T) {
	for scope, namespace := range map[story.Scope]string{story.Claim: "team-a", story.Namespaced: "team-a", story.Unclaimed: "crossplane-system"} {
		s := story.New(t, story.PowerVS(), scope)
		s.Converge()
		for _, object := range s.Objects() {
			want(s, "the namespace of "+object.GetKind(), object.GetNamespace(), namespace)
		}
		// The only Secret that the function is shown is the kubeconfig, so it never sees the API key.
		var lookups []string
		for _, selector := range s.Last.Response.GetRequirements().GetResources() {
			lookups = append(lookups, selector.GetKind()+" "+selector.GetNamespace()+"/"+selector.GetMatchName())
		}
		want(s, "the lookups at rest", lookups, []string{"Secret " + namespace + "/" + s.Status().CloudName + "-kubeconfig"})
		want(s, "the add-ons", s.Desired("addons", "spec", "resources"), any([]any{
			map[string]any{"kind": "Secret", "name": "ibm-cloud"},
			map[string]any{"kind": "ConfigMap", "name": s.Status().CloudName + "-addons"},
			map[string]any{"kind": "ConfigMap", "name": "calico"},
		}))
	}
}
