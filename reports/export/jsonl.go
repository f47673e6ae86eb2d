package export

import (
	"fmt"
	"io"
	"time"
)

// WriteJSONL writes one JSON object a row, with times in UTC.
func (t *Table) WriteJSONL(w io.Writer) error {
	leads, before := make([]string, t.schema.NumFields()), "{"
	for i, field := range t.schema.Fields() {
		leads[i], before = before+`"`+field.Name+`":`, ","
	}
	return t.writeLines(w, &lineFormat{
		leads: leads, end: "}\n", null: "null", appendText: appendJSONText,
		dateLayout: `"2006-01-02"`, timeLayout: `"2006-01-02T15:04:05.000Z"`, zone: time.UTC,
	})
}

// appendJSONText quotes valid UTF-8, which every cell is.
func appendJSONText(b []byte, cell string) []byte {
	b = append(b, '"')
	copied := 0
	for i := range len(cell) {
		switch c := cell[i]; {
		case c == '"' || c == '\\':
			b, copied = append(append(b, cell[copied:i]...), '\\'), i
		case c < ' ':
			b, copied = fmt.Appendf(append(b, cell[copied:i]...), `\u%04x`, c), i+1
		}
	}
	return append(append(b, cell[copied:]...), '"')
}
