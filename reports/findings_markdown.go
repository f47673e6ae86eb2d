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

// writeMarkdownCauses writes each cause with every finding, its evidence and its fix.
func writeMarkdownCauses(d *markdown.Document, causes []Group) {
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
				items[i] += markdown.Break + MarkdownFix(f)
			}
		}
		d.List(items...)
	}
}
