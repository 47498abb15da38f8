package names

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"
)

func TestNamesFitAndStayDistinct(t *testing.T) {
	long := strings.Repeat("payments-", 7)
	seen := map[string]string{}
	for _, readable := range []string{"a", "9lives", "a.b", "a-b", "a--b", long + "a", long + "b", "ünï"} {
		for _, name := range []string{Unique(27, readable, readable), Pool(27, "cluster", readable, 1), Pool(27, "cluster", readable, 1000)} {
			if len(name) > 27 || len(validation.IsDNS1035Label(name)) > 0 || strings.Contains(name, "--") {
				t.Errorf("%q gives the name %q", readable, name)
			}
			if other, taken := seen[name]; taken {
				t.Errorf("%q and %q both give %q", other, readable, name)
			}
			seen[name] = readable
		}
	}
	if Hash(12, "ab", "c") == Hash(12, "a", "bc") {
		t.Error("a hash ignores where its parts end")
	}
}
