package reports

import (
	"cmp"
	"io"
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports/markdown"
)

// Without details, a summary stays far below the 65,536 characters of a pull request's comment.
const (
	markdownCauses = 8
	markdownPeople = 40
)

// WriteMarkdown writes the summary for a CI job or a chat, or with details every finding.
func (a *Audit) WriteMarkdown(w io.Writer, details bool) error {
	d := markdown.New(w)
	if a.Intake.Sessions == 0 {
		d.Heading(2, "hushlint: nothing to audit")
	} else {
		d.Heading(2, "hushlint: "+markdown.Text(a.Verdict()))
	}
	d.Paragraph(markdown.Text(a.Intake.Headline()))
	if len(a.New) > 0 {
		a.writeMarkdownFixes(d, details)
	}
	d.Table(a.detectorTable(func(f *Finding) redact.Text { return f.Severity }))
	if sentence := a.BashFirst.Sentence(); sentence != "" {
		d.Paragraph("**Bash-first:** " + markdown.Text(sentence))
	}
	a.writeMarkdownPeople(d, details)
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

func (a *Audit) writeMarkdownFixes(d *markdown.Document, details bool) {
	d.Heading(3, "What to fix")
	if details {
		writeMarkdownCauses(d, a.New.Causes())
		return
	}
	causes, left := a.New.Leading(markdownCauses)
	items := make([]markdown.Inline, len(causes))
	for i, cause := range causes {
		items[i] = causeTitle(cause) + markdown.Break + markdownRow(cause.Rows()[0]) + markdown.Break + MarkdownFix(cause[0])
	}
	d.List(items...)
	writeRemainder(d, left, "more cause")
}

func (a *Audit) writeMarkdownPeople(d *markdown.Document, details bool) {
	people := a.People
	if len(people) == 0 {
		return
	}
	if !details && len(people) > markdownPeople {
		// Those with no sessions stay: their sync may be dead.
		people = slices.SortedStableFunc(slices.Values(people), func(a, b *Person) int {
			return cmp.Or(min(a.Sessions, 1)-min(b.Sessions, 1), b.NewFindings-a.NewFindings)
		})[:markdownPeople]
	}
	d.Heading(3, "People")
	d.Table(a.peopleTable(people))
	writeRemainder(d, len(a.People)-len(people), "more member")
}

func writeRemainder(d *markdown.Document, count int, noun redact.Text) {
	if count > 0 {
		d.Paragraph(markdown.Text("And "+units.Count(count, noun)) + "; `--details` lists all.")
	}
}
