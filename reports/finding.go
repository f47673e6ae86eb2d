package reports

import (
	"fmt"
	"strings"

	"hushlint/ingest/slashpath"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
)

// A Finding is a detector's finding as every format shows it.
type Finding struct {
	ID            string     `json:"id"`
	CauseID       string     `json:"cause_id"`
	New           bool       `json:"new"`
	Detector      string     `json:"detector"`
	Severity      string     `json:"severity"`
	Confidence    string     `json:"confidence"`
	Person        string     `json:"person"`
	Project       string     `json:"project"`
	SessionID     string     `json:"session_id"`
	AgentID       string     `json:"agent_id"`
	Time          units.Time `json:"time"`
	ClientVersion string     `json:"client_version"`
	File          string     `json:"file"`
	Line          int        `json:"line"`
	RecordUUID    string     `json:"record_uuid"`
	Subject       string     `json:"subject"`
	Message       string     `json:"message"`
	Evidence      string     `json:"evidence"`
	Fix           string     `json:"fix"`

	Source *detectors.Finding `json:"-"` // its position is not masked
}

// newFinding masks the names in a finding's position. Its text is masked already.
func newFinding(f *detectors.Finding, names nameCache) *Finding {
	policy := names.policy
	return &Finding{
		ID: f.ID, CauseID: f.CauseID,
		Detector: f.Detector.Name, Severity: f.Severity.String(), Confidence: f.Confidence.String(),
		Person: policy.Name(f.Session.Person), Project: names.of(f.Session.Project),
		SessionID: names.of(f.Session.ID), AgentID: policy.Name(f.AgentID),
		Time: units.Time{Time: f.Time}, ClientVersion: f.Version.String(),
		File: names.of(f.File), Line: f.Line, RecordUUID: policy.Name(f.UUID),
		Subject: f.Subject, Message: f.Message, Evidence: f.Evidence, Fix: f.Fix,
		Source: f,
	}
}

// Place is the finding's file:line.
func (f *Finding) Place() string { return fmt.Sprintf("%s:%d", f.File, f.Line) }

// SubjectBeside is the finding's subject, unless the text that it stands beside names that already.
func (f *Finding) SubjectBeside(text string) string {
	if strings.Contains(text, slashpath.End(f.Subject, 1)) {
		return ""
	}
	return f.Subject
}

// A nameCache masks once the names that many findings share.
type nameCache struct {
	policy redact.Policy
	masked map[string]string
}

func (c nameCache) of(name string) string {
	masked, ok := c.masked[name]
	if !ok {
		masked = c.policy.Name(name)
		c.masked[name] = masked
	}
	return masked
}
