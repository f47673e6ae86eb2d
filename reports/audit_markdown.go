package reports

import (
	"cmp"
	"io"
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports/markdown"
)

// These keep a summary short, since a pull request's comment takes 65,536 characters. No high cause is ever left out.
const (
	markdownCauses = 8
	markdownPeople = 40
)

// WriteMarkdown writes the summary for a CI job or a chat, or with details every finding.
func (a *Audit) WriteMarkdown(w io.Writer) error {
	d := markdown.New(w)
	if a.Silence.Total {
		d.Heading(2, "hushlint: "+markdown.Text(a.Silence.Warning))
		d.Paragraph(markdown.Strong(a.Verdict()))
	} else {
		d.Heading(2, "hushlint: "+markdown.Text(a.Verdict()))
	}
	d.Paragraph(MarkdownImprint(a.Intake.Headline(), a.Intake.Imprint))
	if !a.Silence.Total && a.Silence.Warning != "" {
		d.Paragraph(markdown.Strong(a.Silence.Warning))
	}
	causes, left := a.Leading(markdownCauses)
	a.writeMarkdownSection(d, "What to fix", causes)
	a.writeRemainder(d, left, "more cause")
	a.writeMarkdownSection(d, "Reported before", a.Before.Causes())
	d.Table(a.detectorTable(func(f *Finding) redact.Text { return f.Severity }))
	if sentence := a.BashFirst.Sentence(); sentence != "" {
		d.Paragraph("**Bash-first:** " + markdown.Text(sentence))
	}
	for _, rule := range a.Rules {
		d.Paragraph(markdown.Text(rule.Sentence()))
	}
	a.writeMarkdownPeople(d)
	if a.Intake.Sessions > 0 {
		d.Heading(3, "Cost")
		d.Paragraph(markdown.Text(a.Usage.Sentence() + "."))
		d.Table(CostTable(a.Usage.Figures))
	}
	if notes := a.Notes(); len(notes) > 0 {
		d.Heading(3, "Notes")
		d.Notes(notes)
	}
	return d.Err()
}

func (a *Audit) writeMarkdownSection(d *markdown.Document, title markdown.Inline, causes []Group) {
	if len(causes) == 0 {
		return
	}
	d.Heading(3, title)
	if a.details {
		writeMarkdownCauses(d, causes)
		return
	}
	items := make([]markdown.Inline, len(causes))
	for i, cause := range causes {
		items[i] = causeTitle(cause) + markdown.Break + markdownRow(cause.Rows()[0]) + markdown.Break + MarkdownFix(cause[0])
	}
	d.List(items...)
}

func (a *Audit) writeMarkdownPeople(d *markdown.Document) {
	people := a.People
	if len(people) == 0 {
		return
	}
	if !a.details && len(people) > markdownPeople {
		// Those with no sessions stay: their sync may be dead.
		people = slices.SortedStableFunc(slices.Values(people), func(a, b *Person) int {
			return cmp.Or(min(a.Sessions, 1)-min(b.Sessions, 1), b.NewFindings-a.NewFindings)
		})[:markdownPeople]
	}
	d.Heading(3, "People")
	d.Table(a.peopleTable(people))
	a.writeRemainder(d, len(a.People)-len(people), "more member")
}

func (a *Audit) writeRemainder(d *markdown.Document, count int, noun redact.Text) {
	if count > 0 {
		d.Paragraph(markdown.Text("And "+units.Count(count, noun)) + "; " + markdown.Code(a.DetailsCommand()) + " lists all.")
	}
}
