package elasticache

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/simulate/upjet"
)

const (
	available = "available"
	deleting  = "deleting"
	// busyPasses is how many passes see AWS at work after a call.
	busyPasses = 2

	nodes          = "numCacheClusters"
	version        = "engineVersion"
	parameterGroup = "cacheParameterGroupName"
	window         = "preferredMaintenanceWindow"
	securityGroups = "securityGroupIds"
	failover       = "automaticFailoverEnabled"
	multiAZ        = "multiAZEnabled"
)

var (
	comparedExactly = []string{failover, "cacheNodeType", "snapshotRetentionLimit", "snapshotWindow", parameterGroup}
	modifiable      = append([]string{multiAZ, window, securityGroups}, comparedExactly...)
	// The provider copies these into a spec that lacks them, whatever its management policies.
	lateInitialised = []string{
		failover, "snapshotRetentionLimit", "snapshotWindow", "atRestEncryptionEnabled", "transitEncryptionEnabled", version, parameterGroup, window, securityGroups,
	}
)

type classicGroup struct {
	state      upjet.Fields
	status     string
	passesLeft int
}

func (g *classicGroup) start(status string) { g.status, g.passesLeft = status, busyPasses }

func (p *classicPass) reconcileGroup() error {
	g, terminating := p.groups[p.name], simulate.Terminating(p.object)
	if g != nil && g.status != available {
		switch g.passesLeft--; {
		case g.passesLeft >= 0:
		case g.status == deleting:
			delete(p.groups, p.name)
			g = nil
		default:
			g.status = available
		}
	}
	if simulate.SetFinalizer(p.object, upjet.Finalizer, g != nil || !terminating); g == nil {
		if terminating {
			return nil
		}
		return p.create()
	}
	p.observe(g)
	switch {
	case terminating && g.status != deleting:
		if err := p.call(simulate.Delete, nil); err != nil {
			return err
		}
		g.start(deleting)
	case g.status == available:
		return p.update(g)
	}
	return nil
}

func (p *classicPass) request(asked, runs string) *request {
	return &request{
		version: asked, runs: runs, parameterGroup: p.spec.Text(parameterGroup),
		nodes: p.spec.Int(nodes), failover: p.spec.True(failover), multiAZ: p.spec.True(multiAZ),
	}
}

func (p *classicPass) create() error {
	simulate.SetCondition(p.object, "Ready", false, "Creating", "")
	refusal := p.request(p.spec.Text(version), "").check()
	if subnets := p.spec.Text("cacheSubnetGroupName"); !p.subnets[subnets] {
		refusal = subnetGroupNotFound(subnets)
	}
	if err := p.call(simulate.Create, refusal); err != nil {
		return err
	}
	p.groups[p.name] = p.newGroup()
	p.groups[p.name].start("creating")
	return nil
}

func (p *classicPass) newGroup() *classicGroup {
	state := upjet.Fields(runtime.DeepCopyJSON(p.spec))
	state[version] = cmp.Or(releases[p.spec.Text(version)], p.spec.Text(version), releases["7.1"])
	defaults := upjet.Fields{
		nodes: 1, failover: false, window: defaultWindow, "snapshotWindow": "23:00-00:00", "snapshotRetentionLimit": 0,
		parameterGroup: defaultParameterGroup(state.Text(version)),
	}
	for field, value := range defaults {
		state.Default(field, value)
	}
	return &classicGroup{state: state, status: available}
}

func (p *classicPass) observe(g *classicGroup) {
	g.state[window] = strings.ToLower(g.state.Text(window))
	g.state[securityGroups] = p.service.securityGroups(g.state.List(securityGroups))
	for _, field := range lateInitialised {
		if p.spec[field] == nil && g.state[field] != nil {
			p.spec[field] = runtime.DeepCopyJSONValue(g.state[field])
		}
	}
	members := make([]any, g.state.Int(nodes))
	for i := range members {
		members[i] = fmt.Sprintf("%s-%03d", p.name, i+1)
	}
	reported := map[string]any{"status": g.status, "memberClusters": members, "automaticFailoverStatus": "disabled"}
	if g.state.True(failover) {
		reported["automaticFailoverStatus"] = "enabled"
	}
	if g.status != "creating" {
		reported["nodeGroups"] = []any{map[string]any{
			"nodeGroupID": "0001", "status": g.status,
			"primaryEndpoint": map[string]any{"address": primaryAddress(p.name), "port": port},
			"readerEndpoint":  map[string]any{"address": readerAddress(p.name), "port": port},
		}}
	}
	simulate.Child(p.object.Object, "status")["atProvider"] = reported
	reason := map[string]string{available: "Available", "creating": "Creating", deleting: "Deleting"}[g.status]
	simulate.SetCondition(p.object, "Ready", g.status == available, cmp.Or(reason, "Unavailable"), "")
}

// update makes one call a pass: the node count first, then all that can be modified, then the tags.
func (p *classicPass) update(g *classicGroup) error {
	next := maps.Clone(g.state)
	var refusal error
	switch {
	case p.spec[nodes] != nil && p.spec.Int(nodes) != g.state.Int(nodes):
		if p.spec.Int(nodes) < 2 {
			return errors.New("update failed: at least 1 replica is required")
		}
		next[nodes] = p.spec[nodes]
	case p.differs(g.state):
		parts := strings.Split(p.spec.Text(version), ".")
		asked := p.request(strings.Join(parts[:min(2, len(parts))], "."), g.state.Text(version))
		refusal, next[version] = asked.check(), asked.release()
		for _, field := range modifiable {
			next[field] = runtime.DeepCopyJSONValue(p.spec[field])
		}
	case !reflect.DeepEqual(p.spec["tags"], g.state["tags"]):
		if err := p.call(simulate.Update, nil); err != nil {
			return err
		}
		g.state["tags"] = runtime.DeepCopyJSONValue(p.spec["tags"])
		return nil
	default:
		return nil
	}
	if err := p.call(simulate.Update, refusal); err != nil {
		return err
	}
	g.state = next
	g.start("modifying")
	return nil
}

func (p *classicPass) differs(state upjet.Fields) bool {
	have, want := state.List(securityGroups), p.spec.List(securityGroups)
	// The lengths are compared, so a repeated group is a difference for ever.
	sameGroups := len(have) == len(want) && !slices.ContainsFunc(want, func(id any) bool { return !slices.Contains(have, id) })
	return !sameGroups || p.spec.True(multiAZ) != state.True(multiAZ) ||
		!strings.EqualFold(p.spec.Text(window), state.Text(window)) || !versionMatches(p.spec.Text(version), state.Text(version)) ||
		slices.ContainsFunc(comparedExactly, func(field string) bool { return p.spec[field] != state[field] })
}

// versionMatches compares the numbers that the spec has, but the patch number only before Redis 6.
func versionMatches(spec, runs string) bool {
	have := strings.Split(runs, ".")
	for i, number := range strings.Split(spec, ".") {
		if number == "x" || i == 2 && spec >= "6" {
			break
		}
		if i >= len(have) || number != have[i] {
			return false
		}
	}
	return true
}
