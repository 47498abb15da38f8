package opentofu

import "xcluster.dev/function-xcluster/api/v1alpha1"

// These types are the contract with a module, as docs/providers/opentofu.md states it. A released field keeps its name and meaning.

const (
	clusterVariable  = "cluster"
	poolsVariable    = "pools"
	kubeconfigOutput = "kubeconfig"
)

type clusterInput struct {
	Name    string            `json:"name"`
	Version string            `json:"version"`
	Tags    map[string]string `json:"tags,omitempty"`
}

type poolInput struct {
	Name string `json:"name"`
	Size string `json:"size"`
	// Count is nil while an autoscaler owns it.
	Count       *int              `json:"count,omitempty"`
	Autoscaling *autoscalingInput `json:"autoscaling,omitempty"`
	Version     string            `json:"version"`
	Spot        bool              `json:"spot,omitempty"`
	DiskGB      int               `json:"disk_gb,omitempty"`
	Zones       []string          `json:"zones,omitempty"`
	Labels      map[string]string `json:"labels"`
	Taints      []v1alpha1.Taint  `json:"taints,omitempty"`
}

type autoscalingInput struct {
	Min     int `json:"min"`
	Max     int `json:"max"`
	Initial int `json:"initial"`
}

type outputs struct {
	KubernetesVersion string `json:"kubernetes_version"`
	// Pools is nil while the module has reported none.
	Pools map[string]poolOutput `json:"pools"`
}

type poolOutput struct {
	Nodes   *int   `json:"nodes"`
	Size    string `json:"size"`
	Version string `json:"version"`
}
