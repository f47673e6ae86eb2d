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
	inks := [...]screen.Ink{detectors.Low: screen.Plain, detectors.Medium: screen.Yellow, detectors.High: screen.Red}
	return s.Paint(inks[f.Source.Severity], f.Severity)
}

// writeCauses writes each cause with its fix, and its worst finding or every one.
func writeCauses(s *screen.Screen, causes []Group, every bool) {
	for n, cause := range causes {
		head := PaintTitle(s, cause[0]) + " "
		if every || n == 0 {
			s.Line("")
		}
		s.Line(head + screen.Clip(cause.Label(), max(s.Width-screen.Width(head), 1)))
		if !every {
			cause = cause[:1]
		}
		for i, f := range cause {
			writeFinding(s, f, every)
			if i == len(cause)-1 || cause[i+1].Fix != f.Fix {
				s.Text(findingIndent+s.Paint(screen.Green, "fix: "), f.Fix)
			}
		}
	}
}

func writeFinding(s *screen.Screen, f *Finding, withEvidence bool) {
	message := f.Message
	if f.Source.Confidence != detectors.Certain && withEvidence {
		message += " [" + f.Confidence + "]"
	}
	s.Text(findingIndent, message)
	if withEvidence && f.Evidence != "" {
		s.Painted(screen.Dim, redact.Repeat(findingIndent, 2)+"> ", f.Evidence)
	}
	s.Line(findingIndent + s.Paint(screen.Cyan, f.Place()))
}
