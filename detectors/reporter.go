package detectors

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/slashpath"
)

// The longest excerpts of transcript text, in characters.
const (
	maxSubject  = 300
	maxEvidence = 200
	maxQuote    = 80
)

// A Reporter collects findings. It is the one place where transcript text is
// masked and shortened on its way into them.
type Reporter struct {
	Config   *config.Config
	Policy   redact.Policy
	Detector *Detector
	Findings []*Reported
}

// A Pass is one detector's look at one session.
type Pass struct {
	*Reporter
	Session *ingest.Session
	Notes   Notes

	closings map[int]wording.Closing // by turn, for the next detector
}

// Report records a finding at a record of the session.
func (p *Pass) Report(at ingest.Record, f Finding) { p.ReportAt(at.Position(), f) }

// ReportAt completes a finding and records it.
func (r *Reporter) ReportAt(at ingest.Position, found Finding) {
	d, session := r.Detector, at.Session
	f := Reported{Finding: found, Detector: d, Position: at}
	f.Finding.Subject, f.Finding.Evidence = "", "" // raw text goes no further
	f.Severity = cmp.Or(f.Severity, d.Severity)
	f.Fix = cmp.Or(f.Fix, d.Fix)
	f.Standing = f.Standing || d.Standing
	f.Ignored = r.Config.Ignores(d.Name, found.Subject, session.Project)

	// Ids are published, so they are made of masked text under every policy.
	masked := redact.Mask.Quote(found.Subject, maxSubject)
	record := at.UUID
	if record == "" {
		record = cmp.Or(session.ID, at.File) + ":" + strconv.Itoa(at.Line)
	}
	f.ID = fingerprint(d.Name, record, string(masked))
	f.CauseID = fingerprint(d.Name, session.Person, session.Project, string(masked))
	if masked != "" {
		f.SubjectID = fingerprint(string(masked))
	}

	if r.Policy != redact.Mask {
		masked = r.Policy.Quote(found.Subject, maxSubject)
	}
	f.Subject, f.Evidence = masked, r.Policy.Quote(found.Evidence, maxEvidence)
	r.Findings = append(r.Findings, &f)
}

func fingerprint(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// Quote makes transcript text fit for a message.
func (r *Reporter) Quote(text string) redact.Text { return r.Policy.Quote(text, maxQuote) }

// QuoteEnd quotes how a long text ends. It masks first and cuts second.
func (r *Reporter) QuoteEnd(text string) redact.Text {
	return "…" + redact.Tail(r.Policy.Block(text), maxQuote)
}

// Path quotes a path from the session's first directory.
func (p *Pass) Path(path string) redact.Text { return p.Quote(slashpath.Relative(p.Session.Dir, path)) }

// Call names a call for a message, as the client shows it: "Write(src/a.go)".
func (p *Pass) Call(call ingest.Call) redact.Text {
	if call.Subject() == "" {
		return p.Policy.Name(call.Tool())
	}
	return p.Policy.Name(call.Tool()) + "(" + p.Path(call.Subject()) + ")"
}

// Thread names a thread for a message, as in "the Explore subagent".
func (p *Pass) Thread(thread *ingest.Thread) redact.Text {
	switch {
	case !thread.IsSubagent():
		return "the main thread"
	case thread.AgentType == "":
		return "a subagent"
	}
	return "the " + p.Policy.Name(thread.AgentType) + " subagent"
}
