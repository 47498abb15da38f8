package v1alpha1

// Proxmox says how VMs are made. A pool's own block replaces single fields of the cluster's.
type Proxmox struct {
	// Hosts are the Proxmox nodes that new VMs are spread over. A VM stays where it is when they change.
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=63
	Hosts []string `json:"hosts,omitempty"`

	// TemplateID is the template that VMs are cloned from. It needs cloud-init and the QEMU guest agent.
	// A claim or a namespaced XCluster needs the function input's permission for it.
	// +kubebuilder:validation:Minimum=100
	// +kubebuilder:validation:Maximum=999999999
	TemplateID int `json:"templateId,omitempty"`

	// TemplateHost is the Proxmox node that has the template.
	// +kubebuilder:validation:MaxLength=63
	TemplateHost string `json:"templateHost,omitempty"`

	// Snippet names the cloud-init vendor data that joins a VM to the cluster, as <datastore>:snippets/<file>. You place it beforehand.
	// A claim or a namespaced XCluster needs the function input's permission for it.
	// +kubebuilder:validation:MaxLength=255
	Snippet string `json:"snippet,omitempty"`

	// Datastore holds the VMs' disks. Defaults to local-lvm.
	// +kubebuilder:validation:MaxLength=63
	Datastore string `json:"datastore,omitempty"`

	// DiskInterface is where the template has the disk that diskGB grows. Defaults to scsi0.
	// +kubebuilder:validation:MaxLength=8
	DiskInterface string `json:"diskInterface,omitempty"`

	// Bridge of the VMs' network, which must have DHCP. Defaults to vmbr0.
	// +kubebuilder:validation:MaxLength=15
	Bridge string `json:"bridge,omitempty"`

	// VLAN tags the VMs' traffic.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=4094
	VLAN int `json:"vlan,omitempty"`

	// CPUType is the emulated processor. Defaults to x86-64-v2-AES.
	// +kubebuilder:validation:MaxLength=63
	CPUType string `json:"cpuType,omitempty"`
}
