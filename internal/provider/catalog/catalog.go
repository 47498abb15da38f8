// Package catalog lists the providers.
package catalog

import (
	"xcluster.dev/function-xcluster/internal/provider"
	"xcluster.dev/function-xcluster/internal/provider/aks"
	"xcluster.dev/function-xcluster/internal/provider/civo"
	"xcluster.dev/function-xcluster/internal/provider/eks"
	"xcluster.dev/function-xcluster/internal/provider/gke"
	"xcluster.dev/function-xcluster/internal/provider/powervs"
	"xcluster.dev/function-xcluster/internal/provider/proxmox"
)

// Providers returns every provider, in the order of the docs.
func Providers() []provider.Provider {
	return []provider.Provider{
		civo.Provider{},
		aks.Provider{},
		eks.Provider{},
		gke.Provider{},
		powervs.New(),
		proxmox.Provider{},
	}
}
