package cluster

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/record"
	"xcluster.dev/function-xcluster/internal/rollout"
)

// CheckIdentity refuses a spec that describes another cluster than the one applied. The XRDs refuse the same
// edits, but an XRD can be edited and an object restored.
func (c *Cluster) CheckIdentity(caps *rollout.Capabilities, applied, wanted *record.Cluster) field.ErrorList {
	var errs field.ErrorList
	immutable := func(path *field.Path, was, is string) {
		if was != is {
			errs = append(errs, field.Invalid(path, is, "is immutable: the cluster was created with "+cmp.Or(was, "none")))
		}
	}
	if applied.Owner != wanted.Owner {
		// A claim can bind to any XR that has no claim, and must not get that cluster's kubeconfig.
		return field.ErrorList{field.Forbidden(field.NewPath("metadata"), fmt.Sprintf("these resources belong to %s, not to %s", applied.Owner, wanted.Owner))}
	}
	immutable(SpecPath.Child("region"), applied.Region, wanted.Region)
	immutable(SpecPath.Child("name"), applied.CloudName, wanted.CloudName)
	immutable(SpecPath.Child("primaryPool"), applied.Primary, wanted.Primary)
	for _, d := range rollout.ImmutableChanges(caps, &applied.Spec, &wanted.Spec) {
		immutable(SpecPath.Child(d.Field), d.Have, d.Want)
	}
	if applied.Observing && c.Spec.Adopt == nil {
		errs = append(errs, field.Required(SpecPath.Child("adopt"), "the cluster is only observed so far: set adopt.mode to Manage first"))
	}
	if adopt := c.Spec.Adopt; adopt != nil && !applied.Observing {
		immutable(SpecPath.Child("adopt", "id"), applied.AdoptedID, adopt.ID)
		if adopt.Mode != v1alpha1.AdoptManage {
			errs = append(errs, field.Forbidden(SpecPath.Child("adopt", "mode"), "the cluster is managed already, and cannot go back to Observe"))
		}
	}
	return errs
}
