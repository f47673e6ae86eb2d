package reports

import (
	"hushlint/detectors/redact"
	"hushlint/reports/markdown"
	"hushlint/reports/screen"
)

// A Section is a table under a heading, for a terminal and for Markdown alike. One with no rows is not written.
type Section struct {
	Title   redact.Text
	Columns []screen.Column
	Rows    [][]redact.Text
}

// WriteSections names the columns for which the terminal has no room.
func WriteSections(s *screen.Screen, sections []Section) {
	for _, section := range sections {
		if len(section.Rows) == 0 {
			continue
		}
		s.Heading(section.Title)
		if leftOut := s.Table(section.Columns, section.Rows); len(leftOut) > 0 {
			s.Painted(screen.Dim, "  ", "No room for "+redact.Join(leftOut, ", ")+"; widen the terminal or use --format json.")
		}
	}
}

// MarkdownSections writes them under third-level headings.
func MarkdownSections(d *markdown.Document, sections []Section) {
	for _, section := range sections {
		if len(section.Rows) > 0 {
			d.Heading(3, markdown.Text(section.Title))
			d.Table(section.Columns, section.Rows)
		}
	}
}
