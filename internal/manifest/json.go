package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// A jsonParser builds the YAML parser's tree. That parser refuses some JSON: surrogate pairs, and one value after another.
type jsonParser struct {
	text    []byte
	decoder *json.Decoder
	// at is the position of offset.
	at     Position
	offset int
}

var errTooDeep = errors.New("too deep")

func parseJSON(text []byte) ([]*yaml.Node, *Problem) {
	p := jsonParser{text: text, decoder: json.NewDecoder(bytes.NewReader(text)), at: Position{Line: 1, Column: 1}}
	p.decoder.UseNumber()
	var documents []*yaml.Node
	for p.advance(); p.offset < len(text); p.advance() {
		document, err := p.value(0)
		switch {
		case errors.Is(err, errTooDeep):
			return nil, tooDeep(p.at)
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return nil, &Problem{Position: p.at, Message: "is not valid JSON: it ends too early"}
		case err != nil:
			return nil, &Problem{Position: p.at, Message: "is not valid JSON: " + err.Error()}
		}
		documents = append(documents, document)
	}
	return documents, nil
}

// advance moves the position to the start of the next token.
func (p *jsonParser) advance() {
	next := len(p.text) - len(bytes.TrimLeft(p.text[p.decoder.InputOffset():], " \t\n,:"))
	for ; p.offset < next; p.offset++ {
		if char := p.text[p.offset]; char == '\n' {
			p.at = Position{Line: p.at.Line + 1, Column: 1}
		} else if utf8.RuneStart(char) {
			p.at.Column++
		}
	}
}

func (p *jsonParser) value(depth int) (*yaml.Node, error) {
	if p.advance(); depth > MaxDepth {
		return nil, errTooDeep
	}
	token, err := p.decoder.Token()
	if err != nil {
		return nil, err
	}
	node := &yaml.Node{Kind: yaml.ScalarNode, Line: p.at.Line, Column: p.at.Column}
	switch token := token.(type) {
	case json.Delim:
		if node.Kind = yaml.SequenceNode; token == '{' {
			node.Kind = yaml.MappingNode
		}
		return node, p.fill(node, depth)
	case string:
		node.Value, node.Style = token, yaml.DoubleQuotedStyle
	case nil:
		node.Value = "null"
	default:
		node.Value = fmt.Sprint(token)
	}
	return node, nil
}

func (p *jsonParser) fill(parent *yaml.Node, depth int) error {
	for p.decoder.More() || parent.Kind == yaml.MappingNode && len(parent.Content)%2 == 1 {
		child, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		parent.Content = append(parent.Content, child)
	}
	p.advance()
	_, err := p.decoder.Token()
	return err
}
