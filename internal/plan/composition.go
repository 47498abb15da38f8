package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"xcluster.dev/function-xcluster/input/v1beta1"
	"xcluster.dev/function-xcluster/internal/cluster"
	"xcluster.dev/function-xcluster/internal/manifest"
	"xcluster.dev/function-xcluster/internal/simulate"
	"xcluster.dev/function-xcluster/internal/wire"
)

// A Function is the pipeline step that runs the function. Its zero value is the step of the shipped Compositions.
type Function struct {
	Input map[string]any
	// Credentials names those that the step has.
	Credentials []string

	// source holds the input, at inputPath.
	source    *manifest.Object
	inputPath string
}

// lenient is the step as it may once have been: policy judges changes only, so it says nothing of what exists.
func (f Function) lenient() Function {
	input := map[string]any{}
	maps.Copy(input, f.Input)
	delete(input, "policy")
	delete(input, "namespacePolicies")
	input["adoption"] = []any{map[string]any{"namespaces": []any{"*"}, "names": []any{"*"}}}
	f.Input = input
	return f
}

// problem places an error of the input in the Composition's file. It reports false for any other error.
func (f Function) problem(err *field.Error) (manifest.Problem, bool) {
	rest, found := strings.CutPrefix(err.Field, cluster.InputPath.String())
	if !found || f.source == nil || rest != "" && rest[0] != '.' {
		return manifest.Problem{}, false
	}
	return f.source.Problem(strings.TrimPrefix(f.inputPath+rest, "."), describe(err)), true
}

// compositions has the function's step by the API group that it composes for. A bare Input is under "".
type compositions map[string]Function

func (p *Plan) readCompositions(o Options) compositions {
	all := compositions{}
	if o.Composition == "" {
		return all
	}
	errorsBefore := len(p.Errors)
	for file := range manifest.Files(o.Composition, o.Stdin) {
		if file.Problem != nil {
			p.Errors = append(p.Errors, *file.Problem)
		}
		for _, object := range file.Objects {
			p.Errors = append(p.Errors, all.add(object)...)
		}
	}
	if len(all) == 0 && len(p.Errors) == errorsBefore {
		p.Errors = append(p.Errors, manifest.Problem{
			Position: manifest.Position{File: manifest.Name(o.Composition)},
			Message:  "holds no Composition with a step that runs function-xcluster, and no Input of " + v1beta1.APIVersion,
		})
	}
	return all
}

func (c compositions) add(object *manifest.Object) []manifest.Problem {
	function, found := findStep(object)
	if !found {
		return nil
	}
	composes, _ := simulate.At(object.Object, "spec", "compositeTypeRef", "apiVersion").(string)
	group, _, _ := strings.Cut(composes, "/")
	if first, taken := c[group]; taken {
		return []manifest.Problem{object.Problem("", fmt.Sprintf("%s gives the input for the same XClusters: pass only one", first.source.Locate("")))}
	}
	c[group] = function

	problems := object.Problems
	_, errs := cluster.Decode(nil, wire.Encode(function.Input))
	for _, err := range cluster.Tidy(errs) {
		if problem, ofInput := function.problem(err); ofInput {
			problems = append(problems, problem)
		}
	}
	return problems
}

func findStep(object *manifest.Object) (Function, bool) {
	if isInput(object.Object) {
		return Function{Input: object.Object, source: object}, true
	}
	steps, _ := simulate.At(object.Object, "spec", "pipeline").([]any)
	i := slices.IndexFunc(steps, func(step any) bool {
		name, _ := simulate.At(step, "functionRef", "name").(string)
		return isInput(simulate.At(step, "input")) || strings.Contains(name, "xcluster")
	})
	if i < 0 || object.GetKind() != "Composition" {
		return Function{}, false
	}
	function := Function{Input: simulate.AsMap(simulate.At(steps[i], "input")), source: object, inputPath: fmt.Sprintf("spec.pipeline[%d].input", i)}
	credentials, _ := simulate.At(steps[i], "credentials").([]any)
	for _, credential := range credentials {
		if name, ok := simulate.At(credential, "name").(string); ok {
			function.Credentials = append(function.Credentials, name)
		}
	}
	return function, true
}

func isInput(value any) bool {
	group, _, _ := strings.Cut(v1beta1.APIVersion, "/")
	version, _ := simulate.At(value, "apiVersion").(string)
	return strings.HasPrefix(version, group+"/")
}

// functionFor falls back on another group's step: a policy that was passed is meant to be applied.
func (c compositions) functionFor(group string, p *Plan) Function {
	if function, found := c[group]; found || len(c) == 0 {
		return function
	}
	other := slices.Min(slices.Collect(maps.Keys(c)))
	if other != "" {
		p.note("No Composition was given for %s, so the input of the one for %s is used.", group, other)
	}
	c[group] = c[other]
	return c[group]
}
