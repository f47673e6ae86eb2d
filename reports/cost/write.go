package cost

import (
	"io"

	"hushlint/detectors/redact"
	"hushlint/reports"
	"hushlint/reports/markdown"
	"hushlint/reports/screen"
)

// WriteTable writes the report for a terminal.
func (r *Report) WriteTable(w io.Writer, style screen.Style, layout Layout) error {
	s := screen.New(w, style)
	s.Text("", r.Intake.Headline())
	reports.WriteImprint(s, r.Intake.Imprint)
	r.writeSavings(s)
	if r.Usage.Responses > 0 {
		s.Line("")
		reports.WriteCostTable(s, r.Usage.Figures)
	}
	reports.WriteSections(s, r.sections(layout))
	r.writeMethods(s)
	reports.WriteNotes(s, r.notesFor(layout.Top))
	return s.Err()
}

// WriteMarkdown writes the same for a CI summary or a chat.
func (r *Report) WriteMarkdown(w io.Writer, layout Layout) error {
	d := markdown.New(w)
	d.Heading(2, "Claude Code cost")
	d.Paragraph(reports.MarkdownImprint(r.Intake.Headline(), r.Intake.Imprint))
	if r.Usage.Responses > 0 {
		d.Paragraph(markdown.Strong(r.Usage.Sentence()))
	}
	r.listSavings(d, r.savingsTitle(), savingItem)
	reports.MarkdownSections(d, r.sections(layout))
	r.listSavings(d, methodsTitle, methodItem)
	d.Notes(r.notesFor(layout.Top))
	return d.Err()
}

func (r *Report) notesFor(top int) []redact.Text {
	if len(r.folded(top)) > 0 {
		return append(r.Notes(), "--top 0 gives every "+r.byWhat()+" a row of its own.")
	}
	return r.Notes()
}
