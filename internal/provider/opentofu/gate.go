package opentofu

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"xcluster.dev/function-xcluster/input/v1beta1"
	"xcluster.dev/function-xcluster/internal/record"
	"xcluster.dev/function-xcluster/internal/rollout"
)

// A gate holds the changes that the catalogue does not offer.
type gate struct {
	rollout.OpenGate
	catalogue map[string]v1beta1.Module
	// unsupported are the fields that the cluster's module does not honour.
	unsupported []string
}

func list[V any](items map[string]V) string {
	return cmp.Or(strings.Join(slices.Sorted(maps.Keys(items)), ", "), "none")
}

// CheckCluster implements rollout.Gate.
func (g *gate) CheckCluster(change rollout.ClusterChange) *rollout.Objection {
	key := moduleKey(change.To)
	fresh := key != moduleKey(change.From)
	if !fresh && (key == "" || maps.Equal(change.From.Spec.OpenTofu.Variables, change.To.Spec.OpenTofu.Variables)) {
		return nil
	}
	module, listed := g.catalogue[key]
	if !listed {
		return rollout.Objectf(rollout.ReasonNotOffered, "spec.opentofu.module: the function input's catalogue has no module %s. It has: %s", key, list(g.catalogue))
	}
	var before map[string]string
	if !fresh {
		before = change.From.Spec.OpenTofu.Variables
	}
	after := change.To.Spec.OpenTofu.Variables
	names := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)), slices.Collect(maps.Keys(module.Variables)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		was, wasSet := before[name]
		if value, set := after[name]; fresh || set != wasSet || value != was {
			if held := checkVariable(&module, name, after, fresh); held != nil {
				held.Message = "spec.opentofu.variables[" + name + "]: " + held.Message
				return held
			}
		}
	}
	return nil
}

// checkVariable judges one variable that is being set, changed or removed.
func checkVariable(module *v1beta1.Module, name string, variables map[string]string, fresh bool) *rollout.Objection {
	variable, declared := module.Variables[name]
	value, set := variables[name]
	switch {
	case !declared:
		// That covers removing one whose declaration is gone: nothing says that the module can take the change.
		return rollout.Objectf(rollout.ReasonNotOffered, "the catalogue does not declare it. It declares: %s", list(module.Variables))
	case !set && variable.Required:
		return rollout.Objectf(rollout.ReasonNotOffered, "the module needs it")
	case set && variable.Allowed != nil && !slices.Contains(variable.Allowed, value):
		return rollout.Objectf(rollout.ReasonNotOffered, "the catalogue allows only: %s", strings.Join(variable.Allowed, ", "))
	case !fresh && !variable.Mutable:
		return rollout.Objectf(rollout.ReasonChangeRefused, "the catalogue does not let it change on an existing cluster. Revert the edit.")
	}
	return nil
}

// CheckPool implements rollout.Gate.
func (g *gate) CheckPool(change rollout.PoolChange) *rollout.Objection {
	from, to := cmp.Or(change.From, &record.PoolSpec{}), change.To
	newlySet := map[string]bool{
		rollout.FieldAutoscaling: to.Autoscaling != nil && !to.Equal(from.Sizing),
		rollout.FieldSpot:        to.Spot && !from.Spot,
		rollout.FieldDiskGB:      to.DiskGB != 0 && to.DiskGB != from.DiskGB,
		rollout.FieldZones:       len(to.Zones) > 0 && !slices.Equal(to.Zones, from.Zones),
		rollout.FieldLabels:      len(to.Labels) > 0 && !maps.Equal(to.Labels, from.Labels),
		rollout.FieldTaints:      len(to.Taints) > 0 && !slices.Equal(to.Taints, from.Taints),
		rollout.FieldVersion:     change.PinnedVersion != "",
	}
	for _, name := range g.unsupported {
		if newlySet[name] {
			return rollout.Objectf(rollout.ReasonNotOffered, "The module does not support a pool's %s", name)
		}
	}
	return nil
}
