package ingest

import (
	"encoding/json"
	"errors"
	"strings"
	"unsafe"

	"github.com/bytedance/sonic"
	"github.com/bytedance/sonic/ast"
	"github.com/bytedance/sonic/decoder"
	"github.com/bytedance/sonic/unquote"
)

// Decoded strings point into the line they came from, and the line's buffer is
// reused. Whatever is kept goes into a column, which copies it, or is cloned.

// rawJSON is a value left undecoded until its shape is known to matter.
type rawJSON = sonic.NoCopyRawMessage

// decode reports whether text is one JSON value. A field of an unexpected type is left
// empty, since the client varies them. The error is dropped: it quotes its input.
func decode[T any](text string, into *T) bool { return decodeWith(new(decoder.Decoder), text, into) }

// decodeWith is decode for the hot path, where a Decoder is worth reusing.
func decodeWith[T any](d *decoder.Decoder, text string, into *T) bool {
	d.Reset(text)
	// Most bytes lie in fields that are skipped, so those are not validated.
	d.SetOptions(decoder.OptionCaseSensitive | decoder.OptionNoValidateJSON)
	err := d.Decode(into)
	if err == nil {
		return d.CheckTrailings() == nil
	}
	_, mismatch := errors.AsType[*decoder.MismatchTypeError](err)
	_, standardMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !mismatch && !standardMismatch:
		return false
	case strings.HasPrefix(text, "{"):
		return d.CheckTrailings() == nil
	}
	return valueLength(text) == len(text) // the decoder gave up on the whole, which may be plain text
}

// valueLength is the length of the JSON value that text begins with, or 0 if there is none.
func valueLength(text string) int {
	from, to := decoder.Skip(bytesOf(text))
	if from < 0 || to > len(text) {
		return 0
	}
	return to
}

// field returns one string or number from a JSON object. It suits rare records:
// every struct that is decoded costs milliseconds to compile.
func field(text string, path ...any) string {
	node := lookUp(text, path)
	value, _ := node.String() // empty for a missing value, an object or an array
	return value
}

func lookUp(text string, path []any) ast.Node {
	if text == "" {
		return ast.Node{}
	}
	searcher := ast.NewSearcher(text)
	searcher.ValidateJSON = false
	node, _ := searcher.GetByPath(path...) // the zero Node if there is none
	return node
}

// alias views bytes as a string without copying them.
func alias(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// bytesOf views a string as bytes, which must not be written to.
func bytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// A textDecoder reads content that is either a string or a list of blocks,
// into memory that it reuses from record to record.
type textDecoder struct{ buffer []byte }

func (d *textDecoder) reset() { d.buffer = d.buffer[:0] }

// text returns the content's text, which is valid until reset.
func (d *textDecoder) text(content rawJSON) string {
	if len(content) < len(`""`) {
		return ""
	}
	if content[0] == '"' {
		return d.unquote(alias(content[1 : len(content)-1]))
	}
	var blocks []wireItem
	decode(alias(content), &blocks)
	texts := make([]string, len(blocks))
	for i, block := range blocks {
		texts[i] = block.Text
	}
	return strings.Join(texts, "\n")
}

func (d *textDecoder) unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted
	}
	if cap(d.buffer)-len(d.buffer) < len(quoted) {
		d.buffer = make([]byte, 0, cap(d.buffer)+len(quoted)) // earlier texts keep the old one
	}
	text := d.buffer[len(d.buffer):]
	if unquote.IntoBytes(quoted, &text) != 0 {
		return ""
	}
	d.buffer = d.buffer[:len(d.buffer)+len(text)]
	return alias(text)
}

// rawField returns one value of any type from a JSON object.
func rawField(text string, path ...any) rawJSON {
	node := lookUp(text, path)
	if !node.Exists() {
		return nil
	}
	raw, _ := node.Raw() // cannot fail on a node that was found
	return bytesOf(raw)
}

// listField decodes one list from a JSON object.
func listField[T any](text string, path ...any) (list []T) {
	if raw := rawField(text, path...); len(raw) > len("[]") {
		decode(alias(raw), &list)
	}
	return list
}
