package v1alpha1

// OpenTofu holds the settings of a cluster that an OpenTofu module makes.
type OpenTofu struct {
	// Module is a key of the function input's catalogue. Set at creation.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Module string `json:"module"`

	// Variables of the module. The catalogue declares those that may be set. They are not secret.
	// +kubebuilder:validation:MaxProperties=32
	Variables map[string]string `json:"variables,omitempty"`
}
