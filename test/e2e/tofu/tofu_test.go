//go:build e2e

// Package tofu runs the example module with the real OpenTofu, on the variables that the function renders.
package tofu

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"xcluster.dev/function-xcluster/internal/provider/catalog"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/simulate/opentofu"
	"xcluster.dev/function-xcluster/internal/story"
	"xcluster.dev/function-xcluster/internal/wire"
)

const example = "../../../example/opentofu"

// A runner stands in for provider-opentofu, and runs the commands that it runs.
type runner struct {
	*opentofu.Cloud
	t   *testing.T
	dir string
	// generation is that of the spec which was last run.
	generation int64
	// applies lists, for each apply, what its plan changed.
	applies [][]string
}

func (r *runner) tofu(args ...string) (stdout []byte, exitCode int) {
	r.t.Helper()
	command := exec.CommandContext(r.t.Context(), os.Getenv("TOFU"), args...)
	var stderr strings.Builder
	command.Dir, command.Stderr = r.dir, &stderr
	stdout, err := command.Output()
	if exit := (*exec.ExitError)(nil); err != nil && (!errors.As(err, &exit) || exit.ExitCode() != 2) {
		r.t.Fatalf("tofu %v: %v\n%s", args, err, stderr.String())
	}
	return stdout, command.ProcessState.ExitCode()
}

func (r *runner) decode(into any, args ...string) {
	r.t.Helper()
	text, _ := r.tofu(args...)
	if err := json.Unmarshal(text, into); err != nil {
		r.t.Fatal(err)
	}
}

func (r *runner) write(name string, text []byte) {
	r.t.Helper()
	if err := os.WriteFile(filepath.Join(r.dir, name), text, 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func (r *runner) planDiffers() bool {
	_, exitCode := r.tofu("plan", "-input=false", "-no-color", "-detailed-exitcode", "-var-file=vars.tfvars.json", "-out=plan")
	return exitCode != 0
}

func (r *runner) apply() {
	var plan struct {
		Changes []struct {
			Address string
			Change  struct{ Actions []string }
		} `json:"resource_changes"`
	}
	r.decode(&plan, "show", "-json", "plan")
	var changes []string
	for _, c := range plan.Changes {
		if action := strings.Join(c.Change.Actions, ","); action != "no-op" {
			changes = append(changes, action+" "+strings.TrimPrefix(c.Address, "terraform_data."))
		}
	}
	r.applies = append(r.applies, changes)
	r.tofu("apply", "-input=false", "-no-color", "plan")
}

// Reconcile implements simulate.Cloud.
func (r *runner) Reconcile(workspace *unstructured.Unstructured, _ simulate.API) map[string][]byte {
	if workspace.GetGeneration() == r.generation {
		return nil
	}
	module, _ := simulate.At(workspace.Object, "spec", "forProvider", "module").(string)
	r.write("main.tf", []byte(module))
	r.write("vars.tfvars.json", []byte(wire.JSON(wire.Value(simulate.At(workspace.Object, "spec", "forProvider", "varmap")))))
	if r.generation == 0 {
		r.tofu("init", "-input=false", "-no-color")
		r.tofu("workspace", "new", "-no-color", meta.GetExternalName(workspace))
	}
	if r.generation = workspace.GetGeneration(); r.planDiffers() {
		r.apply()
	}

	var outputs map[string]struct {
		Sensitive bool
		Value     any
	}
	r.decode(&outputs, "output", "-json")
	public, connection := map[string]any{}, map[string][]byte{}
	for name, output := range outputs {
		if text, isText := output.Value.(string); isText {
			connection[name] = []byte(text)
		}
		if !output.Sensitive {
			public[name] = simulate.WholeNumbers(output.Value)
		}
	}
	simulate.Child(workspace.Object, "status")["atProvider"] = map[string]any{"outputs": public}
	simulate.SetCondition(workspace, "Ready", true, "Available", "")
	opentofu.SetSynced(workspace, nil)
	return connection
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(example, name))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func readYAML(t *testing.T, name string) (object map[string]any) {
	t.Helper()
	if err := yaml.Unmarshal(read(t, name), &object); err != nil {
		t.Fatal(err)
	}
	return simulate.AsMap(simulate.WholeNumbers(object))
}

// inlinedInput is the example's input, with the module's text in place of its address.
func inlinedInput(t *testing.T) map[string]any {
	t.Helper()
	steps, _ := simulate.At(readYAML(t, "composition.yaml"), "spec", "pipeline").([]any)
	input := simulate.AsMap(simulate.At(steps[0], "input"))
	module := simulate.AsMap(simulate.At(input, "opentofu", "modules", "demo"))
	delete(module, "source")
	delete(module, "entrypoint")
	module["inline"] = string(read(t, "module/main.tf"))
	return input
}

func TestTheExampleModule(t *testing.T) {
	if os.Getenv("TOFU") == "" {
		t.Fatal(`TOFU is not set: run make e2e, or eval "$(make e2e-env)"`)
	}
	r := &runner{Cloud: opentofu.New(), t: t, dir: t.TempDir()}
	world := simulate.NewWorld(catalog.Providers(), r, story.Start)
	world.Input = inlinedInput(t)
	xr := &unstructured.Unstructured{Object: readYAML(t, "xr.yaml")}
	spec := simulate.AsMap(xr.Object["spec"])
	pools, _ := spec["pools"].([]any)
	web := simulate.AsMap(pools[0])

	converge := func(step string, nodes int, applies ...[]string) {
		t.Helper()
		r.applies = nil
		world.Apply(xr)
		if err := world.Settle(t.Context(), 50); err != nil || world.Last.Failure != nil {
			t.Fatalf("%s: %v, %+v", step, err, world.Last.Failure)
		}
		if report := world.Last.Report; !report.Converged.Holds() || strings.Contains(report.Converged.Message, "sensitive") || *report.Status.Nodes != nodes {
			t.Fatalf("%s: %+v, with the pools %+v", step, report.Converged, report.Status.Pools)
		}
		if diff := cmp.Diff(applies, r.applies); diff != "" {
			t.Errorf("%s: the applies: %s", step, diff)
		}
		if r.planDiffers() {
			t.Errorf("%s: a second plan is not empty", step)
		}
	}

	const expression = `"${file("/nonexistent")}" %{ if`
	spec["tags"] = map[string]any{"note": expression}
	converge("create", 4, []string{"create control_plane", `create pool["batch"]`, `create pool["web"]`})
	if world.Last.Report.Status.KubeconfigSecretRef == nil {
		t.Error("the kubeconfig is not published")
	}
	var state any
	r.decode(&state, "show", "-json")
	resources, _ := simulate.At(state, "values", "root_module", "resources").([]any)
	if note := simulate.At(resources[0], "values", "output", "tags", "note"); note != expression {
		t.Errorf("the tag became %v", note)
	}

	web["count"] = int64(5)
	converge("scale", 6, []string{`update pool["web"]`})

	web["size"] = "large"
	converge("replace", 6, []string{`create pool["web-g2-jnpf"]`}, []string{`delete pool["web"]`})

	spec["version"] = "1.34"
	converge("upgrade", 6, []string{"update control_plane"}, []string{`update pool["batch"]`}, []string{`update pool["web-g2-jnpf"]`})

	world.Input = nil
	spec["pools"] = pools[:1]
	converge("remove a pool with the module out of the catalogue", 5, []string{`delete pool["batch"]`})
}
