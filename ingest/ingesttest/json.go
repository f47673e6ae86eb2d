package ingesttest

import (
	"slices"
	"strconv"

	"github.com/bytedance/sonic/encoder"
)

// An object is a JSON object as alternating keys and values. Unlike a map it
// keeps the client's key order, which byte tests in a reader may rely on.
type object []any

// with returns o followed by more keys and values.
func (o object) with(more ...any) object {
	return append(slices.Clip(o), more...)
}

// withIf is with, for keys that only some records or clients have.
func (o object) withIf(present bool, more ...any) object {
	if !present {
		return o
	}
	return o.with(more...)
}

func appendJSON(buf []byte, value any) []byte {
	switch v := value.(type) {
	case object:
		buf = append(buf, '{')
		for i := 0; i < len(v); i += 2 {
			buf = append(appendJSON(comma(buf, i), v[i]), ':')
			buf = appendJSON(buf, v[i+1])
		}
		return append(buf, '}')
	case []object:
		buf = append(buf, '[')
		for i, item := range v {
			buf = appendJSON(comma(buf, i), item)
		}
		return append(buf, ']')
	case int:
		return strconv.AppendInt(buf, int64(v), 10)
	}
	if err := encoder.EncodeInto(&buf, value, encoder.SortMapKeys|encoder.NoNullSliceOrMap); err != nil {
		panic(err) // Only a test's own Input can hold a value that is not JSON.
	}
	return buf
}

func comma(buf []byte, index int) []byte {
	if index == 0 {
		return buf
	}
	return append(buf, ',')
}

func textBlocks(text string) []object {
	return []object{{"type", "text", "text", text}}
}
