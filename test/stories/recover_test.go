package stories

import (
	"testing"

	"xcluster.dev/function-xcluster/api/v1alpha1"
	"xcluster.dev/function-xcluster/internal/story"
)

// An adopted pool is at generation 1, whichever generation its cloud name was made for.
func TestARecoveredPoolCanBeReplacedAgain(t *testing.T) {
	for replacements := 1; replacements <= 2; replacements++ {
		s := story.New(t, story.Civo(), story.Claim)
		s.Converge()
		for i := range replacements {
			s.Pool("work").Size = s.Profile.Sizes[i+1]
			s.Converge()
		}
		heir := s.Heir(s.Name)
		id := func(key string) string { return s.Object(key).GetAnnotations()["crossplane.io/external-name"] }
		heir.Spec.Adopt = &v1alpha1.Adoption{Mode: v1alpha1.AdoptManage, ID: id("cluster")}
		heir.Spec.Civo = &v1alpha1.Civo{NetworkID: id("network"), FirewallID: id("firewall")}
		heir.Converge()
		for _, size := range []int{0, 1} {
			heir.Pool("work").Size = s.Profile.Sizes[size]
			heir.Converge()
			heir.WantServing("work", 3)
		}
	}
}
