package powervs

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"xcluster.dev/function-xcluster/internal/simulate"
)

// A shape is what a machine is made with. It is copied from the templates, so a later edit of those does not reach it.
type shape struct {
	// revision is all that Cluster API compares to find outdated machines: a template counts by its name alone.
	revision      string
	size, version string
	labels        map[string]string
	taintKeys     []string
	// external is true when the kubelet has cloud-provider=external.
	external bool
}

// controlPlaneShape also says which template is missing, if one is.
func controlPlaneShape(object *unstructured.Unstructured, api simulate.API) (s shape, blocked string) {
	spec := object.Object["spec"]
	config, name := simulate.At(spec, "kubeadmConfigSpec"), text(spec, "machineTemplate", "spec", "infrastructureRef", "name")
	s.version = strings.TrimPrefix(text(spec, "version"), "v")
	s.revision = fmt.Sprint(name, s.version, config)
	s.external = kubeletArgument(config, "initConfiguration", "cloud-provider") == "external" &&
		kubeletArgument(config, "joinConfiguration", "cloud-provider") == "external"
	s.size, blocked = sizeOf(api, object.GetNamespace(), name)
	return s, blocked
}

func workerShape(object *unstructured.Unstructured, api simulate.API) (s shape, blocked string) {
	spec := simulate.At(object.Object, "spec", "template", "spec")
	machineName, configName := text(spec, "infrastructureRef", "name"), text(spec, "bootstrap", "configRef", "name")
	s.version = strings.TrimPrefix(text(spec, "version"), "v")
	s.revision = machineName + "/" + configName + "/" + s.version
	s.size, blocked = sizeOf(api, object.GetNamespace(), machineName)
	template := api.Get(bootstrapKind, object.GetNamespace(), configName)
	if template == nil {
		return s, bootstrapKind.Name + " does not exist"
	}
	config := simulate.At(template.Object, "spec", "template", "spec")
	s.external = kubeletArgument(config, "joinConfiguration", "cloud-provider") == "external"
	s.labels = map[string]string{}
	for pair := range strings.SplitSeq(kubeletArgument(config, "joinConfiguration", "node-labels"), ",") {
		key, value, _ := strings.Cut(pair, "=")
		s.labels[key] = value
	}
	for key, value := range simulate.AsMap(simulate.At(object.Object, "spec", "template", "metadata", "labels")) {
		if strings.HasPrefix(key, "node-role.kubernetes.io/") || strings.Contains(key, "node-restriction.kubernetes.io/") {
			s.labels[key] = text(value)
		}
	}
	for _, taint := range list(config, "joinConfiguration", "nodeRegistration", "taints") {
		s.taintKeys = append(s.taintKeys, text(taint, "key"))
	}
	slices.Sort(s.taintKeys)
	return s, blocked
}

func sizeOf(api simulate.API, namespace, name string) (size, blocked string) {
	template := api.Get(machineTemplateKind, namespace, name)
	if template == nil {
		return "", machineTemplateKind.Name + " does not exist"
	}
	spec := simulate.AsMap(simulate.At(template.Object, "spec", "template", "spec"))
	return strings.ToLower(fmt.Sprintf("%v-%v-%vx%v", spec["systemType"], spec["processorType"], spec["processors"], spec["memoryGiB"])), ""
}

func kubeletArgument(config any, phase, name string) string {
	for _, argument := range list(config, phase, "nodeRegistration", "kubeletExtraArgs") {
		if text(argument, "name") == name {
			return text(argument, "value")
		}
	}
	return ""
}
