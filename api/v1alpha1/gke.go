package v1alpha1

// GKE holds the settings of a GKE cluster.
type GKE struct {
	// Project is the id of the Google Cloud project. Immutable.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=100
	Project string `json:"project"`

	// Network is the name or the path of an existing VPC network. Defaults to the one named default. Set at creation.
	// +kubebuilder:validation:MaxLength=256
	Network string `json:"network,omitempty"`

	// Subnetwork is the name or the path of an existing subnetwork. Without it, GKE chooses. Set at creation.
	// +kubebuilder:validation:MaxLength=256
	Subnetwork string `json:"subnetwork,omitempty"`

	// ReleaseChannel that the cluster follows; UNSPECIFIED is none. Without the field, it stays in the one that it is in.
	// +kubebuilder:validation:Enum=RAPID;REGULAR;STABLE;EXTENDED;UNSPECIFIED
	ReleaseChannel string `json:"releaseChannel,omitempty"`
}

// GKEPool holds the settings of a GKE node pool.
type GKEPool struct {
	// ServiceAccount is the email address of the nodes' service account. Defaults to that of Compute Engine.
	// +kubebuilder:validation:MaxLength=254
	ServiceAccount string `json:"serviceAccount,omitempty"`

	// OAuthScopes of the nodes, as full URLs. Defaults to GKE's.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=128
	OAuthScopes []string `json:"oauthScopes,omitempty"`
}
