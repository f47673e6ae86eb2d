package provenance

import (
	"cmp"
	"maps"
	"slices"

	"hushlint/detectors"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// An Undo says how far /rewind takes a changed file back.
type Undo uint8

// The verdicts.
const (
	NotUndone Undo = iota
	Undone
	PartlyUndone       // only the edits that followed the change
	NotUndoneIfChanged // the command named the file, but the client saw no change
	NotUndoneButCommitted
)

// A ChangedFile is a project file that a session changed, with the verdict on /rewind.
type ChangedFile struct {
	detectors.ChangedFile
	Undo Undo
}

// ChangedFiles lists them in order.
func ChangedFiles(session *ingest.Session) (files []ChangedFile) {
	edited := map[string]bool{}
	for change := range session.Changes().All() {
		if !change.ByShell() && !change.Thread().IsSubagent() {
			edited[change.Path()] = true
		}
	}
	for _, changed := range detectors.ChangedFiles(session) {
		file := ChangedFile{ChangedFile: changed}
		switch {
		case file.Tracked && session.HasBackups:
			file.Undo = Undone
		case file.Doubtful:
			file.Undo = NotUndoneIfChanged
		case edited[file.Path] && session.HasBackups:
			file.Undo = PartlyUndone
		case file.Committed:
			file.Undo = NotUndoneButCommitted
		}
		files = append(files, file)
	}
	return files
}

// WithoutRestored leaves out the files that only rewound turns changed, where /rewind restores them.
// One that a remaining turn changed too is listed by that change. One that was committed before
// the rewind stays: whoever commits and then rewinds wants a fresh context, and keeps the code.
func WithoutRestored(session *ingest.Session, files []ChangedFile, rewound map[int]bool) (left []ChangedFile) {
	if len(rewound) == 0 {
		return files
	}
	standing := map[string]ingest.Change{}
	for change := range session.Changes().All() {
		if first, ok := standing[change.Path()]; !rewound[change.MainTurn()] && (!ok || change.Before(first.Record)) {
			standing[change.Path()] = change
		}
	}
	committed := committedBeforeRewind(session, rewound)
	for _, file := range files {
		if file.Undo == Undone && rewound[file.Change.MainTurn()] && !committed(file.Change) {
			var changedAgain bool
			if file.Change, changedAgain = standing[file.Path]; !changedAgain {
				continue
			}
		}
		left = append(left, file)
	}
	return left
}

// committedBeforeRewind tests whether a commit followed a change within the same run of rewound turns.
func committedBeforeRewind(session *ingest.Session, rewound map[int]bool) func(ingest.Change) bool {
	runOf := map[int]int{} // by turn: the first of its run
	for _, turn := range slices.Sorted(maps.Keys(rewound)) {
		runOf[turn] = cmp.Or(runOf[turn-1], turn)
	}
	lastCommit := map[int]ingest.Record{}
	for call := range session.Calls().All() {
		if result, ok := call.Result(); ok && result.Has(wire.Committed) {
			run := runOf[call.MainTurn()]
			if last, seen := lastCommit[run]; !seen || last.Before(result.Record) {
				lastCommit[run] = result.Record
			}
		}
	}
	return func(change ingest.Change) bool {
		commit, ok := lastCommit[runOf[change.MainTurn()]]
		return ok && !commit.Before(change.Record)
	}
}
