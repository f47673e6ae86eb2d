package provenance

import (
	"hushlint/detectors"
	"hushlint/ingest"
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
		case file.Tracked && session.Checkpointed:
			file.Undo = Undone
		case file.Doubtful:
			file.Undo = NotUndoneIfChanged
		case edited[file.Path] && session.Checkpointed:
			file.Undo = PartlyUndone
		case file.Committed:
			file.Undo = NotUndoneButCommitted
		}
		files = append(files, file)
	}
	return files
}
