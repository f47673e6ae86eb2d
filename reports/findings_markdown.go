package reports

import (
	"hushlint/detectors"
	"hushlint/reports/markdown"
)

// MarkdownTitle is a finding's severity and detector.
func MarkdownTitle(f *Finding) markdown.Inline { return markdown.Strong(f.Severity + " " + f.Detector) }

// MarkdownFix is a finding's fix, with its commands as code.
func MarkdownFix(f *Finding) markdown.Inline { return "*Fix:* " + markdown.Advice(f.Fix) }

func causeTitle(cause Group) markdown.Inline {
	return MarkdownTitle(cause[0]) + " " + markdown.Text(cause.Label())
}

// writeMarkdownCauses writes each cause with every row, and its fix.
func writeMarkdownCauses(d *markdown.Document, causes []Group) {
	for _, cause := range causes {
		d.Paragraph(causeTitle(cause))
		var items []markdown.Inline
		for _, row := range cause.Rows() {
			items = append(items, markdownRow(row))
		}
		items[len(items)-1] += markdown.Break + MarkdownFix(cause[0])
		d.List(items...)
	}
}

func markdownRow(row Group) markdown.Inline {
	f, item := row[0], markdown.Text(row.Message())
	if f.Source.Confidence != detectors.Certain {
		item += " (" + markdown.Text(f.Confidence) + ")"
	}
	if f.Evidence != "" {
		item += markdown.Break + "Evidence: " + markdown.Code(f.Evidence)
	}
	return item + markdown.Break + markdown.Code(f.Place())
}
