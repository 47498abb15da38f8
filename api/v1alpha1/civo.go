package v1alpha1

// Civo holds the settings of a Civo cluster.
type Civo struct {
	// Applications to install from the marketplace, as name or name:plan. A leading - leaves a default one out. Set at creation.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=128
	Applications []string `json:"applications,omitempty"`

	// CNI is the network plugin. Civo's default is flannel. Set at creation.
	// +kubebuilder:validation:Enum=flannel;cilium
	CNI string `json:"cni,omitempty"`

	// NetworkID names an existing network. Without it, a network is composed. Set at creation.
	// +kubebuilder:validation:MaxLength=64
	NetworkID string `json:"networkId,omitempty"`

	// FirewallID names an existing firewall in that network. Without it, a firewall is composed. Set at creation.
	// +kubebuilder:validation:MaxLength=64
	FirewallID string `json:"firewallId,omitempty"`

	// AllowedCIDRs may reach the Kubernetes API through the composed firewall. Defaults to 0.0.0.0/0.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=43
	AllowedCIDRs []string `json:"allowedCIDRs,omitempty"`

	// PublicPorts are TCP ports of the nodes that the composed firewall opens to everyone, such as 80 and 443.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:Minimum=1
	// +kubebuilder:validation:items:Maximum=65535
	PublicPorts []int `json:"publicPorts,omitempty"`
}
