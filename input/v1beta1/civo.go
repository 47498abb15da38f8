package v1beta1

// Civo holds the platform's settings for the providers civo and civo-contrib.
type Civo struct {
	// APIURL is where the tokens in the step's credentials civo are sent. Defaults to https://api.civo.com.
	APIURL string `json:"apiURL,omitempty"`

	// ContribSchema is the release of crossplane-contrib's provider-civo that is installed. No manifest is valid
	// for both. Without it, Crossplane is asked for the installed schema, and where it does not answer main is assumed.
	// +kubebuilder:validation:Enum=main;v0.1
	ContribSchema string `json:"contribSchema,omitempty"`
}

// Values of Civo.ContribSchema.
const (
	ContribMain = "main"
	ContribV01  = "v0.1"
)
