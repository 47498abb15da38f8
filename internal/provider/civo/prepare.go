package civo

import (
	"net/netip"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/cluster"
	"xcluster.dev/function-xcluster/internal/provider"
)

var (
	settingsPath = cluster.SpecPath.Child("civo")

	// The applications travel as one string with commas.
	applicationForm = provider.NewForm(`-?[A-Za-z0-9][-_.A-Za-z0-9 ]*(:[^,:\n]+)?`, "one application, as name or name:plan")
	idForm          = provider.NewForm(`[-A-Za-z0-9]+`, "a Civo id")
)

// Prepare implements provider.Provider.
func (Provider) Prepare(c *cluster.Cluster) field.ErrorList {
	errs := append(PrepareShared(c), checkAdoption(c)...)
	if settings := c.Spec.Civo; settings != nil {
		errs = append(errs, prepareNetworking(settings)...)
	}
	for i := range c.Spec.Pools {
		for j, taint := range c.Spec.Pools[i].Taints {
			if taint.Value == "" {
				errs = append(errs, field.Required(cluster.PoolsPath.Index(i).Child("taints").Index(j).Child("value"), "the provider civo needs a value for every taint"))
			}
		}
	}
	for key, value := range c.Spec.Tags {
		if strings.ContainsFunc(key+value, unicode.IsSpace) {
			errs = append(errs, field.Invalid(cluster.SpecPath.Child("tags").Key(key), value, "Civo separates tags by spaces, so a tag cannot hold one"))
		}
	}
	return errs
}

// PrepareShared checks and normalises what holds on Civo whichever provider drives it.
func PrepareShared(c *cluster.Cluster) field.ErrorList {
	errs := checkAPIURL(c.Input.Civo.APIURL)
	if settings := c.Spec.Civo; settings != nil {
		for i, application := range settings.Applications {
			path := settingsPath.Child("applications").Index(i)
			if errs = append(errs, applicationForm.Check(path, application)...); application == "" {
				errs = append(errs, field.Required(path, "must not be empty"))
			}
		}
		settings.Applications = cluster.Set(settings.Applications)
	}
	for i := range c.Spec.Pools {
		for key := range c.Spec.Pools[i].Labels {
			// Civo's own labels are hidden on read, so one of ours would look missing for ever.
			if strings.HasPrefix(key, "kubernetes.civo.com/") {
				errs = append(errs, field.Forbidden(cluster.PoolsPath.Index(i).Child("labels").Key(key), "Civo reserves the prefix kubernetes.civo.com"))
			}
		}
	}
	return errs
}

func prepareNetworking(settings *v1alpha1.Civo) field.ErrorList {
	errs := slices.Concat(idForm.Check(settingsPath.Child("networkId"), settings.NetworkID), idForm.Check(settingsPath.Child("firewallId"), settings.FirewallID))
	for i, text := range settings.AllowedCIDRs {
		if prefix, err := netip.ParsePrefix(text); err != nil || prefix != prefix.Masked() {
			errs = append(errs, field.Invalid(settingsPath.Child("allowedCIDRs").Index(i), text, "must be a network range, such as 203.0.113.0/24"))
		}
	}
	settings.AllowedCIDRs, settings.PublicPorts = cluster.Set(settings.AllowedCIDRs), cluster.Set(settings.PublicPorts)
	if slices.Contains(settings.PublicPorts, apiPort) {
		errs = append(errs, field.Invalid(settingsPath.Child("publicPorts"), apiPort, "is the Kubernetes API, which allowedCIDRs opens"))
	}
	if settings.FirewallID == "" {
		return errs
	}
	if settings.NetworkID == "" {
		errs = append(errs, field.Required(settingsPath.Child("networkId"), "a firewall belongs to a network, so an existing firewall needs its network named too"))
	}
	for name, set := range map[string]bool{"allowedCIDRs": settings.AllowedCIDRs != nil, "publicPorts": settings.PublicPorts != nil} {
		if set {
			errs = append(errs, field.Forbidden(settingsPath.Child(name), "the existing firewall in firewallId is left as it is"))
		}
	}
	return errs
}

func checkAdoption(c *cluster.Cluster) field.ErrorList {
	if c.Spec.Adopt == nil {
		return nil
	}
	errs := idForm.Check(cluster.SpecPath.Child("adopt", "id"), c.Spec.Adopt.ID)
	if c.Spec.Civo == nil || c.Spec.Civo.FirewallID == "" {
		return append(errs, field.Required(settingsPath.Child("firewallId"), "an adopted cluster keeps its firewall and its network, so name both"))
	}
	if len(c.Spec.Civo.Applications) > 0 {
		errs = append(errs, field.Forbidden(settingsPath.Child("applications"), "they are installed at creation only, and the provider refuses every update while they differ"))
	}
	return errs
}
