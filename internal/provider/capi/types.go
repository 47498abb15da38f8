package capi

import (
	"strings"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/provider"
)

// Cluster API's schemas refuse empty objects and lists, so whatever can be empty is left out.

type reference struct {
	APIGroup string `json:"apiGroup,omitempty"`
	Kind     string `json:"kind"`
	Name     string `json:"name"`
}

func referTo(kind provider.Kind, name string) reference {
	group, _, _ := strings.Cut(kind.APIVersion, "/")
	return reference{APIGroup: group, Kind: kind.Name, Name: name}
}

type selector struct {
	MatchLabels map[string]string `json:"matchLabels"`
}

// A templateOf is the template field of a template or a MachineDeployment.
type templateOf[Spec any] struct {
	Metadata metadata `json:"metadata,omitzero"`
	Spec     Spec     `json:"spec"`
}

type metadata struct {
	Labels map[string]string `json:"labels,omitempty"`
}

type clusterSpec struct {
	ClusterNetwork    clusterNetwork `json:"clusterNetwork"`
	ControlPlaneRef   reference      `json:"controlPlaneRef"`
	InfrastructureRef reference      `json:"infrastructureRef"`
}

type clusterNetwork struct {
	Pods     ranges `json:"pods"`
	Services ranges `json:"services"`
}

type ranges struct {
	CIDRBlocks []string `json:"cidrBlocks"`
}

type controlPlaneSpec struct {
	Replicas          int                     `json:"replicas"`
	Version           string                  `json:"version"`
	MachineTemplate   templateOf[machineSpec] `json:"machineTemplate"`
	KubeadmConfigSpec kubeadmConfig           `json:"kubeadmConfigSpec"`
}

type machineSpec struct {
	ClusterName       string    `json:"clusterName,omitempty"`
	Version           string    `json:"version,omitempty"`
	Bootstrap         bootstrap `json:"bootstrap,omitzero"`
	InfrastructureRef reference `json:"infrastructureRef"`
}

type bootstrap struct {
	ConfigRef reference `json:"configRef"`
}

type deploymentSpec struct {
	ClusterName string                  `json:"clusterName"`
	Replicas    *int                    `json:"replicas,omitempty"`
	Selector    selector                `json:"selector"`
	Template    templateOf[machineSpec] `json:"template"`
	Rollout     struct {
		Strategy struct {
			Type          string `json:"type"`
			RollingUpdate struct {
				MaxSurge       int `json:"maxSurge"`
				MaxUnavailable int `json:"maxUnavailable"`
			} `json:"rollingUpdate"`
		} `json:"strategy"`
	} `json:"rollout"`
	Remediation struct {
		MaxInFlight int `json:"maxInFlight"`
	} `json:"remediation"`
}

type healthCheckSpec struct {
	ClusterName string   `json:"clusterName"`
	Selector    selector `json:"selector"`
	Checks      struct {
		NodeStartupTimeoutSeconds int                  `json:"nodeStartupTimeoutSeconds"`
		UnhealthyNodeConditions   []unhealthyCondition `json:"unhealthyNodeConditions"`
	} `json:"checks"`
	Remediation struct {
		TriggerIf struct {
			UnhealthyLessThanOrEqualTo int `json:"unhealthyLessThanOrEqualTo"`
		} `json:"triggerIf"`
	} `json:"remediation"`
}

type unhealthyCondition struct {
	Type           string `json:"type"`
	Status         string `json:"status"`
	TimeoutSeconds int    `json:"timeoutSeconds"`
}

type resourceSetSpec struct {
	ClusterSelector selector    `json:"clusterSelector"`
	Resources       []reference `json:"resources"`
	Strategy        string      `json:"strategy"`
}

type kubeadmConfig struct {
	ClusterConfiguration *clusterConfiguration `json:"clusterConfiguration,omitempty"`
	InitConfiguration    *nodeConfiguration    `json:"initConfiguration,omitempty"`
	JoinConfiguration    nodeConfiguration     `json:"joinConfiguration"`
	Files                []File                `json:"files,omitempty"`
	PreKubeadmCommands   []string              `json:"preKubeadmCommands"`
}

type clusterConfiguration struct {
	ControlPlaneEndpoint string `json:"controlPlaneEndpoint"`
	APIServer            struct {
		CertSANs []string `json:"certSANs"`
	} `json:"apiServer,omitzero"`
	ControllerManager struct {
		ExtraArgs []argument `json:"extraArgs"`
	} `json:"controllerManager"`
}

type nodeConfiguration struct {
	Discovery struct {
		BootstrapToken struct {
			APIServerEndpoint string `json:"apiServerEndpoint"`
		} `json:"bootstrapToken"`
	} `json:"discovery,omitzero"`
	NodeRegistration nodeRegistration `json:"nodeRegistration"`
}

type nodeRegistration struct {
	Name             string           `json:"name"`
	CRISocket        string           `json:"criSocket"`
	KubeletExtraArgs []argument       `json:"kubeletExtraArgs"`
	Taints           []v1alpha1.Taint `json:"taints,omitempty"`
}

type argument struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A File is written by cloud-init, which first expands its content as a Jinja template.
type File struct {
	Path        string `json:"path"`
	Permissions string `json:"permissions"`
	Content     string `json:"content"`
}

// machinesStatus is what a MachineDeployment and a KubeadmControlPlane both report.
type machinesStatus struct {
	ObservedGeneration int `json:"observedGeneration"`
	Replicas           int `json:"replicas"`
	ReadyReplicas      int `json:"readyReplicas"`
	AvailableReplicas  int `json:"availableReplicas"`
	UpToDateReplicas   int `json:"upToDateReplicas"`
	// Version is the lowest. Only a control plane has it.
	Version  string `json:"version"`
	Versions []struct {
		Version string `json:"version"`
	} `json:"versions"`
}
