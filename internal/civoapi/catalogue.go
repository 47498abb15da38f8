package civoapi

import (
	"context"
	"net/url"
	"slices"
	"time"

	"github.com/civo/civogo"
)

const catalogueLife = 15 * time.Minute

var (
	sizesEndpoint        = endpoint{name: "sizes", path: "/v2/sizes"}
	versionsEndpoint     = endpoint{name: "versions", path: "/v2/kubernetes/versions"}
	applicationsEndpoint = endpoint{name: "applications", path: "/v2/kubernetes/applications"}
	regionsEndpoint      = endpoint{name: "regions", path: "/v2/regions", accountWide: true}
)

// list reads a catalogue. Civo has no empty one, and believing one would hold every cluster.
// The result is shared, and must not be edited.
func list[T any](s *Session, at endpoint, name func(T) string) ([]T, error) {
	plausible := func(items []T) bool {
		return slices.ContainsFunc(items, func(item T) bool { return name(item) != "" })
	}
	items, _, err := cached(s, at, func([]T) time.Duration { return catalogueLife },
		func(ctx context.Context) ([]T, *Error) { return get(ctx, s, at, url.Values{}, plausible) })
	return items, err
}

// Sizes lists the region's sizes, those of virtual machines and databases too.
func (s *Session) Sizes() ([]civogo.InstanceSize, error) {
	return list(s, sizesEndpoint, func(size civogo.InstanceSize) string { return size.Name })
}

// Versions lists the Kubernetes versions.
func (s *Session) Versions() ([]civogo.KubernetesVersion, error) {
	return list(s, versionsEndpoint, func(version civogo.KubernetesVersion) string { return version.Label + version.Version })
}

// Applications lists the marketplace.
func (s *Session) Applications() ([]civogo.KubernetesMarketplaceApplication, error) {
	return list(s, applicationsEndpoint, func(application civogo.KubernetesMarketplaceApplication) string { return application.Name })
}

// Regions lists the account's regions.
func (s *Session) Regions() ([]civogo.Region, error) {
	return list(s, regionsEndpoint, func(region civogo.Region) string { return region.Code })
}
