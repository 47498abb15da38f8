package powervs_test

import (
	"testing"

	"k8s.io/utils/ptr"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/story"
)

func refused(s *story.Story) []string {
	s.T.Helper()
	failure := s.Reconcile().Failure
	if failure == nil {
		s.Fatalf("the spec was taken")
	}
	var paths []string
	for _, err := range failure.Errors {
		paths = append(paths, err.Field)
	}
	return paths
}

func TestBadInputIsRefusedByItsPath(t *testing.T) {
	type block = v1alpha1.PowerVS
	inBlock := func(edit func(*block)) func(*story.Story) { return func(s *story.Story) { edit(s.Spec.PowerVS) } }
	label := func(key, value string) func(*story.Story) {
		return func(s *story.Story) { s.Pool("work").Labels = map[string]string{key: value} }
	}
	const hostile = "a\"'\n{{ 1 }}$(reboot)"
	cases := []struct {
		path string
		edit func(*story.Story)
	}{
		{"spec.powervs", func(s *story.Story) { s.Spec.PowerVS = nil }},
		{"spec.providerConfigRef", func(s *story.Story) { s.Spec.ProviderConfigRef = &v1alpha1.ProviderConfigRef{Name: "default"} }},
		{"spec.deletionPolicy", func(s *story.Story) { s.Spec.DeletionPolicy = v1alpha1.DeletionOrphan }},
		{"spec.driftCheckInterval", func(s *story.Story) { s.Spec.DriftCheckInterval = "1h" }},
		{"spec.tags", func(s *story.Story) { s.Spec.Tags = map[string]string{"a": "b"} }},
		{"spec.name", func(s *story.Story) { s.Spec.Name = "other" }},
		{"spec.overrides", func(s *story.Story) { s.Spec.Overrides = map[string]any{"preKubeadmCommands": []any{"id"}} }},
		{"spec.version", func(s *story.Story) { s.Spec.Version = "1.33" }},
		{"spec.version", func(s *story.Story) { s.Spec.Version = "1.28.4" }},
		{"spec.region", func(s *story.Story) { s.Spec.Region = hostile }},
		{"spec.kubeconfigSecretName", func(s *story.Story) { s.Spec.KubeconfigSecretName = "shop-gw2cjoihaswb-ca" }},
		{"spec.pools[0].spot", func(s *story.Story) { s.Pool("work").Spot = true }},
		{"spec.pools[0].diskGB", func(s *story.Story) { s.Pool("work").DiskGB = ptr.To(100) }},
		{"spec.pools[0].zones", func(s *story.Story) { s.Pool("work").Zones = []string{"osa21"} }},
		{"spec.pools[0].powervs.image", func(s *story.Story) { s.Pool("work").PowerVS = &v1alpha1.PowerVSPool{Image: "centos"} }},
		{"spec.pools[0].labels", label("tier", hostile)},
		{"spec.pools[0].labels[kubernetes.io/role]", label("kubernetes.io/role", "worker")},
		{"spec.pools[0].labels[team.k8s.io/x]", label("team.k8s.io/x", "y")},
		{"spec.pools[0].labels[node-role.kubernetes.io/control-plane]", label("node-role.kubernetes.io/control-plane", "")},
		{"input.defaults.labels[kubernetes.io/role]", func(s *story.Story) {
			s.Input = map[string]any{"defaults": map[string]any{"labels": map[string]any{"kubernetes.io/role": "worker"}}}
		}},
		{"spec.powervs.accountId", inBlock(func(b *block) { b.AccountID = hostile })},
		{"spec.powervs.workspaceId", inBlock(func(b *block) { b.WorkspaceID = "my-workspace" })},
		{"spec.powervs.zone", inBlock(func(b *block) { b.Zone = hostile })},
		{"spec.powervs.network", inBlock(func(b *block) { b.Network = "" })},
		{"spec.powervs.image", inBlock(func(b *block) { b.Image = "" })},
		{"spec.powervs.image", inBlock(func(b *block) { b.Image = "centos-1-33-1" })},
		{"spec.powervs.kubeVIPImage", inBlock(func(b *block) { b.KubeVIPImage = hostile })},
		{"spec.powervs.cloudControllerImage", inBlock(func(b *block) { b.CloudControllerImage = hostile })},
		{"spec.powervs.controlPlane.replicas", inBlock(func(b *block) { b.ControlPlane.Replicas = 2 })},
		{"spec.powervs.controlPlane.replicas", inBlock(func(b *block) { b.ControlPlane.Replicas = 7 })},
		{"spec.powervs.controlPlane.size", inBlock(func(b *block) { b.ControlPlane.Size = "large" })},
		{"spec.powervs.endpoint.internalIP", inBlock(func(b *block) { b.Endpoint.InternalIP = "" })},
		{"spec.powervs.endpoint.internalIP", inBlock(func(b *block) { b.Endpoint.InternalIP = "api.example" })},
		{"spec.powervs.endpoint.externalIP", inBlock(func(b *block) { b.Endpoint.ExternalIP = "127.0.0.1" })},
		{"spec.powervs.endpoint.prefixLength", inBlock(func(b *block) { b.Endpoint.PrefixLength = 0 })},
		{"spec.powervs.endpoint.interface", inBlock(func(b *block) { b.Endpoint.Interface = "env2; id" })},
		{"spec.powervs.podCIDR", inBlock(func(b *block) { b.PodCIDR = "192.168.0.0/16" })},
		{"spec.powervs.podCIDR", inBlock(func(b *block) { b.PodCIDR = "10.244.0.1/16" })},
		{"spec.powervs.serviceCIDR", inBlock(func(b *block) { b.ServiceCIDR = "10.244.8.0/24" })},
		{"spec.powervs.credentialsSecret", inBlock(func(b *block) { b.CredentialsSecret = "team-b/ibm-cloud" })},
		{"spec.powervs.credentialsSecret", inBlock(func(b *block) { b.CredentialsSecret = "shop-kubeconfig" })},
		{"spec.powervs.cniConfigMaps[0]", inBlock(func(b *block) { b.CNIConfigMaps = []string{"team-b/calico"} })},
		{"spec.powervs.cniConfigMaps[1]", inBlock(func(b *block) { b.CNIConfigMaps = []string{"calico", "calico"} })},
	}
	for _, c := range cases {
		t.Run(c.path, func(t *testing.T) {
			s := small(t, 1)
			c.edit(s)
			want(s, "the refused fields", refused(s), []string{c.path})
		})
	}
}

func TestASizeHasOneSpelling(t *testing.T) {
	for _, size := range []string{
		"0.5x8", "S922-shared-0.5x8", "s922-shared-0.50x8", "s922-shared-01x8", "s922-shared-0.3x8", "s922-shared-0x8",
		"s922-shared-1x1", "s922-dedicated-1.5x8", "s924-shared-1x8", "s922-shared-1x8\n",
	} {
		s := small(t, 1)
		s.Pool("work").Size = size
		want(s, "the refused fields for "+size, refused(s), []string{"spec.pools[0].size"})
	}
}

func TestTheXRDsDefaultsChangeNothing(t *testing.T) {
	s := small(t, 0)
	s.Converge()
	before, b := s.Last, s.Spec.PowerVS
	s.Spec.DeletionPolicy = v1alpha1.DeletionDelete
	b.PodCIDR, b.ServiceCIDR, b.Endpoint.Interface, b.ControlPlane.Replicas = "10.244.0.0/16", "10.96.0.0/12", "env2", 3
	s.Converge()
	want(s, "what changed", story.Changed(before, s.Last), nil)
}

func TestWhereTheClusterIsCannotChange(t *testing.T) {
	s := small(t, 1)
	s.Converge()
	b := s.Spec.PowerVS
	b.WorkspaceID, b.Zone, b.Network = "99999999-2222-4333-8444-555555555555", "tok04", "other"
	b.Endpoint.InternalIP, b.PodCIDR, b.ServiceCIDR = "192.168.150.126", "10.1.0.0/16", "10.2.0.0/16"
	want(s, "the refused fields", refused(s), []string{
		"spec.powervs.endpoint.internalIP", "spec.powervs.network", "spec.powervs.podCIDR", "spec.powervs.serviceCIDR", "spec.powervs.workspaceId", "spec.powervs.zone",
	})
}
