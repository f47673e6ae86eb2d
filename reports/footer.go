package reports

import (
	"hushlint/detectors/redact"
	"hushlint/reports/markdown"
	"hushlint/reports/screen"
)

// WriteImprint writes what shaped a report.
func WriteImprint(s *screen.Screen, imprint Imprint) {
	for _, sentence := range imprint.Sentences() {
		s.Painted(screen.Dim, "", sentence)
	}
}

// MarkdownImprint is a report's headline, and then what shaped it.
func MarkdownImprint(headline redact.Text, imprint Imprint) markdown.Inline {
	return markdown.Text(headline + " " + redact.Join(imprint.Sentences(), " "))
}

// WriteNotes writes a report's caveats as a list.
func WriteNotes(s *screen.Screen, notes []redact.Text) {
	if len(notes) > 0 {
		s.Line("")
	}
	for _, note := range notes {
		s.Painted(screen.Dim, "* ", note)
	}
}

// WriteNext suggests what to run next, one command a line.
func WriteNext(s *screen.Screen, commands ...redact.Text) {
	lead := s.Paint(screen.Bold, "Next: ")
	for _, command := range commands {
		s.Line(lead + command)
		lead = redact.Repeat(" ", screen.Width(lead))
	}
}
