package powervs

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"xcluster.dev/function-xcluster/internal/simulate"
)

// reconcileResourceSet skips a ConfigMap or a Secret that does not exist, and still reports that everything is applied.
func (cl *cluster) reconcileResourceSet(object *unstructured.Unstructured, api simulate.API) {
	if !cl.selectedBy(simulate.AsMap(simulate.At(object.Object, "spec", "clusterSelector", "matchLabels"))) {
		return
	}
	report := func(reason, message string) {
		object.Object["status"] = map[string]any{
			"observedGeneration": object.GetGeneration(), "conditions": []any{condition("ResourcesApplied", reason == "Applied", reason, message)},
		}
	}
	var manifests []string
	for _, resource := range list(object.Object, "spec", "resources") {
		name := text(resource, "name")
		if text(resource, "kind") == secretKind.Name {
			if secret := api.Get(secretKind, object.GetNamespace(), name); secret != nil && text(secret.Object, "type") != "addons.cluster.x-k8s.io/resource-set" {
				report("WrongSecretType", "Secret type of resource "+name+" is not supported")
				return
			}
		} else if configMap := api.Get(configMapKind, object.GetNamespace(), name); configMap != nil {
			data := simulate.AsMap(configMap.Object["data"])
			for _, key := range slices.Sorted(maps.Keys(data)) {
				manifests = append(manifests, text(data[key]))
			}
		}
	}
	switch {
	case !cl.initialized:
		report("InternalError", "Please check controller logs for errors")
	case cl.apply(manifests) != nil:
		report("NotApplied", "Failed to apply ClusterResourceSet resources to Cluster")
	default:
		report("Applied", "")
	}
}

func (cl *cluster) selectedBy(selector map[string]any) bool {
	if cl.object == nil || cl.object.deleting || len(selector) == 0 {
		return false
	}
	for key, value := range selector {
		if cl.object.labels[key] != value {
			return false
		}
	}
	return true
}

// apply never removes what it applied before.
func (cl *cluster) apply(manifests []string) error {
	if slices.Equal(manifests, cl.manifests) {
		return nil
	}
	var pods []any
	configMaps := map[string]bool{}
	for document := range strings.SplitSeq(strings.Join(manifests, "\n---\n"), "\n---\n") {
		var object map[string]any
		if err := yaml.Unmarshal([]byte(document), &object); err != nil {
			return err
		}
		switch object["kind"] {
		case "DaemonSet":
			pods = append(pods, simulate.At(object, "spec", "template", "spec"))
		case "ConfigMap":
			configMaps[text(object, "metadata", "name")] = true
		}
	}
	cl.manifests = manifests
	cl.cloudController = cl.cloudController || slices.ContainsFunc(pods, func(pod any) bool { return runsCloudController(pod, configMaps) })
	return nil
}

// runsCloudController reports whether a pod is IBM's cloud controller manager, and can start on a first node that has only just joined.
func runsCloudController(pod any, configMaps map[string]bool) bool {
	for _, taint := range []string{"node.cloudprovider.kubernetes.io/uninitialized", "node.kubernetes.io/not-ready", "node-role.kubernetes.io/control-plane"} {
		if !slices.ContainsFunc(list(pod, "tolerations"), func(toleration any) bool { return text(toleration, "key") == taint }) {
			return false
		}
	}
	configured := slices.ContainsFunc(list(pod, "volumes"), func(volume any) bool { return configMaps[text(volume, "configMap", "name")] })
	isIBMs := func(container any) bool { return slices.Contains(list(container, "args"), any("--cloud-provider=ibm")) }
	return configured && simulate.At(pod, "hostNetwork") == true && slices.ContainsFunc(list(pod, "containers"), isIBMs)
}
