package reports

import (
	"cmp"
	"io"
	"slices"

	"hushlint/detectors"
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
	if a.Scan.Sessions == 0 {
		d.Heading(2, "hushlint: nothing to audit")
	} else {
		d.Heading(2, "hushlint: "+markdown.Text(a.Verdict()))
	}
	d.Paragraph(markdown.Text(a.Scan.Headline()))
	if len(a.New) > 0 {
		d.Table(a.detectorTable(func(f *Finding) string { return f.Severity }))
		a.writeMarkdownCauses(d, details)
	}
	if sentence := a.BashFirst.Sentence(); sentence != "" {
		d.Paragraph("**Bash-first:** " + markdown.Text(sentence))
	}
	a.writeMarkdownPeople(d, details)
	if a.Scan.Sessions > 0 {
		d.Heading(3, "Cost")
		d.Paragraph(markdown.Text(a.Usage.Sentence() + "."))
		d.Table(a.Usage.Table())
	}
	if notes := a.Notes(); len(notes) > 0 {
		d.Heading(3, "Notes")
		d.Notes(notes)
	}
	return d.Err()
}

func (a *Audit) writeMarkdownCauses(d *markdown.Document, details bool) {
	d.Heading(3, "What to fix")
	all := a.Causes()
	if details {
		WriteMarkdownCauses(d, all)
		return
	}
	var items []markdown.Inline
	for _, cause := range a.WorstCauses(markdownCauses) {
		f := cause[0]
		items = append(items, causeTitle(cause)+markdown.Break+markdown.Text(f.Message)+markdown.Break+fixLine(f)+markdown.Break+markdown.Code(f.Place()))
	}
	d.List(items...)
	writeRemainder(d, len(all)-len(items), "more cause")
}

// WriteMarkdownCauses writes each cause with every finding, its evidence and its fix.
func WriteMarkdownCauses(d *markdown.Document, causes []Group) {
	for _, cause := range causes {
		d.Paragraph(causeTitle(cause))
		items := make([]markdown.Inline, len(cause))
		for i, f := range cause {
			items[i] = markdown.Text(f.Message)
			if f.Source.Confidence != detectors.Certain {
				items[i] += " (" + markdown.Text(f.Confidence) + ")"
			}
			if f.Evidence != "" {
				items[i] += markdown.Break + "Evidence: " + markdown.Code(f.Evidence)
			}
			items[i] += markdown.Break + markdown.Code(f.Place())
			if i == len(cause)-1 || cause[i+1].Fix != f.Fix {
				items[i] += markdown.Break + fixLine(f)
			}
		}
		d.List(items...)
	}
}

func causeTitle(cause Group) markdown.Inline {
	return markdown.Strong(cause[0].Severity+" "+cause[0].Detector) + " " + markdown.Text(cause.Label())
}

func fixLine(f *Finding) markdown.Inline { return "*Fix:* " + markdown.Advice(f.Fix) }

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

func writeRemainder(d *markdown.Document, count int, noun string) {
	if count > 0 {
		d.Paragraph(markdown.Text("And "+units.Count(count, noun)) + "; `--details` lists all.")
	}
}
