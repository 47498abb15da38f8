package main

import (
	"fmt"
	"slices"
	"strings"

	extv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"xcluster.dev/function-xcluster/internal/provider"
	"xcluster.dev/function-xcluster/internal/rollout"
)

// has tests a dotted path one level at a time.
func has(root, path string) string {
	var tests []string
	for _, name := range strings.Split(path, ".") {
		root += "." + name
		tests = append(tests, "has("+root+")")
	}
	return "(" + strings.Join(tests, " && ") + ")"
}

// immutabilityRules sit on the spec: a rule on the field itself would miss its being added or removed.
func immutabilityRules(traits []*provider.Traits) []extv1.ValidationRule {
	paths := []string{"provider", "region", "name", "primaryPool"}
	for _, t := range traits {
		for _, rule := range t.ClusterRules {
			if rule.Effect == rollout.Immutable && !slices.Contains(paths, rule.Field) {
				paths = append(paths, rule.Field)
			}
		}
	}
	var rules []extv1.ValidationRule
	for _, path := range paths {
		rules = append(rules, extv1.ValidationRule{
			Rule:    fmt.Sprintf("%[1]s == %[2]s && (!%[1]s || self.%[3]s == oldSelf.%[3]s)", has("self", path), has("oldSelf", path), path),
			Message: "is immutable", FieldPath: "." + path,
		})
	}
	return rules
}

// A feature is a field that only some providers have.
type feature struct {
	path, isSet string
	on          func(*provider.Traits) bool
	required    bool
}

func features(traits []*provider.Traits) []feature {
	inSpec := func(name string, required bool, on func(*provider.Traits) bool) feature {
		return feature{path: name, isSet: has("self", name), on: on, required: required}
	}
	inPools := func(name, test string) feature {
		return feature{path: "pools[]." + name, isSet: "self.pools.exists(p, has(p." + name + ")" + test + ")", on: func(t *provider.Traits) bool {
			return t.PoolRules.Has(name)
		}}
	}
	all := []feature{
		inSpec("region", true, func(t *provider.Traits) bool { return t.HasRegion }),
		inSpec("version", true, func(t *provider.Traits) bool { return t.Version.Pattern != nil }),
		inSpec("primaryPool", false, func(t *provider.Traits) bool { return t.HasPrimaryPool }),
		inSpec("driftCheckInterval", false, func(t *provider.Traits) bool { return t.HonoursPollInterval }),
		inSpec("adopt", false, func(t *provider.Traits) bool { return t.Adopts }),
		inPools(rollout.FieldAutoscaling, ""),
		inPools(rollout.FieldSpot, " && p.spot"),
		inPools(rollout.FieldDiskGB, ""),
		inPools(rollout.FieldZones, " && size(p.zones) > 0"),
		inPools(rollout.FieldVersion, ""),
	}
	for _, owner := range traits {
		if !slices.ContainsFunc(all, func(f feature) bool { return f.path == owner.Block }) {
			all = append(all, inSpec(owner.Block, false, func(t *provider.Traits) bool { return t.Block == owner.Block }))
		}
	}
	return all
}

// providerRules refuse at admission the common fields that a provider lacks. The function refuses the rest.
func providerRules(traits []*provider.Traits) []extv1.ValidationRule {
	var rules []extv1.ValidationRule
	for _, f := range features(traits) {
		var with []string
		for _, t := range traits {
			if f.on(t) {
				with = append(with, t.Name)
			}
		}
		oneOfThem := "self.provider in ['" + strings.Join(with, "', '") + "']"
		top, _, _ := strings.Cut(f.path, "[")
		if len(with) < len(traits) {
			rules = append(rules, extv1.ValidationRule{
				Rule:    oneOfThem + " || !" + f.isSet,
				Message: fmt.Sprintf("this provider does not have spec.%s: only %s", f.path, strings.Join(with, ", ")), FieldPath: "." + top,
			})
		}
		if f.required {
			rules = append(rules, extv1.ValidationRule{Rule: "!(" + oneOfThem + ") || " + f.isSet, Message: "this provider needs it", FieldPath: "." + top})
		}
	}
	return rules
}
