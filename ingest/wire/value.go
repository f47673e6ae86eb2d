package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"iter"
	"strings"
	"unsafe"

	"github.com/bytedance/sonic/ast"
	"github.com/bytedance/sonic/decoder"
	"github.com/bytedance/sonic/unquote"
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

func (v value) find(path []any) ast.Node {
	if len(v) == 0 {
		return ast.Node{}
	}
	searcher := ast.NewSearcher(v.peek())
	searcher.ValidateJSON = false
	node, _ := searcher.GetByPath(path...) // the zero Node if there is none
	return node
}

// get returns one value of any type from an object.
func (v value) get(path ...any) value {
	node := v.find(path)
	if !node.Exists() {
		return nil
	}
	raw, _ := node.Raw() // cannot fail on a node that was found
	return unsafe.Slice(unsafe.StringData(raw), len(raw))
}

// field returns one string, number or boolean from an object. It suits rare
// records: every struct that is decoded costs milliseconds to compile.
func (v value) field(path ...any) string {
	node := v.find(path)
	text, _ := node.String() // empty for a missing value, an object or an array
	return strings.Clone(text)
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
		for _, block := range list[item](v) {
			texts = append(texts, block.Text)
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

func list[T any](v value) (items []T) {
	if len(v) > len("[]") {
		decode(v, &items)
	}
	return items
}

// An item is an element of any short list: of files, tools, servers, hooks, to-dos
// or text blocks. They share a type because each type costs a compilation.
type item struct {
	Name        string `json:"name"`
	Path        string `json:"path"`
	Type        string `json:"type"`
	Text        string `json:"text"`
	Content     value  `json:"content"`
	Description value  `json:"description"`
	Command     string `json:"command"`
	Status      string `json:"status"`
	Error       string `json:"error"`
	Model       string `json:"model"`
}

// decode reports whether v is one JSON value. A field of an unexpected type is left
// empty, since the client varies them. The error is dropped: it quotes its input.
func decode[T any](v value, into *T) bool {
	return decodeWith(new(decoder.Decoder), decoder.OptionCopyString, v, into)
}

// decodeWith is decode for the hot path, where a Decoder is worth reusing.
func decodeWith[T any](d *decoder.Decoder, options decoder.Options, v value, into *T) bool {
	d.Reset(v.peek())
	// Most bytes lie in fields that are skipped, so those are not validated.
	d.SetOptions(options | decoder.OptionCaseSensitive | decoder.OptionNoValidateJSON)
	err := d.Decode(into)
	if err == nil {
		return d.CheckTrailings() == nil
	}
	_, mismatch := errors.AsType[*decoder.MismatchTypeError](err)
	_, standardMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !mismatch && !standardMismatch:
		return false
	case v[0] == '{':
		return d.CheckTrailings() == nil
	}
	return v.length() == len(v) // the decoder gave up on the whole, which may be plain text
}
