package manifest

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

const maxProblems = 100

// A converter turns one object's tree into the values that kubectl would send.
type converter struct {
	file     string
	damaged  bool
	problems []Problem
}

func (c *converter) report(node *yaml.Node, path *field.Path, format string, args ...any) {
	if len(c.problems) == maxProblems {
		return
	}
	problem := problemAt(node, format, args...)
	if problem.File = c.file; path != nil {
		problem.Field = path.String()
	}
	c.problems = append(c.problems, *problem)
}

func (c *converter) value(node *yaml.Node, path *field.Path) any {
	switch node = resolve(node); node.Kind {
	case yaml.MappingNode:
		return c.mapping(node, path)
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			items[i] = c.value(item, path.Index(i))
		}
		return items
	}
	value, err := scalar(node)
	if err != nil {
		c.report(node, path, "%v", err)
	}
	if c.damaged && strings.ContainsRune(node.Value, utf8.RuneError) {
		c.report(node, path, "has bytes that are not UTF-8: save the file as UTF-8")
	}
	if number, isFloat := value.(float64); isFloat && number == math.Trunc(number) && math.Abs(number) < 1<<53 {
		return int64(number)
	}
	return value
}

func (c *converter) mapping(node *yaml.Node, path *field.Path) map[string]any {
	content := make(map[string]any, len(node.Content)/2)
	own := make(map[string]*yaml.Node, len(node.Content)/2)
	for key, value := range entries(node) {
		if isMerge(key) {
			c.merge(content, own, value, path)
			continue
		}
		name, ok := c.key(key, path)
		if !ok {
			continue
		}
		if first := own[name]; first != nil {
			c.report(key, path.Child(name), "repeated key: it is also on line %d", first.Line)
		}
		own[name], content[name] = key, c.value(value, path.Child(name))
	}
	return content
}

func (c *converter) merge(content map[string]any, own map[string]*yaml.Node, value *yaml.Node, path *field.Path) {
	for _, source := range mergeSources(value) {
		if source.Kind != yaml.MappingNode {
			c.report(source, path, "<< can only merge mappings")
			continue
		}
		merged := c.mapping(source, path)
		for _, name := range slices.Sorted(maps.Keys(merged)) {
			if key := own[name]; key != nil {
				c.report(key, path.Child(name), "the << after it sets it too, and tools differ on which wins: put << first")
			}
			content[name] = merged[name]
		}
	}
}

func (c *converter) key(node *yaml.Node, path *field.Path) (name string, ok bool) {
	if node.Kind == yaml.MappingNode && node.Style == yaml.FlowStyle {
		c.report(node, path, "has {{ in place of a value: %s", templateHint)
		return "", false
	}
	if node.Kind != yaml.ScalarNode || c.value(node, path) == nil {
		c.report(node, path, "has a key that is not text")
		return "", false
	}
	return keyName(node), true
}

func keyName(node *yaml.Node) string {
	if _, isBoolean := oldBooleans[node.Value]; node.Tag == "!!str" && !isBoolean {
		return node.Value
	}
	switch value, _ := scalar(node); value := value.(type) {
	case string:
		return value
	case float64:
		return strconv.FormatFloat(value, 'g', -1, 32)
	default:
		return fmt.Sprint(value)
	}
}

// The words that are booleans in YAML 1.1, which kubectl reads, and text in YAML 1.2, which the library reads.
var oldBooleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}

func scalar(node *yaml.Node) (any, error) {
	tag := node.ShortTag()
	if truth, found := oldBooleans[node.Value]; found && (node.Style == 0 || tag == "!!bool") {
		return truth, nil
	}
	if !slices.Contains([]string{"!!null", "!!bool", "!!int", "!!float", "!!binary"}, tag) {
		return node.Value, nil
	}
	var value any
	if err := node.Decode(&value); err != nil {
		return node.Value, fmt.Errorf("is not a valid %s", tag)
	}
	switch number := value.(type) {
	case int:
		return int64(number), nil
	case uint64:
		return float64(number), nil
	case float64:
		if math.IsInf(number, 0) || math.IsNaN(number) {
			return node.Value, fmt.Errorf("%s is a number that JSON does not have: put it in quotes", node.Value)
		}
	}
	return value, nil
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func entries(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; i+1 < len(mapping.Content); i += 2 {
			if !yield(resolve(mapping.Content[i]), resolve(mapping.Content[i+1])) {
				return
			}
		}
	}
}

func isMerge(key *yaml.Node) bool { return key.Value == "<<" && key.Tag == "!!merge" }

// mergeSources lists what a << merges, the one that wins last.
func mergeSources(value *yaml.Node) []*yaml.Node {
	if value.Kind != yaml.SequenceNode {
		return []*yaml.Node{value}
	}
	var sources []*yaml.Node
	for _, item := range slices.Backward(value.Content) {
		sources = append(sources, resolve(item))
	}
	return sources
}
