package detectors

import (
	"slices"
	"sync"

	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/ingest"
)

// An Audit runs detectors over the sessions of one scan.
type Audit struct {
	detectors []*Detector
	surveys   []Survey // beside detectors; nil where a detector has none
	config    *config.Config
	policy    redact.Policy

	mu       sync.Mutex
	findings []*Reported
	notes    map[*ingest.SessionInfo]sessionNote
}

// A sessionNote is what is kept of a session besides its findings.
type sessionNote struct {
	unknown    []*Detector
	steering   sessionSteering
	ruleChecks []ruleCheck
}

// NewAudit prepares to run the given detectors.
func NewAudit(detectors []*Detector, config *config.Config, policy redact.Policy) *Audit {
	a := &Audit{
		detectors: detectors, surveys: make([]Survey, len(detectors)), config: config, policy: policy,
		notes: map[*ingest.SessionInfo]sessionNote{},
	}
	for i, d := range detectors {
		if d.NewSurvey != nil {
			a.surveys[i] = d.NewSurvey()
		}
	}
	return a
}

// Visit checks one session. It is safe for concurrent use, as [ingest.Scan] needs.
func (a *Audit) Visit(session *ingest.Session) {
	pass := Pass{Reporter: &Reporter{Config: a.config, Policy: a.policy}, Session: session}
	note := sessionNote{steering: steeringOf(session)}
	for i, d := range a.detectors {
		pass.Detector = d
		before := len(pass.Findings)
		if d.Run != nil {
			d.Run(&pass)
		}
		if a.surveys[i] != nil {
			a.surveys[i].Observe(session)
		}
		asserted := slices.ContainsFunc(pass.Findings[before:], func(f *Reported) bool { return f.Confidence != Possible })
		if !asserted && d.Sees != nil && !d.Sees(session) {
			note.unknown = append(note.unknown, d)
		}
	}
	note.ruleChecks = pass.ruleChecks
	a.mu.Lock()
	defer a.mu.Unlock()
	a.findings = append(a.findings, pass.Findings...)
	a.notes[session.SessionInfo] = note
}

// A Result is what an audit found in the sessions and the time that a filter picks.
type Result struct {
	Findings []*Reported // worst first, hints included
	Earlier  []*Reported // what the filter would pick but for the start of its window, as far as it was read
	Ignored  int
	Coverage []Coverage
	Steering Steering
	Rules    []RuleCount
}

// Coverage says in how many sessions a detector's silence means anything.
type Coverage struct {
	Detector         *Detector
	Checked, Unknown int
}

// Finish concludes the audit once the scan is over.
func (a *Audit) Finish(corpus *ingest.Corpus, filter ingest.Filter) *Result {
	reporter := &Reporter{Config: a.config, Policy: a.policy, Findings: a.findings}
	for i, survey := range a.surveys {
		if survey != nil {
			reporter.Detector = a.detectors[i]
			survey.Conclude(reporter, corpus)
		}
	}
	var inWindow, earlier []*Reported
	unbounded := filter.FromTheStart()
	for _, f := range withoutCopies(reporter.Findings) {
		switch {
		case filter.PicksSession(f.Session) && filter.PicksTime(f.Time):
			inWindow = append(inWindow, f)
		case unbounded.PicksSession(f.Session) && unbounded.PicksTime(f.Time) && !f.Ignored:
			earlier = append(earlier, f)
		}
	}
	result := NewResult(inWindow)
	result.Earlier = earlier

	sessions := filter.Sessions(corpus)
	unknown, steeredProjects, countedEdits := map[*Detector]int{}, firstSeen{}, firstSeen{}
	for _, s := range sessions {
		note := a.notes[s]
		for _, d := range note.unknown {
			unknown[d]++
		}
		result.Steering.add(note.steering, filter, countedEdits)
		if note.steering.steered > 0 && steeredProjects.add(s.Project) {
			result.Steering.Projects++
		}
	}
	for _, d := range a.detectors {
		result.Coverage = append(result.Coverage, Coverage{d, len(sessions) - unknown[d], unknown[d]})
	}
	if slices.Contains(a.detectors, RuleBroken) {
		result.Rules = a.countRules(sessions, filter)
	}
	return result
}

// NewResult sorts findings and counts out the ignored ones.
func NewResult(findings []*Reported) *Result {
	all := len(findings)
	findings = slices.DeleteFunc(findings, func(f *Reported) bool { return f.Ignored })
	slices.SortFunc(findings, Compare)
	return &Result{Findings: findings, Ignored: all - len(findings)}
}

// withoutCopies keeps, of a finding that forks repeat, the original session's, unless it went on to be high only in a fork.
func withoutCopies(findings []*Reported) []*Reported {
	kept, index := findings[:0], make(map[string]int, len(findings))
	for _, f := range findings {
		if i, seen := index[f.ID]; !seen {
			index[f.ID] = len(kept)
			kept = append(kept, f)
		} else if high, keptHigh := f.Severity == High, kept[i].Severity == High; high && !keptHigh || high == keptHigh && f.Session.Rank < kept[i].Session.Rank {
			kept[i] = f
		}
	}
	return kept
}
