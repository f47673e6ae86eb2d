package reports

import (
	"io"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/reports/screen"
)

// WriteDetectorList writes one line for each detector.
func WriteDetectorList(w io.Writer, style screen.Style, list []*detectors.Detector) error {
	rows := make([][]redact.Text, len(list))
	for i, d := range list {
		rows[i] = []redact.Text{redact.Word(d), redact.Word(d.Severity), d.Title}
	}
	s := screen.New(w, style)
	s.Table([]screen.Column{{Title: "detector"}, {Title: "severity"}, {Title: "finds", Elastic: true}}, rows)
	s.Line("")
	s.Text("", "For one detector's rule, limits and fix: hushlint explain DETECTOR")
	return s.Err()
}

// WriteExplanation writes all that a detector says about itself.
func WriteExplanation(w io.Writer, style screen.Style, d *detectors.Detector) error {
	s := screen.New(w, style)
	s.Painted(screen.Bold, "", redact.Word(d)+" ("+redact.Word(d.Severity)+"): "+d.Title)
	for _, part := range d.Explanation() {
		s.Heading(part.Heading)
		s.Text("  ", part.Text)
	}
	return s.Err()
}
