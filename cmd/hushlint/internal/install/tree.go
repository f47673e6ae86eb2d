package install

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"

	"hushlint/ingest/settings/jsontree"
)

// layout is how a file breaks and indents its lines.
type layout struct{ newline, indent string }

func layoutOf(d *jsontree.Document) layout {
	l := layout{"\n", "  "}
	if bytes.Contains(d.Top().Value.Pack(), []byte("\r\n")) {
		l.newline = "\r\n"
	}
	if members := d.Top().Value.Value.(*hujson.Object).Members; len(members) > 0 {
		if _, indent, ok := strings.Cut(string(members[0].Name.BeforeExtra), "\n"); ok {
			l.indent = cmp.Or(strings.Trim(indent, "\r\n"), l.indent)
		}
	}
	return l
}

func (l layout) lineAt(depth int) hujson.Extra {
	return []byte(l.newline + strings.Repeat(l.indent, depth))
}

// appendAt adds a group to the list at a path of names, creating what is missing, in the file's own layout.
func appendAt(d *jsontree.Document, path []string, group groupJSON) error {
	l, at := layoutOf(d), d.Top()
	for depth, name := range path {
		var empty hujson.ValueTrimmed = &hujson.Object{}
		if depth == len(path)-1 {
			empty = &hujson.Array{}
		}
		if !at.Get(name).Exists() {
			object := at.Value.Value.(*hujson.Object)
			if len(object.Members) == 0 {
				object.AfterExtra = l.lineAt(depth)
			}
			object.Members = append(object.Members, hujson.ObjectMember{
				Name:  hujson.Value{BeforeExtra: l.lineAt(depth + 1), Value: hujson.String(name)},
				Value: hujson.Value{BeforeExtra: []byte(" "), Value: empty},
			})
		}
		if at = at.Get(name); !at.Is(empty.Kind()) {
			return fmt.Errorf("%s:%d: %q must begin with %q; repair it and run this again (nothing was changed)", at.Position().File, at.Position().Line, name, rune(empty.Kind()))
		}
	}
	text, err := json.MarshalIndent(group, strings.Repeat(l.indent, len(path)+1), l.indent)
	if err != nil {
		return err
	}
	element, err := hujson.Parse(bytes.ReplaceAll(text, []byte("\n"), []byte(l.newline)))
	if err != nil {
		return err
	}
	element.BeforeExtra = l.lineAt(len(path) + 1)
	list := at.Value.Value.(*hujson.Array)
	if len(list.Elements) == 0 {
		list.AfterExtra = l.lineAt(len(path))
	}
	list.Elements = append(list.Elements, element)
	return nil
}

// addTexts adds a list of strings to an object that has members, laid out as the last of them is.
func addTexts(n jsontree.Node, name string, texts []string) {
	list := &hujson.Array{}
	for _, text := range texts {
		list.Elements = append(list.Elements, hujson.Value{Value: hujson.String(text)})
	}
	object := n.Value.Value.(*hujson.Object)
	object.Members = append(object.Members, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: object.Members[len(object.Members)-1].Name.BeforeExtra, Value: hujson.String(name)},
		Value: hujson.Value{BeforeExtra: []byte(" "), Value: list},
	})
}

func same(n jsontree.Node) func(jsontree.Node) bool {
	return func(other jsontree.Node) bool { return n.Value == other.Value }
}

// remove deletes the matching items or members, and reports whether that emptied the list or object.
func remove(n jsontree.Node, matches func(jsontree.Node) bool) (emptied bool) {
	switch {
	case n.Is('['):
		list := n.Value.Value.(*hujson.Array)
		return removeFrom(&list.Elements, &list.AfterExtra, func(v *hujson.Value) *hujson.Value { return v }, n, matches)
	case n.Is('{'):
		object := n.Value.Value.(*hujson.Object)
		return removeFrom(&object.Members, &object.AfterExtra, func(m *hujson.ObjectMember) *hujson.Value { return &m.Value }, n, matches)
	}
	return false
}

func removeFrom[T any](entries *[]T, closing *hujson.Extra, valueOf func(*T) *hujson.Value, parent jsontree.Node, matches func(jsontree.Node) bool) (emptied bool) {
	var kept []T
	for i := range *entries {
		child := parent
		child.Value = valueOf(&(*entries)[i])
		if !matches(child) {
			kept = append(kept, (*entries)[i])
		}
	}
	if len(kept) == len(*entries) {
		return false
	}
	*entries = kept
	if len(kept) == 0 {
		*closing = nil
		return true
	}
	valueOf(&kept[len(kept)-1]).AfterExtra = nil // or hujson would write a trailing comma
	return false
}
