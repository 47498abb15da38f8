package story

import (
	"xcluster.dev/function-xcluster/api/v1alpha1"
)

// Heir converges a cluster, orphans it, and returns a story in a new control plane over the same cloud.
// Its spec adopts the cluster in the mode Observe, and its input allows that. Nothing has run yet.
func (s *Story) Heir(name string) *Story {
	s.T.Helper()
	s.Spec.DeletionPolicy = v1alpha1.DeletionOrphan
	s.Converge()

	heir := New(s.T, s.Profile, s.Scope)
	heir.Name, heir.Cloud, heir.Spec = name, s.Cloud, s.Spec
	heir.Spec.Name, heir.Spec.Adopt = s.Status().CloudName, &v1alpha1.Adoption{Mode: v1alpha1.AdoptObserve}
	heir.Spec.DeletionPolicy, heir.Spec.Pools = "", nil
	for _, pool := range s.Spec.Pools {
		pool.ExternalName = s.Row(pool.Name).CloudName
		heir.Add(pool)
	}
	heir.Input = map[string]any{"adoption": []any{map[string]any{"namespaces": []any{heir.Namespace}, "names": []any{heir.Spec.Name}}}}
	return heir
}
