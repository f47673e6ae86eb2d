package cost

import (
	"io"

	"hushlint/detectors/redact"
	"hushlint/reports"
	"hushlint/reports/markdown"
	"hushlint/reports/screen"
)

// WriteTable writes the report for a terminal, with at most top groups unless top is 0.
func (r *Report) WriteTable(w io.Writer, style screen.Style, top int) error {
	s := screen.New(w, style)
	s.Text("", r.Intake.Headline())
	reports.WriteImprint(s, r.Intake.Imprint)
	if r.Usage.Responses > 0 {
		s.Line("")
		reports.WriteCostTable(s, r.Usage.Figures)
	}
	for _, section := range r.sections(top) {
		s.Heading(section.title)
		if leftOut := s.Table(section.columns, section.rows); len(leftOut) > 0 {
			s.Painted(screen.Dim, "  ", "No room for "+redact.Join(leftOut, ", ")+"; widen the terminal or use --format json.")
		}
	}
	reports.WriteNotes(s, r.notesFor(top))
	return s.Err()
}

// WriteMarkdown writes the same for a CI summary or a chat.
func (r *Report) WriteMarkdown(w io.Writer, top int) error {
	d := markdown.New(w)
	d.Heading(2, "Claude Code cost")
	d.Paragraph(reports.MarkdownImprint(r.Intake.Headline(), r.Intake.Imprint))
	if r.Usage.Responses > 0 {
		d.Paragraph(markdown.Strong(r.Usage.Sentence()))
	}
	for _, section := range r.sections(top) {
		d.Heading(3, markdown.Text(section.title))
		d.Table(section.columns, section.rows)
	}
	d.Notes(r.notesFor(top))
	return d.Err()
}

func (r *Report) notesFor(top int) []redact.Text {
	if len(r.folded(top)) > 0 {
		return append(r.Notes(), "--top 0 gives every "+r.By+" a row of its own.")
	}
	return r.Notes()
}
