package rollback

import (
	"path"
	"slices"
	"time"

	"hushlint/ingest/shell"
	"hushlint/ingest/wire"
)

// An event is something to take back at a point in time.
type event struct {
	at   time.Time
	undo func()
}

// A walk takes all files back together, since a move carries content from one to another.
type walk struct {
	*Timeline
	Sources
	tracks     map[string]*track // by the path in the transcript
	checkpoint map[string]int    // the first one before each call
	open       []*track          // those that the first checkpoint does not settle
	diffed     map[string]bool   // the folders in or under which the client has seen a change
	events     []event
}

func (w *walk) on(at time.Time, undo func()) { w.events = append(w.events, event{at, undo}) }

// follows reports whether a step has anything to add to the file's earliest checkpoint.
func (w *walk) follows(s *Step, t *track) bool {
	at, saved := w.checkpoint[s.Call]
	return t != nil && !t.settled && (!saved || at < t.saved.At)
}

// onFile is on for one file.
func (w *walk) onFile(s *Step, path string, at time.Time, undo func(*track)) {
	if t := w.tracks[path]; w.follows(s, t) {
		w.on(at, func() { undo(t); t.noteTurn(s.Turn > w.Turn) })
	}
}

func (w *walk) run() {
	for _, backup := range w.Backups {
		w.addBackup(backup)
	}
	for i := range w.Steps {
		s := &w.Steps[i]
		if at, saved := w.checkpoint[s.Call]; saved {
			w.on(s.Start, func() { w.seeCheckpoint(at) })
		}
		switch {
		case s.Kind == wire.ReadTool:
			w.onFile(s, s.Path, s.End, func(t *track) { t.read(*s.Seen) })
		case s.Kind == wire.EditTool && s.Succeeded:
			w.onFile(s, s.Path, s.End, func(t *track) { t.undoEdit(&s.Content) })
		default:
			w.addCommand(s)
		}
	}
	slices.SortStableFunc(w.events, func(a, b event) int { return a.at.Compare(b.at) })
	for _, e := range slices.Backward(w.events) {
		e.undo()
	}
}

func (w *walk) seeCheckpoint(at int) {
	for _, t := range w.open {
		if t.saved.At == at {
			t.see(t.saved.File, FromCheckpoint)
		}
	}
}

func (w *walk) addBackup(backup Backup) {
	t := w.tracks[backup.Path]
	if t == nil || t.settled {
		return
	}
	w.on(backup.Valid, func() {
		file, ok := File{}, true
		if backup.File != "" {
			file, ok = w.Backup(backup.File)
		}
		if ok && t.now.Kind != Link { // the client copies what a link points to
			t.see(file, FromBackup)
			t.noteTurn(backup.Turn > w.Turn)
		}
	})
}

func (w *walk) addCommand(s *Step) {
	onRecord := make(map[string]bool, len(s.Diffs))
	for _, d := range s.Diffs {
		onRecord[d.Path] = true
	}
	isUnrecorded := func(t *track) bool { return w.follows(s, t) && !onRecord[t.path] && !w.clears(s, t) }
	// An unrecorded write lies anywhere between the command's start and its end.
	blur := func() {
		for _, t := range w.open {
			if isUnrecorded(t) {
				t.passUnrecorded(s)
			}
		}
	}
	w.on(s.Start, blur)
	w.on(s.End, blur)
	moved := map[string]state{} // by where each file came from
	for _, d := range s.Diffs {
		w.addDiff(s, diff{d, s.Rough}, moved)
	}
	if !s.Succeeded || s.Background || s.Complained {
		return
	}
	for path, text := range s.Footprint.Appended {
		if isUnrecorded(w.tracks[path]) {
			onRecord[path] = true
			w.onFile(s, path, s.End, func(t *track) { t.cutOff(text) })
		}
	}
	for from, to := range s.moves() {
		if !w.follows(s, w.tracks[to]) {
			continue
		}
		if isUnrecorded(w.tracks[from]) {
			onRecord[from] = true
			w.onFile(s, from, s.End, func(t *track) { t.moveBack(moved[from]) })
		}
		defer w.on(s.End, func() { moved[from] = w.tracks[to].state }) // added last, so undone first
	}
}

// clears reports whether a file that is missing from a command's diff was left as it was. If the command names it,
// some diff has to have reached its folder too: that may have been a repository of its own, which the disk need not show.
func (w *walk) clears(s *Step, t *track) bool {
	return s.Listed && t.watched && (w.diffed[path.Dir(t.path)] || !matches(s.Footprint.Writes, t.path) && !matches(s.Footprint.Names, t.path))
}

// addDiff undoes a diff, which spans the whole of its command. So it also holds what another thread did to the file
// meanwhile, and that thread's own records have to lead to the same content, if to any.
func (w *walk) addDiff(s *Step, d diff, moved map[string]state) {
	var byDiff state
	w.onFile(s, d.Path, s.Start, func(t *track) {
		if byDiff.known && t.known && t.source != FromCheckpoint && t.source != FromBackup && !t.Same(byDiff.File) {
			t.lose("two threads changed it at once, and their records disagree")
		} else {
			t.state = byDiff
		}
	})
	w.onFile(s, d.Path, s.End, func(t *track) {
		_, endInDoubt := d.lastRemoved()
		switch to, appended := moved[d.Path], s.Footprint.Appended[d.Path]; {
		case to.isText() && (len(d.Hunks) == 0 || d.Deleted && to.holdsRemoved(d.Hunks)):
			t.moveBack(to) // that has the bytes and the mode
		case appended != "" && !d.Created && (endInDoubt || !d.Shown):
			t.cutOff(appended)
		default:
			t.undoDiff(d)
		}
		byDiff = t.state
	})
}

func matches(targets []shell.Target, path string) bool {
	return slices.ContainsFunc(targets, func(t shell.Target) bool { return t.Matches(path) })
}

// passUnrecorded goes back over a command whose changes to the file, if it made any, are not on record.
func (t *track) passUnrecorded(s *Step) {
	switch {
	case matches(s.Footprint.Writes, t.path):
		t.exposed, t.targeted = true, true
		t.recorded = t.recorded || slices.ContainsFunc(s.Footprint.Writes, func(w shell.Target) bool { return w.Path == t.path })
		t.lose("a command wrote or removed it, and nothing shows it whole before that")
	case matches(s.Footprint.Names, t.path):
		t.exposed, t.named = true, t.named || slices.Contains(s.Footprint.Names, shell.Target{Path: t.path}) && t.modifiedSince(s.Start)
		t.lose("a program was given its name before it was first seen, and may have changed it")
	case s.Footprint.Opaque:
		t.exposed, t.assumes = true, t.assumes|NotChanged
	}
}

// moveBack gives the file what a command moved to another.
func (t *track) moveBack(to state) {
	if t.recorded = true; to.isText() && (!t.known || t.Kind == Absent) {
		t.learn(to.File, FromCommand, to.assumes)
	} else {
		t.lose("a command moved it, and what became of it is not known")
	}
}

// noteTurn takes in whether the record just undone lies in a later turn: the person may have edited in between.
func (t *track) noteTurn(later bool) {
	if later {
		t.assumes |= NotChanged
	} else if !t.exposed {
		t.assumes &^= NotChanged
	}
}
