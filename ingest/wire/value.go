package wire

import (
	"bytes"
	"iter"
	"strings"
	"unsafe"

	"github.com/bytedance/sonic/ast"
	"github.com/bytedance/sonic/decoder"
	"github.com/bytedance/sonic/unquote"

	"hushlint/ingest/substr"
)

// A value is JSON left undecoded until its shape is known to matter. It points into
// the line's buffer, which is reused. The strings that it gives out do not.
type value []byte

// UnmarshalJSON keeps the value without copying it.
func (v *value) UnmarshalJSON(data []byte) error {
	*v = data
	return nil
}

// peek views the value as a string, for a test of its bytes. The string must not be kept.
func (v value) peek() string { return unsafe.String(unsafe.SliceData(v), len(v)) }

func (v value) contains(text string) bool { return strings.Contains(v.peek(), text) }

// get returns one value of any type from an object.
func (v value) get(path ...any) value {
	if len(v) == 0 {
		return nil
	}
	searcher := ast.NewSearcher(v.peek())
	searcher.ValidateJSON = false
	node, err := searcher.GetByPath(path...)
	if err != nil {
		return nil
	}
	raw, _ := node.Raw() // cannot fail on a node that was found
	return unsafe.Slice(unsafe.StringData(raw), len(raw))
}

// field returns one string, number or boolean from an object.
func (v value) field(path ...any) string { return v.get(path...).plain() }

// plain is the text of a string, a number or a boolean, and empty for any other value.
func (v value) plain() string {
	switch {
	case len(v) == 0 || v[0] == '{' || v[0] == '[' || string(v) == "null":
		return ""
	case v[0] == '"':
		return v.text()
	}
	return string(v)
}

func (v value) flag(path ...any) bool { return v.field(path...) == "true" }

func (v value) number(path ...any) int64 { return numberAfter(v.field(path...), "") }

// text reads content that is either a string or a list of blocks.
func (v value) text() string {
	if len(v) < len(`""`) {
		return ""
	}
	if v[0] != '"' {
		var texts []string
		for block := range v.elements() {
			texts = append(texts, block.field("text"))
		}
		return strings.Join(texts, "\n")
	}
	quoted := v[1 : len(v)-1]
	if bytes.IndexByte(quoted, '\\') < 0 {
		return string(quoted)
	}
	text, _ := unquote.String(quoted.peek()) // empty for a broken escape
	return text
}

// opensWithTag reports whether a string begins with "<", which some programs write as an escape.
func (v value) opensWithTag() bool { return substr.AnyPrefix(v.peek(), `"<`, `"\u003`) }

// texts yields the strings in JSON, or in a piece of it, each with the last key before it.
func (v value) texts() iter.Seq2[string, value] {
	return func(yield func(key string, text value) bool) {
		key := ""
		for quoted, rest := v.nextString(); quoted != nil; quoted, rest = rest.nextString() {
			if strings.HasPrefix(strings.TrimLeft(rest.peek(), " \t\r\n"), ":") {
				key = string(quoted[1 : len(quoted)-1])
			} else if !yield(key, quoted) {
				return
			}
		}
	}
}

// nextString cuts out the next JSON string, with its quotes.
func (v value) nextString() (quoted, rest value) {
	start := bytes.IndexByte(v, '"')
	for i := start + 1; start >= 0 && i < len(v); i++ {
		switch v[i] {
		case '\\':
			i++
		case '"':
			return v[start : i+1], v[i+1:]
		}
	}
	return nil, nil
}

// length is that of the one JSON value that v begins with, or 0 if there is none.
func (v value) length() int {
	from, to := decoder.Skip(v)
	if from < 0 || to > len(v) {
		return 0
	}
	return to
}

// cut splits off the value that v begins with, and the comma or colon after it. It finds none at the end of a list.
func (v value) cut() (first, rest value) {
	if len(v) == 0 || v[0] == ']' {
		return nil, nil
	}
	if end := v.length(); end > 0 {
		return v[:end], v[end:].pastSeparator()
	}
	return nil, nil
}

func (v value) pastSeparator() value {
	for len(v) > 0 && (v[0] == ',' || v[0] == ':' || v[0] <= ' ') {
		v = v[1:]
	}
	return v
}

// inside is what follows the opening bracket, and empty for a value of another type.
func (v value) inside(bracket byte) value {
	if len(v) <= len("[]") || v[0] != bracket {
		return nil
	}
	return v[1:].pastSeparator()
}

// elements yields the values in a list, up to one that is no valid JSON.
func (v value) elements() iter.Seq[value] {
	return func(yield func(value) bool) {
		for element, rest := v.inside('[').cut(); element != nil && yield(element); {
			element, rest = rest.cut()
		}
	}
}

// members yields the names and values in an object. A name points into the line, and must not be kept.
// It stops at a value that is no valid JSON, which it yields as nil.
// This is as quick as decoding into a struct, for which sonic would first spend milliseconds on compiling.
func (v value) members() iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		for rest := v.inside('{'); len(rest) > 0 && rest[0] != '}'; {
			var name, member value
			name, rest = rest.nextString()
			if member, rest = rest.pastSeparator().cut(); !yield(name.scalar(), member) {
				return
			}
		}
	}
}

// strings is the plain text of each value in a list.
func (v value) strings() (all []string) {
	for element := range v.elements() {
		all = append(all, element.plain())
	}
	return all
}
