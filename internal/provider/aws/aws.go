// Package aws holds what EKS and ElastiCache share.
package aws

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"xcluster.dev/function-xcluster/internal/cluster"
	"xcluster.dev/function-xcluster/internal/provider"
)

// The forms of ids.
var (
	SubnetForm        = provider.NewForm(`subnet-[0-9a-z]+`, "a subnet's id, such as subnet-0123456789abcdef0")
	SecurityGroupForm = provider.NewForm(`sg-[0-9a-z]+`, "a security group's id, such as sg-0123456789abcdef0")
)

// Kind is a kind of provider-upjet-aws, at the version in which its cluster-scoped form is stored.
func Kind(service, name, version string) provider.Kind {
	return provider.Kind{Name: name, APIVersion: service + ".aws.upbound.io/" + version, NamespacedAPIVersion: service + ".aws.m.upbound.io/v1beta1"}
}

// PrepareIDs checks a list of ids, and makes it a set.
func PrepareIDs(path *field.Path, ids *[]string, form provider.Form) field.ErrorList {
	var errs field.ErrorList
	for i, id := range *ids {
		if !form.Pattern.MatchString(id) {
			errs = append(errs, field.Invalid(path.Index(i), id, "must be "+form.Description))
		}
	}
	*ids = cluster.Set(*ids)
	return errs
}
