package reports

import (
	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
)

// A Finding is a detector's finding as every format shows it.
type Finding struct {
	ID            string      `json:"id"`
	CauseID       string      `json:"cause_id"`
	New           bool        `json:"new"`
	Detector      redact.Text `json:"detector"`
	Severity      redact.Text `json:"severity"`
	Confidence    redact.Text `json:"confidence"`
	Person        redact.Text `json:"person"`
	Project       redact.Text `json:"project"`
	SessionID     redact.Text `json:"session_id"`
	AgentID       redact.Text `json:"agent_id"`
	Time          units.Time  `json:"time"`
	ClientVersion redact.Text `json:"client_version"`
	File          redact.Text `json:"file"`
	Line          int         `json:"line"`
	RecordUUID    redact.Text `json:"record_uuid"`
	Subject       redact.Text `json:"subject"`
	Message       redact.Text `json:"message"`
	Evidence      redact.Text `json:"evidence"`
	Fix           redact.Text `json:"fix"`

	// ReportedLate is when a baseline first admitted a finding from before the window.
	ReportedLate units.Time `json:"reported_late,omitzero"`

	Source *detectors.Reported `json:"-"` // its position is not masked
}

// newFinding masks the names in a finding's position. Its text is masked already.
func newFinding(f *detectors.Reported, names nameCache) *Finding {
	policy, session := names.policy, names.of(f.Session)
	return &Finding{
		ID: f.ID, CauseID: f.CauseID,
		Detector: redact.Word(f.Detector), Severity: redact.Word(f.Severity), Confidence: redact.Word(f.Confidence),
		Person: session.person, Project: session.project,
		SessionID: session.id, AgentID: policy.Name(f.AgentID),
		Time: units.Time{Time: f.Time}, ClientVersion: redact.Word(f.Version),
		File: policy.Name(f.File), Line: f.Line, RecordUUID: policy.Name(f.UUID),
		Subject: f.Subject, Message: f.Message, Evidence: f.Evidence, Fix: f.Fix,
		Source: f,
	}
}

// Place is the finding's file:line.
func (f *Finding) Place() redact.Text { return redact.Sprintf("%s:%s", f.File, units.Digits(f.Line)) }

// SubjectBeside is the finding's subject, unless the text that it stands beside names that already.
func (f *Finding) SubjectBeside(text redact.Text) redact.Text {
	if redact.Contains(text, units.PathEnd(f.Subject, 1)) {
		return ""
	}
	return f.Subject
}

// A nameCache masks the names of a session once, however many findings it has.
type nameCache struct {
	policy redact.Policy
	masked map[*ingest.SessionInfo]sessionNames
}

type sessionNames struct{ person, project, id redact.Text }

func (c nameCache) of(s *ingest.SessionInfo) sessionNames {
	names, ok := c.masked[s]
	if !ok {
		names = sessionNames{c.policy.Name(s.Person), c.policy.Name(s.ProjectLabel()), c.policy.Name(s.ID)}
		c.masked[s] = names
	}
	return names
}
