// Package elasticache simulates ElastiCache behind provider-upjet-aws 2.6 and the classic provider-aws 0.58.
// Each compares a spec with the cloud as the real one does, so a spelling that loops there loops here.
package elasticache

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"xcluster.dev/function-xcluster/internal/kubeversion"
)

// Service is what both providers meet in AWS.
type Service struct {
	// ForcedSecurityGroup is put back on every cache as soon as it is taken off, as by a firewall policy. It is for tests.
	ForcedSecurityGroup string
}

const (
	port          = int64(6379)
	defaultWindow = "sun:05:00-sun:06:00"
)

// releases maps each spelling that AWS takes to the release that it then runs.
var releases = map[string]string{
	"4.0.10": "4.0.10", "5.0.0": "5.0.0", "5.0.3": "5.0.3", "5.0.4": "5.0.4", "5.0.5": "5.0.5", "5.0.6": "5.0.6",
	"6.0": "6.0.5", "6.x": "6.2.6", "6.2": "6.2.6", "6.2.6": "6.2.6", "7.0": "7.0.7", "7.0.7": "7.0.7", "7.1": "7.1.0",
}

var families = map[byte]string{'4': "redis4.0", '5': "redis5.0", '6': "redis6.x", '7': "redis7"}

func defaultParameterGroup(release string) string { return "default." + families[release[0]] }

// A request is the part of a create or a modify that AWS may refuse.
type request struct {
	version, parameterGroup string
	// runs is the release before the request. It is empty at creation.
	runs              string
	nodes             int
	failover, multiAZ bool
}

// release is what the group runs after the request.
func (r *request) release() string {
	// Assumed: AWS takes the running release cut to two numbers, which the classic provider sends, for no change.
	if r.runs != "" && strings.HasPrefix(r.runs, r.version+".") {
		return r.runs
	}
	return releases[r.version]
}

func (r *request) check() error {
	release := r.release()
	switch {
	case release == "":
		return fmt.Errorf("InvalidParameterCombination: Cannot find version %s for redis", r.version)
	case kubeversion.Compare(release, r.runs) < 0:
		return fmt.Errorf("InvalidParameterCombination: Cannot find upgrade path from %s to %s", r.runs, release)
	case strings.HasPrefix(r.parameterGroup, "default.") && r.parameterGroup != defaultParameterGroup(release):
		return fmt.Errorf("InvalidParameterCombination: Expected a parameter group of family %s", families[release[0]])
	case r.failover && r.nodes < 2:
		return errors.New("InvalidParameterCombination: automatic failover needs at least 2 cache clusters")
	case r.multiAZ && !r.failover:
		return errors.New("InvalidParameterCombination: Multi-AZ needs automatic failover")
	}
	return nil
}

// securityGroups is the set that a group ends up with.
func (s *Service) securityGroups(asked []any) []any {
	var groups []any
	for _, id := range append(slices.Clone(asked), s.ForcedSecurityGroup) {
		if id != "" && !slices.Contains(groups, id) {
			groups = append(groups, id)
		}
	}
	if len(groups) == 0 {
		return []any{"sg-0default"}
	}
	return groups
}

func primaryAddress(name string) string { return "master." + name + ".cache.invalid" }

func readerAddress(name string) string { return "replica." + name + ".cache.invalid" }

func subnetGroupNotFound(name string) error {
	return fmt.Errorf("CacheSubnetGroupNotFoundFault: Cache subnet group %s does not exist", name)
}

var errSubnetGroupInUse = errors.New("CacheSubnetGroupInUse: the cache subnet group is in use")
