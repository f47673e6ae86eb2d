package reports

import (
	"hushlint/detectors/redact"
	"hushlint/reports/screen"
)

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
