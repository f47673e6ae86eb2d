package detectors

import (
	"fmt"
	"strings"
	"sync"

	"hushlint/ingest"
)

// An instructionSurvey finds the nested instructions that a session never got,
// which leaves no record: it takes an earlier session to show that they exist.
type instructionSurvey struct {
	mu       sync.Mutex
	sessions map[*ingest.SessionInfo]*instructedSession
}

// An instructedSession is what the survey keeps of one session.
type instructedSession struct {
	dir    string
	loaded []loadedScope
	known  firstSeen // the instruction files that it had, by any route
	writes []write   // the first to each file
}

type loadedScope struct {
	scope
	at ingest.Position
}

type write struct {
	file string
	at   ingest.Position
}

func newInstructionSurvey() Survey {
	return &instructionSurvey{sessions: map[*ingest.SessionInfo]*instructedSession{}}
}

func (s *instructionSurvey) Observe(session *ingest.Session) {
	kept := &instructedSession{dir: session.Dir, known: firstSeen{}}
	for d := range session.Deliveries().All() {
		if d.Kind().Instructs() && kept.known.add(strings.Clone(d.Name())) && d.Kind() == ingest.NestedInstructions {
			kept.loaded = append(kept.loaded, loadedScope{scopeOf(d), d.Position()})
		}
	}
	written := firstSeen{}
	for change := range session.Changes().All() {
		if recordsNestedInstructions(change.Record) && writesNamedFile(change) && written.add(change.Path()) {
			kept.writes = append(kept.writes, write{strings.Clone(change.Path()), change.Call().Position()})
		}
	}
	if len(kept.loaded)+len(kept.writes) == 0 {
		return
	}
	for file := range filesSeen(session.Span) {
		if strings.HasSuffix(file, ".md") {
			kept.known.add(strings.Clone(file))
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions[session.SessionInfo] = kept
}

func recordsNestedInstructions(at ingest.Record) bool {
	if at.Thread().IsSubagent() {
		return at.Version() >= ingest.RecordsSubagentAttachments
	}
	return at.Version() >= ingest.RecordsAttachments
}

// A personalProject is one person's checkout: another's may hold other files.
type personalProject struct{ person, project string }

func (s *instructionSurvey) Conclude(r *Reporter, scanned *ingest.Scanned) {
	scopes := map[personalProject][]loadedScope{}
	for _, info := range scanned.Sessions {
		if session := s.sessions[info]; session != nil {
			project := personalProject{info.Person, info.Project}
			for _, loaded := range session.loaded {
				scopes[project] = withEarliest(scopes[project], loaded)
			}
		}
	}
	for _, info := range scanned.Sessions {
		if session := s.sessions[info]; session != nil {
			for _, loaded := range scopes[personalProject{info.Person, info.Project}] {
				session.reportIfMissed(r, loaded)
			}
		}
	}
}

// withEarliest keeps the first loading of each instruction file.
func withEarliest(scopes []loadedScope, loaded loadedScope) []loadedScope {
	for i := range scopes {
		if scopes[i].file == loaded.file {
			if loaded.at.Time.Before(scopes[i].at.Time) {
				scopes[i] = loaded
			}
			return scopes
		}
	}
	return append(scopes, loaded)
}

func (s *instructedSession) reportIfMissed(r *Reporter, loaded loadedScope) {
	if s.known[loaded.file] {
		return
	}
	for _, w := range s.writes {
		if !loaded.at.Time.Before(w.at.Time) || !loaded.governs(w.file) {
			continue
		}
		r.ReportAt(w.at, Finding{
			Subject: ingest.Native(loaded.file), Confidence: Likely,
			Message: fmt.Sprintf("%s was written without %s, which session %.8s had loaded",
				r.Quote(ingest.Relative(s.dir, w.file)), r.Quote(ingest.Relative(s.dir, loaded.file)), r.Policy.Name(loaded.at.Session.ID)),
		})
		return
	}
}
