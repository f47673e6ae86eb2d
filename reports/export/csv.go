package export

import (
	"io"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// WriteCSV writes the table for a spreadsheet. Excel needs the byte order mark to read UTF-8.
func (t *Table) WriteCSV(w io.Writer, bom bool) error {
	titles, leads := make([]string, t.schema.NumFields()), make([]string, t.schema.NumFields())
	for i, field := range t.schema.Fields() {
		titles[i] = field.Name
		if i > 0 {
			leads[i] = ","
		}
	}
	header := strings.Join(titles, ",") + "\n"
	if bom {
		header = "\ufeff" + header
	}
	if _, err := io.WriteString(w, header); err != nil {
		return err
	}
	return t.writeLines(w, &lineFormat{
		leads: leads, end: "\n", appendText: appendCSVText,
		dateLayout: time.DateOnly, timeLayout: time.DateTime, zone: t.zone, // Excel takes a time with a T or an offset for text
	})
}

func appendCSVText(b []byte, cell string) []byte {
	if beginsFormula(cell) {
		cell = "'" + cell
	}
	if !strings.ContainsAny(cell, "\",;\n") {
		return append(b, cell...)
	}
	b = append(b, '"')
	for i := range len(cell) {
		b = append(b, cell[i])
		switch {
		case cell[i] == '"':
			b = append(b, '"')
		case cell[i] == ';' && beginsFormula(cell[i+1:]):
			b = append(b, '\'') // where the list separator is a semicolon, a new cell begins here
		}
	}
	return append(b, '"')
}

// beginsFormula looks past what an importer may trim, and knows the signs that a Japanese spreadsheet folds to ASCII.
func beginsFormula(cell string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(cell, func(r rune) bool {
		return unicode.IsSpace(r) || r == '"' || r > unicode.MaxLatin1 && unicode.Is(unicode.Cf, r)
	}))
	switch first {
	case '=', '+', '-', '@', '＝', '＋', '－', '＠', '﹦', '﹢', '﹣', '﹫', '−':
		return true
	}
	return false
}
