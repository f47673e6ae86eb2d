package show

import (
	"io"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports"
	"hushlint/reports/markdown"
)

// WriteMarkdown writes the report for a ticket or a pull request.
func (r *Report) WriteMarkdown(w io.Writer) error {
	d := document{markdown.New(w), r}
	d.Heading(2, markdown.Text(r.title()))
	var facts []markdown.Inline
	for _, fact := range r.facts() {
		facts = append(facts, markdown.Strong(fact.Label)+" "+markdown.Text(fact.Text))
	}
	d.List(append(facts, "**file** "+markdown.Code(r.Session.File))...)
	overview := r.isOverview()
	if overview {
		d.writeVerdict()
		d.writeGiven()
	}
	for i, turn := range r.Turns {
		d.Heading(3, markdown.Text(redact.Sprintf("Turn %s (%s)", units.Digits(turn.Number), r.turnFacts(i))))
		d.writeSteps(turn.Steps)
	}
	for _, stray := range r.strays() {
		d.Heading(3, markdown.Text(stray.strayHeading()))
		d.writeSteps(stray.Steps)
	}
	if overview {
		d.Heading(3, markdown.Text(r.filesHeading()))
		d.Table(r.filesTable())
		d.Notes(append(r.timelineNotes(), r.notes...))
	}
	return d.Err()
}

type document struct {
	*markdown.Document
	report *Report
}

func (d document) writeVerdict() {
	d.Heading(3, markdown.Text(d.report.Verdict()))
	var items []markdown.Inline
	for _, group := range d.report.New.ByDetector() {
		f := group[0]
		items = append(items, reports.MarkdownTitle(f)+" "+markdown.Text(d.report.where(group))+markdown.Break+
			markdown.Text(f.Message)+markdown.Break+reports.MarkdownFix(f))
	}
	d.List(items...)
}

func (d document) writeGiven() {
	d.Heading(3, "What the model was given")
	d.Table(d.report.givenTable())
	if note := d.report.givenNote(); note != "" {
		d.Paragraph(markdown.Text(note))
	}
	d.Table(d.report.subagentTable())
}

// writeSteps writes a list, which the whole text of a step interrupts.
func (d document) writeSteps(steps []*Step) {
	var items []markdown.Inline
	for _, row := range d.report.rows(steps, 0) {
		item, blocks := d.describe(row)
		items = append(items, markdown.Inline(redact.Repeat("↳ ", row.depth))+item)
		if len(blocks) > 0 {
			d.List(items...)
			items = nil
		}
		for _, block := range blocks {
			d.CodeBlock(block)
		}
	}
	d.List(items...)
}

func (d document) describe(row row) (item markdown.Inline, blocks []redact.Text) {
	step := row.step
	switch {
	case step == nil:
		return markdown.Text(row.summary), nil
	case step.Kind == toolCall:
		item = markdown.Text(step.status()+": "+step.Tool) + " " + markdown.Code(step.Text) + " " + markdown.Text(step.aside())
		if blocks = step.callBlocks(); step.why() != "" {
			item = markdown.Inline(strings.TrimRight(string(item), " ")) + markdown.Break + markdown.Text(step.why())
		}
	case redact.Contains(step.Text, "\n"):
		item, blocks = markdown.Strong(step.Kind), []redact.Text{step.Text}
	default:
		item = markdown.Strong(step.Kind) + " " + markdown.Text(step.Text)
	}
	item = markdown.Inline(strings.TrimRight(string(item), " "))
	for _, f := range step.findings {
		item += markdown.Break + reports.MarkdownTitle(f) + " " + markdown.Text(f.Message) + " " + markdown.Code(f.Place())
	}
	return item, blocks
}

func (s *Step) callBlocks() (blocks []redact.Text) {
	var arguments []redact.Text
	for _, argument := range s.Arguments {
		arguments = append(arguments, argument.Name+": "+argument.Value)
	}
	if len(arguments) > 0 {
		blocks = append(blocks, redact.Join(arguments, "\n"))
	}
	if s.Output != "" {
		blocks = append(blocks, s.Output)
	}
	return blocks
}
