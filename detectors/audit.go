package detectors

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/parallel"
	"hushlint/ingest/wire"
)

// An Audit runs detectors over the sessions of one scan.
type Audit struct {
	detectors []*Detector
	config    *config.Config
	policy    redact.Policy

	mu      sync.Mutex
	checked map[*ingest.SessionInfo]*Checked
}

// Checked is what an audit makes of one session by itself. It is a plain value, which depends
// only on that session and on the arguments of [NewAudit], and which nothing changes afterwards.
type Checked struct {
	Findings []storedFinding
	Unknown  []uint16 // the detectors for which the client would have left no trace, by their place in the audit's list
	Notes    Notes
}

// A storedFinding leaves out of a finding what its detector and its session imply.
type storedFinding struct {
	Reported
	Place int // of its detector
}

// NewAudit prepares to run the given detectors.
func NewAudit(detectors []*Detector, config *config.Config, policy redact.Policy) *Audit {
	return &Audit{detectors: detectors, config: config, policy: policy, checked: map[*ingest.SessionInfo]*Checked{}}
}

// Visit checks one session and adds it. Like both of those steps it is safe for concurrent use, as [ingest.Scan] needs.
func (a *Audit) Visit(session *ingest.Session) { a.Add(session.SessionInfo, a.Check(session)) }

// Check runs the detectors over one session.
func (a *Audit) Check(session *ingest.Session) *Checked {
	pass := Pass{Reporter: &Reporter{Config: a.config, Policy: a.policy}, Session: session, Notes: Notes{Steering: steeringOf(session)}}
	checked := &Checked{}
	for i, d := range a.detectors {
		pass.Detector, pass.Findings = d, pass.Findings[:0]
		if d.Run != nil {
			d.Run(&pass)
		}
		if d.Note != nil {
			d.Note(&pass)
		}
		asserted := slices.ContainsFunc(pass.Findings, func(f *Reported) bool { return f.Confidence != Possible })
		if !asserted && d.Sees != nil && !d.Sees(session) {
			checked.Unknown = append(checked.Unknown, uint16(i))
		}
		for _, f := range pass.Findings {
			checked.Findings = append(checked.Findings, storedFinding{f.abridged(), i})
		}
	}
	checked.Notes = pass.Notes
	return checked
}

// Add takes in a session that this audit, or one just like it, has checked.
func (a *Audit) Add(session *ingest.SessionInfo, checked *Checked) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.checked[session] = checked
}

// Checked is what was added for a session. Call it when the scan is over.
func (a *Audit) Checked(session *ingest.SessionInfo) *Checked { return a.checked[session] }

// Detectors lists the detectors that the audit runs.
func (a *Audit) Detectors() []*Detector { return a.detectors }

func (f *Reported) abridged() Reported {
	short := *f
	short.Detector, short.Session = nil, nil
	if f.Fix == f.Detector.Fix {
		short.Fix = ""
	}
	if f.File == f.Session.Files[0] {
		short.File = ""
	}
	return short
}

func (f Reported) inFull(d *Detector, session *ingest.SessionInfo) *Reported {
	f.Detector, f.Session, f.Fix, f.File = d, session, cmp.Or(f.Fix, d.Fix), cmp.Or(f.File, session.Files[0])
	return &f
}

// findings copies out what was found in the sessions, and concludes the checks that need them all.
func (a *Audit) findings(corpus *ingest.Corpus) []*Reported {
	found, notes := make([][]*Reported, len(a.detectors)), make([]*Notes, len(corpus.Sessions))
	for i, session := range corpus.Sessions {
		checked := a.checked[session]
		notes[i] = &checked.Notes
		for _, f := range checked.Findings {
			found[f.Place] = append(found[f.Place], f.inFull(a.detectors[f.Place], session))
		}
	}
	parallel.OnAllCores(a.detectors, func(share iter.Seq2[int, *Detector]) {
		for i, d := range share {
			if d.Conclude != nil {
				survey := Survey{&Reporter{Config: a.config, Policy: a.policy, Detector: d, Findings: found[i]}, corpus, notes}
				d.Conclude(&survey)
				found[i] = survey.Findings
			}
		}
	})
	return slices.Concat(found...)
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
	unseen           []*ingest.SessionInfo // in order of rank
}

// Missed reports whether the session is one that the detector could not check.
func (c Coverage) Missed(session *ingest.SessionInfo) bool {
	_, found := slices.BinarySearchFunc(c.unseen, session, func(a, b *ingest.SessionInfo) int { return a.Rank - b.Rank })
	return found
}

// Finish concludes the audit once the scan is over.
func (a *Audit) Finish(corpus *ingest.Corpus, filter ingest.Filter) *Result {
	var result Result
	var counting sync.WaitGroup
	counting.Go(func() { a.count(&result, filter.Sessions(corpus), filter) })
	var inWindow, earlier []*Reported
	unbounded := filter.FromTheStart()
	for _, f := range withoutCopies(a.findings(corpus)) {
		switch {
		case filter.PicksSession(f.Session) && filter.PicksTime(f.Time):
			inWindow = append(inWindow, f)
		case unbounded.PicksSession(f.Session) && unbounded.PicksTime(f.Time) && !f.Ignored:
			earlier = append(earlier, f)
		}
	}
	found := NewResult(inWindow)
	result.Findings, result.Ignored, result.Earlier = found.Findings, found.Ignored, earlier
	counting.Wait()
	return &result
}

// count fills in a result's coverage, steering and rules.
func (a *Audit) count(result *Result, sessions []*ingest.SessionInfo, filter ingest.Filter) {
	steeredProjects, countedEdits := firstSeen{}, map[wire.Key]bool{}
	for _, d := range a.detectors {
		result.Coverage = append(result.Coverage, Coverage{Detector: d, Checked: len(sessions)})
	}
	for _, s := range sessions {
		checked := a.checked[s]
		for _, place := range checked.Unknown {
			c := &result.Coverage[place]
			c.Checked, c.Unknown, c.unseen = c.Checked-1, c.Unknown+1, append(c.unseen, s)
		}
		result.Steering.add(checked.Notes.Steering, filter, countedEdits)
		if checked.Notes.Steering.Steered > 0 && steeredProjects.add(s.Project) {
			result.Steering.Projects++
		}
	}
	if slices.Contains(a.detectors, RuleBroken) {
		result.Rules = a.countRules(sessions, filter)
	}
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
