package powervs

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/cluster"
	"xcluster.dev/function-xcluster/internal/provider"
)

// versionPlaceholder is required since the kubelet is in the image: with a fixed name, an upgrade would boot the old one again.
const versionPlaceholder = "{version}"

var (
	blockPath = cluster.SpecPath.Child("powervs")

	accountForm        = provider.NewForm(`[0-9a-f]{32}`, "an IBM Cloud account's id: 32 hexadecimal digits")
	workspaceForm      = provider.NewForm(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`, "the workspace's GUID, in lower case")
	placeForm          = provider.NewForm(`[a-z][-a-z0-9]*`, "a PowerVS region or zone, such as osa or osa21")
	interfaceForm      = provider.NewForm(`[A-Za-z0-9][-\w.]*`, "a network interface's name, such as env2")
	containerImageForm = provider.NewForm(`[a-z0-9][-\w.:/@]*`, "a container image's reference")
)

// Prepare implements provider.Provider.
func (p Provider) Prepare(c *cluster.Cluster) field.ErrorList {
	errs := append(p.Driver.Prepare(c), placeForm.Check(cluster.SpecPath.Child("region"), c.Spec.Region)...)
	var defaults v1alpha1.PowerVSPool
	if settings := c.Spec.PowerVS; settings == nil {
		errs = append(errs, field.Required(blockPath, "the provider powervs needs it"))
	} else {
		setDefaults(settings)
		defaults = settings.PowerVSPool
		errs = slices.Concat(errs, checkSettings(settings), checkAddresses(settings), checkReferences(c))
	}
	for i := range c.Spec.Pools {
		pool, path := &c.Spec.Pools[i], cluster.PoolsPath.Index(i)
		own := ptr.Deref(pool.PowerVS, v1alpha1.PowerVSPool{})
		errs = slices.Concat(errs, checkSize(path.Child("size"), pool.Size), checkImage(path.Child("powervs", "image"), own.Image))
		pool.PowerVS = &v1alpha1.PowerVSPool{Image: cmp.Or(own.Image, defaults.Image), SSHKey: cmp.Or(own.SSHKey, defaults.SSHKey)}
	}
	return errs
}

func setDefaults(s *v1alpha1.PowerVS) {
	s.ControlPlane.Replicas = cmp.Or(s.ControlPlane.Replicas, 3)
	s.ControlPlane.Size = cmp.Or(s.ControlPlane.Size, "s922-shared-0.5x8")
	s.Endpoint.Interface = cmp.Or(s.Endpoint.Interface, "env2")
	s.PodCIDR, s.ServiceCIDR = cmp.Or(s.PodCIDR, "10.244.0.0/16"), cmp.Or(s.ServiceCIDR, "10.96.0.0/12")
}

func checkSettings(s *v1alpha1.PowerVS) field.ErrorList {
	errs := slices.Concat(
		accountForm.Check(blockPath.Child("accountId"), s.AccountID),
		workspaceForm.Check(blockPath.Child("workspaceId"), s.WorkspaceID),
		placeForm.Check(blockPath.Child("zone"), s.Zone),
		interfaceForm.Check(blockPath.Child("endpoint", "interface"), s.Endpoint.Interface),
		containerImageForm.Check(blockPath.Child("cloudControllerImage"), s.CloudControllerImage),
		containerImageForm.Check(blockPath.Child("kubeVIPImage"), s.KubeVIPImage),
		checkImage(blockPath.Child("image"), s.Image),
		checkSize(blockPath.Child("controlPlane", "size"), s.ControlPlane.Size),
	)
	for name, missing := range map[string]bool{
		"accountId": s.AccountID == "", "workspaceId": s.WorkspaceID == "", "zone": s.Zone == "", "network": s.Network == "",
		"image": s.Image == "", "credentialsSecret": s.CredentialsSecret == "",
		"endpoint.internalIP": s.Endpoint.InternalIP == "", "endpoint.prefixLength": s.Endpoint.PrefixLength == 0,
	} {
		if missing {
			errs = append(errs, field.Required(blockPath.Child(name), "the provider powervs needs it"))
		}
	}
	if s.ControlPlane.Replicas%2 == 0 {
		errs = append(errs, field.Invalid(blockPath.Child("controlPlane", "replicas"), s.ControlPlane.Replicas, "must be 1, 3 or 5"))
	}
	return errs
}

func checkSize(path *field.Path, text string) field.ErrorList {
	if _, err := parseSize(text); err != nil {
		return field.ErrorList{field.Invalid(path, text, err.Error())}
	}
	return nil
}

func checkImage(path *field.Path, name string) field.ErrorList {
	if name == "" || strings.Contains(name, versionPlaceholder) {
		return nil
	}
	return field.ErrorList{field.Invalid(path, name, "must contain "+versionPlaceholder+", which stands for the Kubernetes version that the image holds, such as 1-33-1")}
}

// checkAddresses also refuses overlaps, which give a cluster that comes up and cannot be mended.
func checkAddresses(s *v1alpha1.PowerVS) field.ErrorList {
	var errs field.ErrorList
	for name, text := range map[string]string{"internalIP": s.Endpoint.InternalIP, "externalIP": s.Endpoint.ExternalIP} {
		if address, _ := netip.ParseAddr(text); text != "" && (!address.Is4() || !address.IsGlobalUnicast()) {
			errs = append(errs, field.Invalid(blockPath.Child("endpoint", name), text, "must be an IPv4 address, and not a loopback, link-local or multicast one"))
		}
	}
	var taken []netip.Prefix
	if address, err := netip.ParseAddr(s.Endpoint.InternalIP); err == nil && s.Endpoint.PrefixLength > 0 {
		taken = append(taken, netip.PrefixFrom(address, s.Endpoint.PrefixLength).Masked())
	}
	for _, r := range []struct{ name, text string }{{"podCIDR", s.PodCIDR}, {"serviceCIDR", s.ServiceCIDR}} {
		prefix, _ := netip.ParsePrefix(r.text)
		if !prefix.Addr().Is4() || prefix != prefix.Masked() {
			errs = append(errs, field.Invalid(blockPath.Child(r.name), r.text, "must be an IPv4 range, such as 10.244.0.0/16"))
		} else if i := slices.IndexFunc(taken, prefix.Overlaps); i >= 0 {
			errs = append(errs, field.Invalid(blockPath.Child(r.name), r.text, "must not overlap "+taken[i].String()+": nodes, pods and services each need a range of their own"))
		}
		taken = append(taken, prefix)
	}
	return errs
}

// checkReferences allows plain names only, which Cluster API looks up in the cluster's own namespace.
func checkReferences(c *cluster.Cluster) field.ErrorList {
	var errs field.ErrorList
	s, path := c.Spec.PowerVS, blockPath.Child("credentialsSecret")
	if name := s.CredentialsSecret; name == c.KubeconfigSecretName() {
		errs = append(errs, field.Invalid(path, name, "must not be the Secret that the kubeconfig is written to"))
	} else {
		errs = append(errs, cluster.Invalid(path, name, validation.IsDNS1123Subdomain(name))...)
	}
	for i, name := range s.CNIConfigMaps {
		path := blockPath.Child("cniConfigMaps").Index(i)
		errs = append(errs, cluster.Invalid(path, name, validation.IsDNS1123Subdomain(name))...)
		if slices.Contains(s.CNIConfigMaps[:i], name) {
			errs = append(errs, field.Duplicate(path, name))
		}
	}
	return errs
}
