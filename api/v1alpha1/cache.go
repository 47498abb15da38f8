package v1alpha1

// A Cache is an ElastiCache replication group for Redis OSS, with cluster mode off. Its name is its identity.
//
// +kubebuilder:validation:XValidation:rule="(has(self.driver) ? self.driver : 'upjet') == (has(oldSelf.driver) ? oldSelf.driver : 'upjet')",message="is immutable",fieldPath=".driver"
type Cache struct {
	// Name of the cache: a DNS label.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Driver is the provider that manages it: provider-upjet-aws, or the classic provider-aws, which is cluster scoped only. Immutable.
	// +kubebuilder:validation:Enum=upjet;classic
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:default=upjet
	Driver string `json:"driver,omitempty"`

	// NodeType of each node, such as cache.t4g.small.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	NodeType string `json:"nodeType"`

	// EngineVersion of Redis, in quotes, such as "7.1", "6.2" or "5.0.6". It cannot go down.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=16
	EngineVersion string `json:"engineVersion"`

	// Replicas beside the primary node. With one or more, failover is automatic. Defaults to 1.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=5
	Replicas *int `json:"replicas,omitempty"`

	// SubnetIDs of the nodes. Defaults to those that the cluster has when the cache is created. More can be added later.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=32
	SubnetIDs []string `json:"subnetIds,omitempty"`

	// SecurityGroupIDs of the nodes. They must let the cluster's nodes reach port 6379. AWS's default is the VPC's default group.
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MaxLength=32
	SecurityGroupIDs []string `json:"securityGroupIds,omitempty"`

	// MaintenanceWindow is AWS's weekly one, in UTC, such as tue:02:00-tue:03:00. Without it AWS chooses one, or keeps the last.
	// +kubebuilder:validation:MaxLength=32
	MaintenanceWindow string `json:"maintenanceWindow,omitempty"`

	// SnapshotRetentionDays is how long daily snapshots are kept. The default, 0, takes none.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=35
	SnapshotRetentionDays int `json:"snapshotRetentionDays,omitempty"`

	// ParameterGroupName names an existing parameter group. Defaults to AWS's own for the engine version.
	// +kubebuilder:validation:MaxLength=255
	ParameterGroupName string `json:"parameterGroupName,omitempty"`

	// AtRestEncryption is on unless this is false. Set at creation.
	AtRestEncryption *bool `json:"atRestEncryption,omitempty"`

	// TransitEncryption is on unless this is false, so clients must use TLS. Set at creation.
	TransitEncryption *bool `json:"transitEncryption,omitempty"`

	// SecretName names the Secret that gets the keys endpoint, readerEndpoint, port and tls.
	// Defaults to <name of the claim or XCluster>-cache-<name>.
	// +kubebuilder:validation:MaxLength=253
	SecretName string `json:"secretName,omitempty"`
}

// Values of Cache.Driver.
const (
	DriverUpjet   = "upjet"
	DriverClassic = "classic"
)
