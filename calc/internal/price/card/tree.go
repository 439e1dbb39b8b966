package card

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/goccy/go-json/jsontext"

	"github.com/corehours/corehours/calc/internal/phrase"
)

const (
	maxDepth = 16
	// No object of a card has half as many keys, and looking one up is linear.
	mostKeys = 100
)

// A node is a JSON value that knows where it stood, so that a problem can name its line and path.
type node struct {
	kind     jsontext.Kind
	text     string
	key      string
	children []*node
	parent   *node
	index    int
	line     int
	read     bool
}

func (n *node) path() string {
	switch {
	case n.parent == nil:
		return ""
	case n.parent.kind == jsontext.KindBeginArray:
		return n.parent.path() + "[" + strconv.Itoa(n.index) + "]"
	case n.parent.parent == nil:
		return n.key
	}
	return n.parent.path() + "." + n.key
}

// get returns an object's member, or nil, and marks it as known.
func (n *node) get(key string) *node {
	if n == nil || n.kind != jsontext.KindBeginObject {
		return nil
	}
	for _, child := range n.children {
		if child.key == key {
			child.read = true
			return child
		}
	}
	return nil
}

type treeParser struct {
	text         string
	decoder      *jsontext.Decoder
	offset, line int
}

func parseTree(text string) (*node, *Problem) {
	p := treeParser{text: text, decoder: jsontext.NewDecoder(strings.NewReader(text)), line: 1}
	root := &node{}
	if problem := p.value(root, 0); problem != nil {
		return nil, problem
	}
	if _, err := p.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, &Problem{Line: p.lineAt(p.decoder.InputOffset()),
			Message: "There is text after the card's closing brace. Remove it."}
	}
	return root, nil
}

func (p *treeParser) lineAt(offset int64) int {
	if end := min(int(offset), len(p.text)); end > p.offset {
		p.line += strings.Count(p.text[p.offset:end], "\n")
		p.offset = end
	}
	return p.line
}

func (p *treeParser) value(n *node, depth int) *Problem {
	token, err := p.decoder.ReadToken()
	if err != nil {
		return p.syntax(n, err)
	}
	n.kind, n.text, n.line = token.Kind(), token.String(), p.lineAt(p.decoder.InputOffset())
	if n.kind != jsontext.KindBeginObject && n.kind != jsontext.KindBeginArray {
		return nil
	}
	if depth == maxDepth {
		return &Problem{n.line, n.path(), "The card is nested past the limit of 16 levels."}
	}
	for kind := p.decoder.PeekKind(); kind != jsontext.KindEndObject &&
		kind != jsontext.KindEndArray; kind = p.decoder.PeekKind() {
		child := &node{parent: n, index: len(n.children)}
		if n.kind == jsontext.KindBeginObject {
			token, err = p.decoder.ReadToken()
			if err != nil {
				return p.syntax(n, err)
			}
			child.key = token.String()
			if child.index == mostKeys {
				return &Problem{n.line, n.path(), "This object is past the limit of 100 keys."}
			}
		}
		if problem := p.value(child, depth+1); problem != nil {
			return problem
		}
		n.children = append(n.children, child)
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return p.syntax(n, err)
	}
	return nil
}

func (p *treeParser) syntax(n *node, err error) *Problem {
	var syntax *jsontext.SyntacticError
	if !errors.As(err, &syntax) || errors.Is(err, io.ErrUnexpectedEOF) {
		return &Problem{p.lineAt(int64(len(p.text))), n.path(),
			"The card ends too early. Check that every brace, bracket and quotation mark is closed."}
	}
	line := p.lineAt(syntax.ByteOffset)
	if errors.Is(err, jsontext.ErrDuplicateName) {
		child := node{parent: n, key: syntax.JSONPointer.LastToken()}
		return &Problem{line, child.path(),
			fmt.Sprintf("The key %s is given twice. Keep one.", phrase.Quote(child.key))}
	}
	message := fmt.Sprintf("This is not valid JSON at %s. Check the commas and quotation marks.",
		phrase.Quote(p.text[p.offset:]))
	return &Problem{line, n.path(), message}
}
