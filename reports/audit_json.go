package reports

import (
	"bytes"
	"io"
	"strings"
)

// WriteJSON writes the findings one at a time, since the encoder would hold them all twice over.
func (a *Audit) WriteJSON(w io.Writer) error {
	rest := *a
	rest.All = []*Finding{}
	var frame strings.Builder
	if err := WriteJSON(&frame, &rest); err != nil {
		return err
	}
	// No string holds a raw newline, so this is the key itself.
	const opening, indent = "\n  \"findings\": [", "    "
	head, tail, _ := strings.Cut(frame.String(), opening)

	pending := bytes.NewBufferString(head + opening)
	encoder := newJSONEncoder(pending, indent)
	for i, f := range a.All {
		if i > 0 {
			pending.WriteByte(',')
		}
		pending.WriteString("\n" + indent)
		if err := encoder.Encode(f); err != nil {
			return err
		}
		pending.Truncate(pending.Len() - len("\n"))
		if _, err := pending.WriteTo(w); err != nil {
			return err
		}
	}
	if len(a.All) > 0 {
		pending.WriteString("\n  ")
	}
	pending.WriteString(tail)
	_, err := pending.WriteTo(w)
	return err
}
