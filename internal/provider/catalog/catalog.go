// Package catalog lists the providers.
package catalog

import (
	"xcluster.dev/function-xcluster/internal/civoapi"
	"xcluster.dev/function-xcluster/internal/provider"
	"xcluster.dev/function-xcluster/internal/provider/aks"
	"xcluster.dev/function-xcluster/internal/provider/civo"
	"xcluster.dev/function-xcluster/internal/provider/civocontrib"
	"xcluster.dev/function-xcluster/internal/provider/eks"
	"xcluster.dev/function-xcluster/internal/provider/gke"
	"xcluster.dev/function-xcluster/internal/provider/opentofu"
	"xcluster.dev/function-xcluster/internal/provider/powervs"
	"xcluster.dev/function-xcluster/internal/provider/proxmox"
)

// Providers returns every provider, in the order of the docs. None of them reaches a network.
func Providers() []provider.Provider { return WithCivoAPI(nil) }

// WithCivoAPI returns them with a client for Civo's API.
func WithCivoAPI(api *civoapi.Client) []provider.Provider {
	return []provider.Provider{
		civo.Provider{API: api},
		civocontrib.Provider{API: api},
		aks.Provider{},
		eks.Provider{},
		gke.Provider{},
		powervs.New(),
		proxmox.Provider{},
		opentofu.Provider{},
	}
}
