package v1alpha1

// Settings holds the providers' own blocks. Only the block of spec.provider may be set.
type Settings struct {
	// AKS holds the settings of the provider aks.
	AKS *AKS `json:"aks,omitempty"`

	// Civo holds the settings of the providers civo and civo-contrib.
	Civo *Civo `json:"civo,omitempty"`

	// EKS holds the settings of the provider eks.
	EKS *EKS `json:"eks,omitempty"`

	// GKE holds the settings of the provider gke.
	GKE *GKE `json:"gke,omitempty"`

	// PowerVS holds the settings of the provider powervs.
	PowerVS *PowerVS `json:"powervs,omitempty"`

	// Proxmox holds the settings of the provider proxmox, for all pools.
	Proxmox *Proxmox `json:"proxmox,omitempty"`

	// OpenTofu holds the settings of the provider opentofu.
	OpenTofu *OpenTofu `json:"opentofu,omitempty"`
}

// PoolSettings holds the providers' own blocks of a pool.
type PoolSettings struct {
	// AKS holds the pool's settings on the provider aks.
	AKS *AKSPool `json:"aks,omitempty"`

	// EKS holds the pool's settings on the provider eks.
	EKS *EKSPool `json:"eks,omitempty"`

	// GKE holds the pool's settings on the provider gke.
	GKE *GKEPool `json:"gke,omitempty"`

	// PowerVS holds the pool's settings on the provider powervs.
	PowerVS *PowerVSPool `json:"powervs,omitempty"`

	// Proxmox replaces single fields of spec.proxmox for this pool.
	Proxmox *Proxmox `json:"proxmox,omitempty"`
}
