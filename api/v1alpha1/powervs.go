package v1alpha1

// PowerVS holds the settings of a cluster that Cluster API builds in an existing IBM PowerVS workspace.
type PowerVS struct {
	// AccountID is the id of the IBM Cloud account.
	// +kubebuilder:validation:MaxLength=64
	AccountID string `json:"accountId"`

	// WorkspaceID is the GUID of the workspace. Immutable.
	// +kubebuilder:validation:MaxLength=36
	WorkspaceID string `json:"workspaceId"`

	// Zone of the workspace, such as osa21. Immutable.
	// +kubebuilder:validation:MaxLength=32
	Zone string `json:"zone"`

	// Network names the workspace's network that the nodes attach to. Immutable.
	// +kubebuilder:validation:MaxLength=128
	Network string `json:"network"`

	// Endpoint is the API server's virtual IP address: a port reserved in that network. Immutable.
	Endpoint PowerVSEndpoint `json:"endpoint"`

	PowerVSPool `json:",inline"`

	// ControlPlane says how many control plane nodes there are, and how large.
	// +optional
	ControlPlane PowerVSControlPlane `json:"controlPlane,omitzero"`

	// CredentialsSecret names the Secret with the cloud controller manager's API key, in the claim's or XCluster's namespace.
	// +kubebuilder:validation:MaxLength=253
	CredentialsSecret string `json:"credentialsSecret"`

	// CNIConfigMaps name ConfigMaps in that namespace with the network plugin's manifests, which are applied in this order.
	// Without them, install one by other means: no node is ready before that.
	// +kubebuilder:validation:MaxItems=8
	// +kubebuilder:validation:items:MaxLength=253
	CNIConfigMaps []string `json:"cniConfigMaps,omitempty"`

	// PodCIDR is the range of the pods' addresses. Immutable.
	// +kubebuilder:validation:MaxLength=18
	// +kubebuilder:default="10.244.0.0/16"
	PodCIDR string `json:"podCIDR,omitempty"`

	// ServiceCIDR is the range of the services' addresses. Immutable.
	// +kubebuilder:validation:MaxLength=18
	// +kubebuilder:default="10.96.0.0/12"
	ServiceCIDR string `json:"serviceCIDR,omitempty"`

	// CloudControllerImage replaces the cloud controller manager's container image.
	// +kubebuilder:validation:MaxLength=256
	CloudControllerImage string `json:"cloudControllerImage,omitempty"`

	// KubeVIPImage replaces kube-vip's container image.
	// +kubebuilder:validation:MaxLength=256
	KubeVIPImage string `json:"kubeVIPImage,omitempty"`
}

// PowerVSEndpoint is the address that kube-vip moves among the control plane nodes.
type PowerVSEndpoint struct {
	// InternalIP is the port's address in the network. The nodes use it.
	// +kubebuilder:validation:MaxLength=15
	InternalIP string `json:"internalIP"`

	// ExternalIP is the port's public address. Cluster API and the kubeconfig use it. Defaults to internalIP.
	// +kubebuilder:validation:MaxLength=15
	ExternalIP string `json:"externalIP,omitempty"`

	// PrefixLength is that of the network, such as 29.
	// +kubebuilder:validation:Minimum=8
	// +kubebuilder:validation:Maximum=30
	PrefixLength int `json:"prefixLength"`

	// Interface is the nodes' interface in that network.
	// +kubebuilder:validation:MaxLength=15
	// +kubebuilder:default=env2
	Interface string `json:"interface,omitempty"`
}

// PowerVSControlPlane describes the control plane's nodes.
type PowerVSControlPlane struct {
	// Replicas is 1, 3 or 5. Defaults to 3.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=5
	// +kubebuilder:validation:XValidation:rule="self % 2 == 1",message="must be 1, 3 or 5"
	Replicas int `json:"replicas,omitempty"`

	// Size of each node, spelled like a pool's. Defaults to s922-shared-0.5x8.
	// +kubebuilder:validation:MaxLength=64
	Size string `json:"size,omitempty"`
}

// PowerVSPool holds what a PowerVS node boots with.
type PowerVSPool struct {
	// Image names a boot image in the workspace. It must contain {version}, which stands for the node's
	// Kubernetes version with dashes: centos-{version} is centos-1-33-1 for 1.33.1.
	// The cluster needs one. It is the control plane's and, like sshKey, each pool's default.
	// +kubebuilder:validation:MaxLength=128
	Image string `json:"image,omitempty"`

	// SSHKey names a key in the workspace that may log in to the nodes.
	// +kubebuilder:validation:MaxLength=128
	SSHKey string `json:"sshKey,omitempty"`
}
