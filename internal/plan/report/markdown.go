package report

import (
	"fmt"
	"regexp"
	"strings"

	"xcluster.dev/function-xcluster/internal/manifest"
	"xcluster.dev/function-xcluster/internal/plan"
)

// Markdown is the plan for a pull request, errors included. It has lists and no tables, since renderers
// disagree on how a | in a cell is escaped.
func Markdown(p *plan.Plan) string {
	blocks := []string{"## " + summary(p), errorList(p.Errors)}
	for _, c := range shown(p) {
		blocks = append(blocks, fmt.Sprintf("### %s: %s %s", code(c.String()), c.Result, inert(origin(c))), errorList(c.Errors))
		blocks = append(blocks, stepLists(c.Steps)...)
		var list strings.Builder
		for _, f := range facts(c) {
			fmt.Fprintf(&list, "- **%s:** %s\n", f.label, inert(f.text))
		}
		blocks = append(blocks, list.String())
	}
	for _, note := range p.Notes {
		blocks = append(blocks, "**Note:** "+inert(note))
	}
	var out []string
	for _, block := range blocks {
		if block != "" {
			out = append(out, strings.TrimSuffix(block, "\n"))
		}
	}
	return strings.Join(out, "\n\n") + "\n"
}

func errorList(problems []manifest.Problem) string {
	var list strings.Builder
	for _, problem := range problems {
		fmt.Fprintf(&list, "- **Error:** %s\n", code(problem.Error()))
	}
	return list.String()
}

func stepLists(steps []plan.Step) []string {
	blocks := []string{""}
	var after plan.Wait
	for i, step := range steps {
		if step.After != after {
			after = step.After
			blocks = append(blocks, inert(describeWait(after)), "")
		}
		text := step.Subject + ": " + step.Message
		if step.Why != "" {
			text += ", because " + step.Why
		}
		blocks[len(blocks)-1] += fmt.Sprintf("%d. **%s** %s\n", i+1, step.Action, inert(text))
	}
	return blocks
}

// A plainWord means nothing to Markdown, nor to what forges add to it: mentions, references, links and emoji.
var plainWord = regexp.MustCompile(`^\(?(--)?[A-Za-z0-9]+([-_./=':][A-Za-z0-9]+)*[).,:;?]*$`)

var linkOrEmoji = regexp.MustCompile(`(?i)www\.|:[a-z0-9_-]*[a-z][a-z0-9_-]*:|GH-\d`)

// inert puts every other word in a code span, where nothing is interpreted.
func inert(text string) string {
	words := strings.Fields(manifest.Printable(text))
	for i, word := range words {
		if !plainWord.MatchString(word) || linkOrEmoji.MatchString(word) {
			words[i] = code(word)
		}
	}
	return strings.Join(words, " ")
}

func code(text string) string {
	text = manifest.Printable(text)
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	fence := "``"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + " " + text + " " + fence
}
