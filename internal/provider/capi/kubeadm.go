package capi

import (
	"maps"
	"slices"
	"strings"

	"xcluster.dev/function-xcluster/internal/provider"
	"xcluster.dev/function-xcluster/internal/record"
)

// Any change to what this file renders rolls the nodes of every existing cluster. A golden test freezes it.

// cloud-init fills this in with the machine's name, by which a cloud controller manager finds a node's machine.
const hostname = "{{ v1.local_hostname }}"

// Without it no node gets a provider id, and the control plane never starts its second node.
var externalCloudProvider = argument{Name: "cloud-provider", Value: "external"}

func hostnameCommands() []string {
	return []string{
		"hostnamectl set-hostname '" + hostname + "'",
		"echo '127.0.0.1 " + hostname + "' >>/etc/hosts",
	}
}

func registration() nodeRegistration {
	return nodeRegistration{Name: hostname, CRISocket: "unix:///var/run/containerd/containerd.sock", KubeletExtraArgs: []argument{externalCloudProvider}}
}

func joining(b *Blueprint) nodeConfiguration {
	join := nodeConfiguration{NodeRegistration: registration()}
	join.Discovery.BootstrapToken.APIServerEndpoint = b.JoinEndpoint
	return join
}

func controlPlaneConfig(b *Blueprint) kubeadmConfig {
	shared := &clusterConfiguration{ControlPlaneEndpoint: b.JoinEndpoint}
	shared.APIServer.CertSANs = b.CertSANs
	shared.ControllerManager.ExtraArgs = []argument{externalCloudProvider}
	return kubeadmConfig{
		ClusterConfiguration: shared,
		InitConfiguration:    &nodeConfiguration{NodeRegistration: registration()},
		JoinConfiguration:    joining(b),
		Files:                b.Files,
		PreKubeadmCommands:   append(hostnameCommands(), b.Commands...),
	}
}

// workerConfig has the labels that no kubelet may set in its metadata, so that its name follows every label.
func workerConfig(b *Blueprint, g *record.Pool) templateOf[kubeadmConfig] {
	config := templateOf[kubeadmConfig]{Spec: kubeadmConfig{JoinConfiguration: joining(b), PreKubeadmCommands: hostnameCommands()}}
	labels := provider.NodeLabels(g)
	for key, value := range labels {
		if !syncedFromMachine(key) {
			continue
		}
		if config.Metadata.Labels == nil {
			config.Metadata.Labels = map[string]string{}
		}
		config.Metadata.Labels[key] = value
		delete(labels, key)
	}
	node := &config.Spec.JoinConfiguration.NodeRegistration
	node.KubeletExtraArgs = append(node.KubeletExtraArgs, argument{Name: "node-labels", Value: joinLabels(labels)})
	node.Taints = g.Spec.Taints
	return config
}

func joinLabels(labels map[string]string) string {
	pairs := slices.Sorted(maps.Keys(labels))
	for i, key := range pairs {
		pairs[i] = key + "=" + labels[key]
	}
	return strings.Join(pairs, ",")
}
