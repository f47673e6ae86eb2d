package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/tailscale/hujson"
)

const byteOrderMark = "\ufeff"

// A document is a JSON file as a syntax tree that keeps every byte, so that it gives lines and can be edited in place.
type document struct {
	path     string
	root     hujson.Value
	newlines []int // the offset of each
	hasBOM   bool
}

// syntaxError says why the client would ignore a file.
type syntaxError struct {
	line  int
	cause string
}

func (e *syntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.line, e.cause) }

// parseDocument is as strict as the client, which takes a BOM but no comment or trailing comma.
func parseDocument(path string, data []byte) (*document, *syntaxError) {
	d := &document{path: path}
	data, d.hasBOM = bytes.CutPrefix(data, []byte(byteOrderMark))
	if len(bytes.TrimSpace(data)) == 0 {
		data = []byte("{}\n")
	}
	for i, c := range data {
		if c == '\n' {
			d.newlines = append(d.newlines, i)
		}
	}
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		return nil, &syntaxError{d.line(int(bad.Offset) - 1), bad.Error()}
	}
	var err error
	if d.root, err = hujson.Parse(data); err != nil || d.root.Value.Kind() != '{' {
		return nil, &syntaxError{1, "not a JSON object"}
	}
	return d, nil
}

func (d *document) line(offset int) int {
	before, _ := slices.BinarySearch(d.newlines, offset)
	return before + 1
}

func (d *document) top() node { return node{d, &d.root} }

// A node is a value in a document. One that is absent has no members, items or text.
type node struct {
	doc   *document
	value *hujson.Value
}

func (n node) exists() bool { return n.value != nil }

func (n node) is(kind hujson.Kind) bool { return n.exists() && n.value.Value.Kind() == kind }

func (n node) position() Position { return Position{n.doc.path, n.doc.line(n.value.StartOffset)} }

// get follows a path of names. Of a repeated name the last counts, as in JavaScript.
func (n node) get(path ...string) node {
	for _, want := range path {
		found := node{doc: n.doc}
		for name, member := range n.members() {
			if name == want {
				found = member
			}
		}
		n = found
	}
	return n
}

func (n node) members() iter.Seq2[string, node] {
	return func(yield func(string, node) bool) {
		if !n.is('{') {
			return
		}
		members := n.value.Value.(*hujson.Object).Members
		for i := range members {
			if !yield(node{n.doc, &members[i].Name}.text(), node{n.doc, &members[i].Value}) {
				return
			}
		}
	}
}

func (n node) items() []node {
	if !n.is('[') {
		return nil
	}
	elements := n.value.Value.(*hujson.Array).Elements
	items := make([]node, len(elements))
	for i := range elements {
		items[i] = node{n.doc, &elements[i]}
	}
	return items
}

// text is a string's content, or the spelling of a number or boolean.
func (n node) text() string {
	if !n.exists() {
		return ""
	}
	literal, _ := n.value.Value.(hujson.Literal)
	return literal.String()
}

func (n node) texts() []string {
	var texts []string
	for _, item := range n.items() {
		texts = append(texts, item.text())
	}
	return texts
}
