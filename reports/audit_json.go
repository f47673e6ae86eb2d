package reports

import (
	"bufio"
	"bytes"
	"io"
	"strings"
)

// WriteJSON writes the findings one at a time, since the encoder would hold them all twice over.
func (a *Audit) WriteJSON(w io.Writer) error {
	rest := *a
	rest.All = []*Finding{}
	var frame bytes.Buffer
	if err := WriteJSON(&frame, &rest); err != nil {
		return err
	}
	// No string holds a raw newline, so this is the key itself.
	const opening = "\n  \"findings\": ["
	head, tail, _ := strings.Cut(frame.String(), opening)
	out := bufio.NewWriter(w)
	out.WriteString(head + opening)
	var item bytes.Buffer
	encoder := newJSONEncoder(&item, "    ")
	for i, f := range a.All {
		item.Reset()
		if err := encoder.Encode(f); err != nil {
			return err
		}
		if i > 0 {
			out.WriteString(",")
		}
		out.WriteString("\n    ")
		out.Write(bytes.TrimSpace(item.Bytes()))
	}
	if len(a.All) > 0 {
		out.WriteString("\n  ")
	}
	out.WriteString(tail)
	return out.Flush() // it remembers the first error
}
