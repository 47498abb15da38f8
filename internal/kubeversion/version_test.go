package kubeversion

import "testing"

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		wanted, running string
		want            int
	}{
		{"1.28.10", "1.28.9", 1},
		{"1.28.9-k3s1", "1.28.10-k3s1", -1},
		{"1.9", "1.10", -1},
		{"1.3", "1.33.1", -1},
		{"1.33", "1.33.5-gke.1100", 0},
		{"1.33.5", "1.33", 1},
		{"v1.33.5", "1.33.5", 0},
		{"1.33.5-k3s2", "1.33.5-k3s1", 1},
		{"1.33.5-k3s1", "1.33.5", 0},
		{"1.33.5-gke.900", "1.33.5-gke.1100", -1},
		{"1.33", "", 0},
		{"", "1.33", 0},
	} {
		if got := Compare(c.wanted, c.running); got != c.want {
			t.Errorf("Compare(%q, %q) = %d, want %d", c.wanted, c.running, got, c.want)
		}
	}
}

func TestMinorsAheadAndLike(t *testing.T) {
	if got := MinorsAhead("1.10.0-k3s1", "v1.8"); got != 2 {
		t.Errorf("MinorsAhead = %d, want 2", got)
	}
	for model, want := range map[string]string{"1.33": "1.34", "1.33.1": "1.34.2-gke.7"} {
		if got := Like("1.34.2-gke.7", model); got != want {
			t.Errorf("Like with %q = %q, want %q", model, got, want)
		}
	}
}
