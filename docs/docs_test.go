// Package docs checks the manual against the code.
package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func glob(t *testing.T, patterns ...string) []string {
	t.Helper()
	var all []string
	for _, pattern := range patterns {
		files, err := filepath.Glob(pattern)
		if err != nil || len(files) == 0 {
			t.Fatalf("nothing matches %s: %v", pattern, err)
		}
		all = append(all, files...)
	}
	return all
}

var (
	link       = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlugs = regexp.MustCompile(`[^-\w ]`)
	reason     = regexp.MustCompile(`(?m)^\s*(?:Reason|Phase)\w+\s+(?:\w+\s+)?= "(\w+)"`)
)

func hasAnchor(page, anchor string) bool {
	return slices.ContainsFunc(heading.FindAllStringSubmatch(page, -1), func(match []string) bool {
		return strings.ReplaceAll(notInSlugs.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-") == anchor
	})
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range glob(t, "../README.md", "*.md", "providers/*.md") {
		for _, match := range link.FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil || match[2] != "" && !hasAnchor(read(t, target), match[2]) {
				t.Errorf("%s links to %s#%s", page, match[1], match[2])
			}
		}
	}
}

func TestEveryReasonAndPhaseIsExplained(t *testing.T) {
	page := read(t, "conditions.md")
	for _, source := range []string{"../api/v1alpha1/status.go", "../internal/rollout/progress.go", "../internal/status/condition.go", "../internal/engine/failure.go"} {
		found := reason.FindAllStringSubmatch(read(t, source), -1)
		if len(found) == 0 {
			t.Errorf("%s no longer has reasons or phases", source)
		}
		for _, match := range found {
			if !strings.Contains(page, "`"+match[1]+"`") {
				t.Errorf("conditions.md does not explain %s", match[1])
			}
		}
	}
}

func TestTheReadmeShowsThePlanOfItsFirstCommandAndEveryPage(t *testing.T) {
	readme := read(t, "../README.md")
	if !strings.Contains(readme, read(t, "../example/replace/plan.txt")) {
		t.Error("the README's plan is not example/replace/plan.txt")
	}
	for _, page := range glob(t, "*.md", "providers/*.md") {
		if !strings.Contains(readme, "(docs/"+page+")") {
			t.Errorf("the README does not link to %s", page)
		}
	}
}
