package civoapi

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/civo/civogo"
)

const (
	restingLife = 30 * time.Second
	// movingLifePerPage keeps the rate of requests the same for an account of any size.
	movingLifePerPage = 5 * time.Second

	perPage  = 100
	maxPages = 100
)

var clustersEndpoint = endpoint{name: "clusters", path: "/v2/kubernetes/clusters"}

// A Sighting is what a region's list of clusters says of one name.
type Sighting struct {
	// Cluster has exactly that name. It is nil if there is none. It is shared, and must not be edited.
	Cluster *Cluster
	// Lookalike is true when there is none, and civogo's search by substring would find another.
	Lookalike bool
	// Current is true when the list was read after the revision was written.
	Current bool
}

type clusterList struct {
	clusters []Cluster
	pages    int
}

func (l *clusterList) movingLife() time.Duration { return time.Duration(l.pages) * movingLifePerPage }

func (l *clusterList) restingLife() time.Duration { return max(restingLife, l.movingLife()) }

// FindCluster looks for a cluster by its exact name. Revision is any text that changes with what the provider is told.
// The list is read again sooner after a new revision, and while atRest rejects the cluster, which may be nil.
func (s *Session) FindCluster(name, revision string, atRest func(*Cluster) bool) (*Sighting, error) {
	written := s.firstSight(name, revision)
	sighting, err := s.find(name, written.event, (*clusterList).restingLife)
	if err != nil || atRest(sighting.Cluster) && (sighting.Current || !written.changed) {
		return sighting, err
	}
	return s.find(name, written.event, (*clusterList).movingLife)
}

func (s *Session) find(name string, written uint64, maxAge func(*clusterList) time.Duration) (*Sighting, error) {
	all, event, err := cached(s, clustersEndpoint, maxAge, s.fetchClusters)
	if err != nil {
		return nil, err
	}
	sighting := &Sighting{Current: event > written}
	for i := range all.clusters {
		switch cluster := &all.clusters[i]; {
		case cluster.Name != name:
		case sighting.Cluster == nil:
			sighting.Cluster = cluster
		case sighting.Cluster.ID != cluster.ID:
			return nil, &Error{text: "the Civo API lists several clusters of this name", cause: civogo.MultipleMatchesError}
		}
	}
	lower := strings.ToLower(name)
	sighting.Lookalike = sighting.Cluster == nil && slices.ContainsFunc(all.clusters, func(other Cluster) bool {
		return strings.Contains(strings.ToLower(other.Name), lower) || strings.Contains(other.ID, lower)
	})
	return sighting, nil
}

// fetchClusters reads every page or fails: part of the list would make clusters look absent.
func (s *Session) fetchClusters(ctx context.Context) (*clusterList, *Error) {
	all := &clusterList{}
	for pages := 1; all.pages < pages; {
		all.pages++
		query := url.Values{"page": {strconv.Itoa(all.pages)}, "per_page": {strconv.Itoa(perPage)}}
		page, failure := get(ctx, s, clustersEndpoint, query, func(page civogo.PaginatedKubernetesClusters) bool {
			unnamed := slices.ContainsFunc(page.Items, func(c civogo.KubernetesCluster) bool { return c.Name == "" })
			return (page.Page == all.pages || page.Page == 0 && page.Items != nil) && page.Pages <= maxPages && !unnamed
		})
		if failure != nil {
			return nil, failure
		}
		for i := range page.Items {
			all.clusters = append(all.clusters, digest(&page.Items[i]))
		}
		pages = page.Pages
	}
	return all, nil
}

type clusterKey struct {
	account      accountID
	region, name string
}

// A sight is when this process first saw a revision. It was written before that, by whichever replica.
type sight struct {
	revision string
	event    uint64
	// changed is false for the first revision that this process saw, which may be months old.
	changed bool
}

func (s *Session) firstSight(name, revision string) sight {
	c, key := s.client, clusterKey{s.id, s.account.Region, name}
	c.mu.Lock()
	defer c.mu.Unlock()
	known, found := c.revisions.Get(key)
	if found && known.(sight).revision == revision {
		return known.(sight)
	}
	first := sight{revision: revision, event: c.nextEvent(), changed: found}
	c.revisions.Add(key, first)
	return first
}
