package detectors

import (
	"strings"
	"sync"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

// An instructionSurvey finds the nested instructions that a session never got,
// which leaves no record: it takes an earlier session to show that they exist.
type instructionSurvey struct {
	mu       sync.Mutex
	sessions map[*ingest.SessionInfo]instructedSession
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
	return &instructionSurvey{sessions: map[*ingest.SessionInfo]instructedSession{}}
}

func (s *instructionSurvey) Observe(session *ingest.Session) {
	kept := instructedSession{dir: session.Dir, known: firstSeen{}}
	for d := range session.Deliveries().All() {
		if !d.Kind().Instructs() || kept.known[d.Name()] {
			continue
		}
		kept.known.add(d.Name())
		if d.Kind() == wire.NestedInstructions {
			kept.loaded = append(kept.loaded, loadedScope{scopeOf(d), d.Position()})
		}
	}
	written := firstSeen{}
	for change := range session.Changes().All() {
		if recordsNestedInstructions(change.Record) && writesNamedFile(change) && written.add(change.Path()) {
			kept.writes = append(kept.writes, write{change.Path(), change.Call().Position()})
		}
	}
	if len(kept.loaded)+len(kept.writes) == 0 {
		return
	}
	for file := range filesSeen(session.Span) {
		if strings.HasSuffix(file, ".md") {
			kept.known.add(file)
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions[session.SessionInfo] = kept
}

func recordsNestedInstructions(at ingest.Record) bool {
	if at.Thread().IsSubagent() {
		return at.Version() >= wire.RecordsSubagentAttachments
	}
	return at.Version() >= wire.RecordsAttachments
}

// A personalFolder is a folder in one person's checkout: another's may hold other files.
type personalFolder struct{ person, project, dir string }

func (s *instructionSurvey) Conclude(r *Reporter, corpus *ingest.Corpus) {
	scopes := map[personalFolder][]loadedScope{}
	for _, info := range corpus.Sessions {
		for _, loaded := range s.sessions[info].loaded {
			folder := personalFolder{info.Person, info.Project, loaded.dir}
			scopes[folder] = withEarliest(scopes[folder], loaded)
		}
	}
	if len(scopes) == 0 {
		return
	}
	for _, info := range corpus.Sessions {
		session := s.sessions[info]
		for _, w := range session.writes {
			for dir := range foldersOf(w.file) {
				for _, loaded := range scopes[personalFolder{info.Person, info.Project, dir}] {
					session.reportIfMissed(r, w, loaded)
				}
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

func (s instructedSession) reportIfMissed(r *Reporter, w write, loaded loadedScope) {
	if s.known[loaded.file] || !loaded.at.Time.Before(w.at.Time) || !loaded.governs(w.file) {
		return
	}
	s.known.add(loaded.file) // once for each session
	r.ReportAt(w.at, Finding{
		Subject: slashpath.Native(loaded.file), Confidence: Likely,
		Message: redact.Sprintf("%s was written without %s, which session %s had loaded",
			r.Quote(slashpath.Relative(s.dir, w.file)), r.Quote(slashpath.Relative(s.dir, loaded.file)), units.ShortID(r.Policy.Name(loaded.at.Session.ID))),
	})
}
