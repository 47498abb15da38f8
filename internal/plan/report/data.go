package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"sigs.k8s.io/yaml"

	"xcluster.dev/function-xcluster/internal/manifest"
	"xcluster.dev/function-xcluster/internal/plan"
)

// FormatVersion rises only if a field of the JSON changes its meaning or goes.
const FormatVersion = 1

// JSON is the plan for a script, errors included.
func JSON(p *plan.Plan) (string, error) {
	data, err := marshal(struct {
		FormatVersion int `json:"formatVersion"`
		*plan.Plan
	}{FormatVersion, p})
	return data + "\n", err
}

// marshal also escapes what JSON allows as it is and a terminal acts on, such as U+009B.
func marshal(value any) (string, error) {
	data, err := json.MarshalIndent(value, "", "  ")
	var out strings.Builder
	for _, r := range string(data) {
		if r == '\n' || unicode.IsPrint(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String(), err
}

// Remarks are what YAML has no place for: the notes, and what is held or refused.
func Remarks(p *plan.Plan) string {
	var out strings.Builder
	for _, c := range p.Clusters {
		for _, step := range c.Steps {
			if !step.Started() {
				fmt.Fprintln(&out, manifest.Printable(fmt.Sprintf("%s: %s: %s: %s", c.Identity, step.Action, step.Subject, step.Message)))
			}
		}
	}
	for _, note := range p.Notes {
		fmt.Fprintln(&out, "Note:", manifest.Printable(note))
	}
	return out.String()
}

// YAML is the composed resources of each cluster that has them.
func YAML(p *plan.Plan) (string, error) {
	var out strings.Builder
	for _, c := range p.Clusters {
		heading := "# " + manifest.Printable(c.Identity.String())
		if slices.ContainsFunc(c.Steps, func(s plan.Step) bool { return !s.Started() }) {
			heading += ", without the changes that are held or refused"
		}
		for _, resource := range c.Resources {
			text, err := yaml.Marshal(resource)
			if err != nil {
				return "", fmt.Errorf("cannot write a resource of %s: %w", c.Identity, err)
			}
			fmt.Fprintf(&out, "---\n%s\n%s", heading, text)
		}
	}
	return out.String(), nil
}
