// Package clouds lists the simulated providers.
package clouds

import (
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/simulate/aks"
	"xcluster.dev/function-xcluster/internal/simulate/civo"
)

// New returns an empty cloud for a value of spec.provider, or nil if there is no such provider.
func New(provider string) simulate.Cloud {
	switch provider {
	case "civo":
		return civo.New()
	case "aks":
		return aks.New()
	}
	return nil
}
