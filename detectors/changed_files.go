package detectors

import (
	"path"
	"slices"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/shell"
	"hushlint/ingest/wire"
)

// A ChangedFile is a project file that a session changed, and what /rewind can do for it.
type ChangedFile struct {
	Path string // empty for the files that commands did not name

	// Change is the first that /rewind cannot undo, or just the first if it is Tracked.
	Change    ingest.Change
	Tracked   bool // the client had backed it up before Bash or a subagent changed it
	Committed bool // a git commit followed Change
	Doubtful  bool // the command named it, but the client saw no change

	rewrite ingest.Change // the first that put new content in place of old, of which neither git nor a checkpoint has a copy
}

func (f ChangedFile) isRewritten() bool { return f.rewrite != (ingest.Change{}) }

// ChangedFiles lists the project files that a session changed, in order.
// Files that it made and removed again are left out.
func ChangedFiles(session *ingest.Session) []ChangedFile {
	changes := slices.Collect(session.Changes().All())
	if len(changes) == 0 {
		return nil
	}
	if session.Subagents > 0 {
		inTimeOrder(changes)
	}
	history := newFileHistory(session)
	for _, change := range changes {
		if session.InProject(change.Path()) || change.Recorded() && change.ByShell() {
			history.add(change)
		}
	}
	return slices.DeleteFunc(history.files, history.isGoneAgain)
}

// isRoutine reports a stash or a reset of the whole tree that a commit followed. Git can undo
// that itself, and nobody looks to /rewind for it.
func (f ChangedFile) isRoutine() bool {
	return f.Path == "" && f.Committed && f.Change.Via() == shell.Git
}

// isMinor reports whether a later change of the same file should be listed in place of this one.
func (f ChangedFile) isMinor() bool { return f.Doubtful || f.isRoutine() }

// inTimeOrder interleaves the threads' changes, each thread's staying in its own order.
func inTimeOrder(changes []ingest.Change) {
	times := make(map[ingest.Change]time.Time, len(changes))
	for i, change := range changes {
		times[change] = change.Time()
		if i > 0 && changes[i-1].Thread() == change.Thread() && change.Time().Before(times[changes[i-1]]) {
			times[change] = times[changes[i-1]]
		}
	}
	slices.SortStableFunc(changes, func(a, b ingest.Change) int { return times[a].Compare(times[b]) })
}

// A fileHistory replays a session's changes.
type fileHistory struct {
	files        []ChangedFile
	index        map[string]int
	firstRead    map[string]ingest.Record
	made         firstSeen // the files that began in this session
	backedUp     map[string]time.Time
	removed      map[string]ingest.Change // by file or folder: its latest removal, until it is written again
	filled       firstSeen                // the folders that had a file written whole
	reportsDiffs map[*ingest.Thread]bool  // the client reports what this thread's commands change
	lastCommit   ingest.Record
	hasCommit    bool
}

func newFileHistory(session *ingest.Session) *fileHistory {
	h := &fileHistory{
		index: map[string]int{}, backedUp: map[string]time.Time{}, filled: firstSeen{},
		firstRead: map[string]ingest.Record{}, made: firstSeen{},
		removed: map[string]ingest.Change{}, reportsDiffs: map[*ingest.Thread]bool{},
	}
	h.lastCommit, h.hasCommit = lastCommit(session)
	for read := range session.Reads().Backward() {
		h.firstRead[read.Path()] = read.Record
	}
	for backup := range session.Backups().Backward() {
		h.backedUp[backup.Path()] = backup.Taken()
	}
	for change := range session.Changes().All() {
		if change.Recorded() && change.ByShell() {
			h.reportsDiffs[change.Thread()] = true
		}
	}
	return h
}

func (h *fileHistory) add(change ingest.Change) {
	file := ChangedFile{Path: change.Path(), Change: change, Tracked: !change.ByShell() && !change.Thread().IsSubagent()}
	if change.Op() == shell.Remove {
		h.removed[file.Path] = change
	} else {
		delete(h.removed, file.Path)
	}
	if change.Op() == shell.Write {
		h.filled.add(path.Dir(file.Path))
	} else if change.Op() == shell.Remove && h.filled[file.Path] && file.Path != change.Thread().Session.Dir {
		return // a folder that it filled itself
	}
	if change.Hidden() {
		file.Path = ""
	} else if taken, ok := h.backedUp[file.Path]; ok && !taken.After(change.Time()) {
		file.Tracked = true
	}
	file.Committed = h.hasCommit && !h.lastCommit.Before(change.Record)
	// An in-place edit that is missing from the client's report probably matched nothing.
	file.Doubtful = !file.Tracked && !change.Recorded() && change.Op() == shell.Modify &&
		h.reportsDiffs[change.Thread()] && change.Call().Outcome() == wire.Succeeded

	i, seen := h.index[file.Path]
	if !seen && file.Path != "" && !h.existed(change) {
		h.made.add(file.Path)
	}
	if h.rewrites(file) {
		file.rewrite = change
	}
	switch {
	case !seen:
		h.index[file.Path] = len(h.files)
		h.files = append(h.files, file)
	case h.files[i].isMinor() && !file.isMinor():
		h.files[i] = file
	case !h.files[i].isRewritten():
		h.files[i].rewrite = file.rewrite
	}
}

// wasRead reports whether the session had looked into the file by the time of the change.
func (h *fileHistory) wasRead(change ingest.Change) bool {
	read, ok := h.firstRead[change.Path()]
	return ok && read.Before(change.Record)
}

// existed reports whether anything shows that the file was there before the change.
func (h *fileHistory) existed(change ingest.Change) bool {
	return change.Op() != shell.Write && !change.Appends() || change.Via() == shell.Git || h.wasRead(change)
}

// rewrites reports a change that someone would miss being able to undo. In published sessions nobody missed that
// for a move, a removal, a formatter's run or a new file, nor once there was a commit.
func (h *fileHistory) rewrites(file ChangedFile) bool {
	change := file.Change
	if file.Tracked || file.Committed || file.Doubtful || h.made[file.Path] || change.Op() == shell.Remove {
		return false
	}
	// What a program printed, or a script generated, counts only over a file that the model had cared to read.
	replaces := change.Via() == shell.Content && h.existed(change) || change.Via() == shell.Output && h.wasRead(change)
	return replaces && !change.Thread().Session.IsScratch(change.Path()) && !change.Restorable()
}

// isGoneAgain reports whether the file was first written whole, and later removed with or without its folder.
func (h *fileHistory) isGoneAgain(file ChangedFile) bool {
	if file.Path == "" || file.Change.Op() != shell.Write {
		return false
	}
	for p := file.Path; len(p) > 1; p = path.Dir(p) {
		if removal, ok := h.removed[p]; ok && file.Change.Before(removal.Record) {
			return true
		}
	}
	return false
}

func lastCommit(session *ingest.Session) (last ingest.Record, ok bool) {
	for call := range session.Calls().All() {
		if result, answered := call.Result(); answered && result.Has(wire.Committed) && (!ok || last.Before(result.Record)) {
			last, ok = result.Record, true
		}
	}
	return last, ok
}
