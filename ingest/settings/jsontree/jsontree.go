// Package jsontree reads a JSON file as a syntax tree that keeps every byte, so that each value has a line and can be edited in place.
package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Position is a place in a file.
type Position struct {
	File string
	Line int
}

// A Document is a file that holds one JSON object.
type Document struct {
	path     string
	root     hujson.Value
	newlines []int // the offset of each
	encoding encoding.Encoding
}

// SyntaxError says why the client would ignore a file.
type SyntaxError struct {
	Line  int
	Cause string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// Parse is as strict as the client, which takes a byte order mark and the UTF-16 of Windows, but no comment or trailing comma.
func Parse(path string, data []byte) (*Document, *SyntaxError) {
	d := &Document{path: path, encoding: encoding.Nop}
	switch {
	case bytes.HasPrefix(data, []byte("\ufeff")):
		d.encoding = unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		d.encoding = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	}
	data, _ = d.encoding.NewDecoder().Bytes(data) // it replaces what it cannot read
	if len(bytes.TrimSpace(data)) == 0 {
		data = []byte("{}\n")
	}
	for i, c := range data {
		if c == '\n' {
			d.newlines = append(d.newlines, i)
		}
	}
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		return nil, &SyntaxError{d.line(int(bad.Offset) - 1), bad.Error()}
	}
	var err error
	if d.root, err = hujson.Parse(data); err != nil || d.root.Value.Kind() != '{' {
		return nil, &SyntaxError{1, "not a JSON object"}
	}
	return d, nil
}

func (d *Document) line(offset int) int {
	before, _ := slices.BinarySearch(d.newlines, offset)
	return before + 1
}

// Top is the object that the file holds.
func (d *Document) Top() Node { return Node{d, &d.root} }

// A Node is a value in a document. One that is absent has no members, items or text.
type Node struct {
	doc   *Document
	Value *hujson.Value
}

// Exists reports whether the value is in the file.
func (n Node) Exists() bool { return n.Value != nil }

// Is reports whether the value is of a kind.
func (n Node) Is(kind hujson.Kind) bool { return n.Exists() && n.Value.Value.Kind() == kind }

// Position is where the value begins.
func (n Node) Position() Position { return Position{n.doc.path, n.doc.line(n.Value.StartOffset)} }

// Get follows a path of names. Of a repeated name the last counts, as in JavaScript.
func (n Node) Get(path ...string) Node {
	for _, want := range path {
		found := Node{doc: n.doc}
		for name, member := range n.Members() {
			if name == want {
				found = member
			}
		}
		n = found
	}
	return n
}

// Members yields an object's values by name.
func (n Node) Members() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		if !n.Is('{') {
			return
		}
		members := n.Value.Value.(*hujson.Object).Members
		for i := range members {
			if !yield(Node{n.doc, &members[i].Name}.Text(), Node{n.doc, &members[i].Value}) {
				return
			}
		}
	}
}

// Items lists an array's values.
func (n Node) Items() []Node {
	if !n.Is('[') {
		return nil
	}
	elements := n.Value.Value.(*hujson.Array).Elements
	items := make([]Node, len(elements))
	for i := range elements {
		items[i] = Node{n.doc, &elements[i]}
	}
	return items
}

// Text is a string's content, or the spelling of a number or boolean.
func (n Node) Text() string {
	if !n.Exists() {
		return ""
	}
	literal, _ := n.Value.Value.(hujson.Literal)
	return literal.String()
}

// Texts is the Text of each item.
func (n Node) Texts() []string {
	var texts []string
	for _, item := range n.Items() {
		texts = append(texts, item.Text())
	}
	return texts
}

// Bytes is the file's content, with whatever has been edited through a Node's Value.
func (d *Document) Bytes() []byte {
	data, _ := d.encoding.NewEncoder().Bytes(d.root.Pack()) // all of Unicode fits
	return data
}
