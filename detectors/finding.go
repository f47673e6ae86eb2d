package detectors

import (
	"cmp"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/ingest"
)

// A Finding is one failure, as a detector words it.
type Finding struct {
	Subject    string // transcript text as found, which the Reporter masks
	Evidence   string // likewise
	Message    redact.Text
	Fix        redact.Text
	Severity   Severity
	Confidence Confidence
	Standing   bool
}

// Reported is a Finding as the [Reporter] completed it, with the record that proves it.
type Reported struct {
	Finding
	Subject, Evidence redact.Text // in place of the Finding's

	Detector *Detector
	Ignored  bool // by a rule in the configuration
	IDs
	ingest.Position
}

// IDs are a finding's fingerprints.
type IDs struct {
	ID        string // survives a moved file or a reworded message
	CauseID   string // shared by the findings that one change would fix
	SubjectID string // shared by those with one subject, whoever has them; empty for none
}

// Compare orders findings worst first, then oldest first. No two are equal.
func Compare(a, b *Reported) int {
	if order := cmp.Or(int(b.Severity)-int(a.Severity), a.Time.Compare(b.Time)); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line,
		strings.Compare(a.Detector.Name, b.Detector.Name), cmp.Compare(a.Subject, b.Subject), strings.Compare(a.ID, b.ID))
}

// Severity says how much a failure matters. Greater is worse.
type Severity uint8

// The severities.
const (
	Info Severity = iota + 1 // true, but harmless or beyond the person's power
	Low
	Medium
	High
)

func (s Severity) String() string { return [...]string{"", "info", "low", "medium", "high"}[s] }

// SeverityNamed is the severity that has a name, or 0 if none does.
func SeverityNamed(name string) Severity {
	s := High
	for s > 0 && s.String() != name {
		s--
	}
	return s
}

// Confidence says how sure it is that a failure happened.
type Confidence uint8

// The degrees of confidence.
const (
	Certain  Confidence = iota // the client recorded it
	Likely                     // it was inferred
	Possible                   // a hint, shown only on request
)

func (c Confidence) String() string { return [...]string{"certain", "likely", "possible"}[c] }
