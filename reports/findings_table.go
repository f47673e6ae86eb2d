package reports

import (
	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/reports/screen"
)

const findingIndent = "  "

// PaintTitle is a finding's severity, in its colour, and its detector.
func PaintTitle(s *screen.Screen, f *Finding) redact.Text {
	return paintSeverity(s, f) + " " + s.Paint(screen.Bold, f.Detector)
}

func paintSeverity(s *screen.Screen, f *Finding) redact.Text {
	inks := [...]screen.Ink{detectors.Info: screen.Dim, detectors.Low: screen.Plain, detectors.Medium: screen.Yellow, detectors.High: screen.Red}
	return s.Paint(inks[f.Source.Severity], f.Severity)
}

// writeCauses writes each cause with its fix, and its worst row or every one.
func writeCauses(s *screen.Screen, causes []Group, every bool) {
	for _, cause := range causes {
		s.Line("")
		writeCauseTitle(s, cause)
		rows := cause.Rows()
		if !every {
			rows = rows[:1]
		}
		for _, row := range rows {
			writeRow(s, row)
		}
		s.Text(findingIndent+s.Paint(screen.Green, "fix: "), cause[0].Fix)
	}
}

func writeCauseTitle(s *screen.Screen, cause Group) {
	head := PaintTitle(s, cause[0]) + " "
	s.Line(head + screen.Clip(cause.Label(), max(s.Width-screen.Width(head), 1)))
}

func writeRow(s *screen.Screen, row Group) {
	f, message := row[0], row.Message()
	if f.Source.Confidence != detectors.Certain {
		message += " [" + f.Confidence + "]"
	}
	s.Text(findingIndent, message)
	if f.Evidence != "" {
		s.Painted(screen.Dim, redact.Repeat(findingIndent, 2)+"> ", f.Evidence)
	}
	s.Line(findingIndent + s.Paint(screen.Cyan, f.Place()))
}
