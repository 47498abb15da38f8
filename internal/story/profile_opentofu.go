package story

import "xcluster.dev/function-xcluster/api/v1alpha1"

// OpenTofu is the profile of the provider opentofu.
func OpenTofu() *Profile {
	return &Profile{
		Name: "opentofu", Spec: v1alpha1.Spec{Provider: "opentofu", Settings: v1alpha1.Settings{OpenTofu: &v1alpha1.OpenTofu{Module: "demo"}}},
		Sizes: [3]string{"small", "medium", "large"}, Versions: Minors,
		Setup: func(s *Story) {
			module := map[string]any{"source": "git::https://git.example.com/clusters.git?ref=v1"}
			s.Input = map[string]any{"opentofu": map[string]any{"modules": map[string]any{"demo": module}}}
		},
	}
}
