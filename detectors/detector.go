// Package detectors finds silent failures in the facts that package ingest read.
//
// Each detector is one [Detector] value in a file of its own, and one line in
// the registry. Detectors know no JSON, open no files and print nothing.
package detectors

import (
	"iter"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// A Detector finds one kind of failure, and documents itself.
type Detector struct {
	Name     string      // users put it in flags and baselines, so it never changes
	Severity Severity    // unless a finding sets its own
	Title    redact.Text // the failure, in a few words
	Signal   redact.Text // when it fires, and when it does not
	Blind    redact.Text // what it cannot see
	Fix      redact.Text // unless a finding sets its own

	// Standing marks a condition that recurs until it is fixed. A baseline knows
	// it by its cause; it knows an event by its own id.
	Standing bool
	Grouping Grouping

	// Sees reports whether the session's client would have left a trace.
	// Nil means that every client does.
	Sees func(*ingest.Session) bool

	// Run checks one session. It is called from all cores at once.
	Run func(*Pass)

	// Conclude, if set, checks what takes more than one session to see. It is called once, when all are read.
	// Of their facts it has only the responses, and what Note has put into [Pass.Notes] for each.
	Note     func(*Pass)
	Conclude func(*Survey)
}

// String is its name.
func (d *Detector) String() string { return d.Name }

// A Section is one part of a detector's explanation.
type Section struct{ Heading, Text redact.Text }

// Explanation is what `explain` and the manual say about the detector.
func (d *Detector) Explanation() []Section {
	return []Section{{"When it fires", d.Signal}, {"Limits", d.Blind}, {"Fix", d.Fix}}
}

// Grouping says which findings share a row of the summary.
type Grouping uint8

// The groupings.
const (
	BySubject Grouping = iota // one broken hook, however often it failed
	BySession                 // one session's many files
	AsOne                     // all findings: a rate
)

// Notes is the little that is kept of a session besides its findings. It is a plain value:
// every field in it is exported, and none is a pointer or an interface.
type Notes struct {
	Steering     sessionSteering
	RuleChecks   []ruleCheck
	Guards       []redact.Text // the hooks that blocked a call
	Instructions instructedSession
	Failures     sessionFailures
}

// A Survey is one detector's look at all sessions. Its reporter begins with that detector's findings in them.
type Survey struct {
	*Reporter
	Corpus *ingest.Corpus
	notes  []*Notes
}

// Notes yields what was noted of each session, in order of rank. It must not be changed.
func (s *Survey) Notes() iter.Seq2[*ingest.SessionInfo, *Notes] {
	return func(yield func(*ingest.SessionInfo, *Notes) bool) {
		for i, session := range s.Corpus.Sessions {
			if !yield(session, s.notes[i]) {
				return
			}
		}
	}
}

// since makes a [Detector.Sees] for a detector whose records clients have written since the given version.
func since(version wire.Version) func(*ingest.Session) bool {
	return func(s *ingest.Session) bool { return s.Version >= version }
}

// recordsEveryThread reports whether all of a session's threads would show attachments. Clients recorded them for subagents later.
func recordsEveryThread(s *ingest.Session) bool {
	return s.Version >= wire.RecordsSubagentAttachments || s.Version >= wire.RecordsAttachments && s.Subagents == 0
}
