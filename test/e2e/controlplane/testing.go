package controlplane

import "testing"

// ForTest starts a control plane that stops with the test, and prints the end
// of every log if the test failed.
func ForTest(t testing.TB, crossplaneFlags ...string) *ControlPlane {
	t.Helper()
	cp, err := Start(t.Context(), t.TempDir(), crossplaneFlags...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cp.Stop()
		if t.Failed() {
			t.Log(cp.Logs())
		}
	})
	return cp
}
