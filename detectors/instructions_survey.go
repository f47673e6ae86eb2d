package detectors

import (
	"maps"
	"slices"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

// An instructedSession is what is noted of a session in order to find the nested instructions that
// it never got. That leaves no record: it takes an earlier session to show that they exist.
type instructedSession struct {
	Dir    string
	Loaded []loadedScope
	Known  []wire.Key // the instruction files that it had, by any route, in order
	Writes []write    // the first to each file
}

type loadedScope struct {
	Scope     scope
	UnixMilli int64
}

type write struct {
	File string
	At   ingest.Spot
}

func noteInstructions(p *Pass) {
	kept, known := instructedSession{Dir: p.Session.Dir}, map[wire.Key]bool{}
	for d := range p.Session.Deliveries().All() {
		if !d.Kind().Instructs() || known[wire.KeyOf(d.Name())] {
			continue
		}
		known[wire.KeyOf(d.Name())] = true
		if d.Kind() == wire.NestedInstructions {
			kept.Loaded = append(kept.Loaded, loadedScope{scopeOf(d), d.Spot().UnixMilli})
		}
	}
	written := firstSeen{}
	for change := range p.Session.Changes().All() {
		if recordsNestedInstructions(change.Record) && writesNamedFile(change) && written.add(change.Path()) {
			kept.Writes = append(kept.Writes, write{strings.Clone(change.Path()), change.Call().Spot()}) // or it would keep the column
		}
	}
	if len(kept.Loaded)+len(kept.Writes) == 0 {
		return
	}
	for file := range filesSeen(p.Session.Span) {
		if strings.HasSuffix(file, ".md") {
			known[wire.KeyOf(file)] = true
		}
	}
	kept.Known = slices.Sorted(maps.Keys(known))
	p.Notes.Instructions = kept
}

func recordsNestedInstructions(at ingest.Record) bool {
	if at.Thread().IsSubagent() {
		return at.Version() >= wire.RecordsSubagentAttachments
	}
	return at.Version() >= wire.RecordsAttachments
}

// A checkout is one person's copy of a project: another's may hold other files.
type checkout struct{ person, project string }

// A knownScope is the first loading of an instruction file by any session.
type knownScope struct {
	loadedScope
	by *ingest.SessionInfo
}

func findInstructionsNeverLoaded(s *Survey) {
	checkouts := knownScopes(s)
	for info, notes := range s.Notes() {
		scopes := checkouts[checkout{info.Person, info.Project}]
		if scopes == nil {
			continue
		}
		session, reported := &notes.Instructions, firstSeen{}
		for _, w := range session.Writes {
			for shelf := range shelvesOf(w.File) {
				for _, known := range scopes[shelf] {
					if file := known.Scope.File; !reported[file] && session.missed(known.loadedScope, w) && reported.add(file) {
						s.ReportAt(info.PositionOf(w.At), session.neverLoaded(s.Reporter, known, w))
					}
				}
			}
		}
	}
}

func knownScopes(s *Survey) map[checkout]map[shelf][]knownScope {
	type instructionFile struct {
		checkout
		dir, file string
	}
	var files []instructionFile
	earliest := map[instructionFile]knownScope{}
	for info, notes := range s.Notes() {
		for _, loaded := range notes.Instructions.Loaded {
			file := instructionFile{checkout{info.Person, info.Project}, loaded.Scope.Dir, loaded.Scope.File}
			known, seen := earliest[file]
			if !seen {
				files = append(files, file)
			}
			if !seen || loaded.UnixMilli < known.UnixMilli {
				earliest[file] = knownScope{loaded, info}
			}
		}
	}
	checkouts := map[checkout]map[shelf][]knownScope{}
	for _, file := range files {
		if checkouts[file.checkout] == nil {
			checkouts[file.checkout] = map[shelf][]knownScope{}
		}
		scopes, known := checkouts[file.checkout], earliest[file]
		for _, shelf := range known.Scope.shelves() {
			scopes[shelf] = append(scopes[shelf], known)
		}
	}
	return checkouts
}

func (s *instructedSession) missed(loaded loadedScope, w write) bool {
	_, had := slices.BinarySearch(s.Known, wire.KeyOf(loaded.Scope.File))
	return !had && loaded.UnixMilli < w.At.UnixMilli && loaded.Scope.governs(w.File)
}

func (s *instructedSession) neverLoaded(r *Reporter, known knownScope, w write) Finding {
	file := known.Scope.File
	return Finding{
		Subject: slashpath.Native(file), Confidence: Likely,
		Message: redact.Sprintf("%s was written without %s, which session %s had loaded",
			r.Quote(slashpath.Relative(s.Dir, w.File)), r.Quote(slashpath.Relative(s.Dir, file)), units.ShortID(r.Policy.Name(known.by.ID))),
	}
}
