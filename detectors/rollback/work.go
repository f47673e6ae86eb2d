package rollback

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"time"

	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

// Sources are what this machine has besides the transcript.
type Sources struct {
	Disk        Disk
	InPlace     bool                                        // the disk is the session's own folder and no copy, so its files' times can be trusted
	Checkpoints Checkpoints                                 // nil if there are none
	Backup      func(file string) (File, bool)              // reads one of the client's
	Committed   func(name string) (content string, ok bool) // reads a file of the folder's last commit
	Spelling    func(name string) string                    // the name with its accents as the disk has them; nil if they do not differ
	Unwatched   func(names []string) []string               // picks the files that the client's diffs miss
}

// Work works out the plan that takes the disk back to the start of the timeline.
func Work(timeline *Timeline, sources Sources) (*Plan, error) {
	w := &walk{Timeline: timeline, Sources: sources, tracks: map[string]*track{}, checkpoint: map[string]int{}}
	var taken []Checkpoint
	if w.Checkpoints != nil {
		taken = w.Checkpoints.Taken()
	}
	for at, c := range slices.Backward(taken) {
		w.checkpoint[c.Call], w.End = at, later(w.End, c.Time)
	}
	delete(w.checkpoint, "")
	plan := &Plan{Checkpointed: len(taken) > 0}
	tracks, refused := w.findFiles(taken, plan)
	if err := w.takeCheckpoints(tracks, taken); err != nil {
		return nil, err
	}
	w.findWatched()
	w.run()
	for _, t := range tracks {
		w.conclude(t, plan)
	}
	plan.LeaveOut(slices.Concat(refused, w.findUnnamed(taken, plan), w.findBlocked(plan)))
	return plan, nil
}

// nameOf returns a path's name in the project's folder.
func (w *walk) nameOf(path string) (name string, inside bool) {
	name = slashpath.Relative(w.Dir, path)
	return name, name != path
}

// findFiles starts a track for each file that the session may have changed.
func (w *walk) findFiles(taken []Checkpoint, plan *Plan) (tracks []*track, refused []LeftOut) {
	written := map[string]bool{} // by path; false for a file that is only seen
	for _, backup := range w.Backups {
		written[backup.Path] = false
	}
	for i := range w.Steps {
		for path, writes := range w.Steps[i].files() {
			written[path] = written[path] || writes
		}
	}
	for _, c := range taken {
		for _, name := range c.Changed {
			written[w.Dir+"/"+name] = true
		}
	}
	for _, path := range slices.Sorted(maps.Keys(written)) {
		name, inside := w.nameOf(path)
		if inside && w.Spelling != nil {
			name = w.Spelling(name)
		}
		if spelled := w.Dir + "/" + name; inside && spelled != path && written[spelled] {
			continue // a checkpoint has it under that name
		}
		if !inside {
			if written[path] && path != w.Dir {
				plan.Outside = append(plan.Outside, path)
			}
		} else if now, err := w.Disk.Read(name); err == nil {
			w.tracks[path] = newTrack(name, path, now)
			tracks = append(tracks, w.tracks[path])
		} else if written[path] {
			refused = append(refused, LeftOut{name, err.Error()})
		}
	}
	return tracks, refused
}

// unsaved lists the steps that may have written, and had no checkpoint of their own.
func (w *walk) unsaved() (steps []*Step) {
	for i := range w.Steps {
		if _, saved := w.checkpoint[w.Steps[i].Call]; !saved && w.Steps[i].mayWrite() {
			steps = append(steps, &w.Steps[i])
		}
	}
	return steps
}

// beforeCheckpoints lists the steps that may have written before the first checkpoint was taken.
func (w *walk) beforeCheckpoints(taken []Checkpoint) []*Step {
	if len(taken) == 0 {
		return w.unsaved()
	}
	first := w.Steps[slices.IndexFunc(w.Steps, func(s Step) bool { return s.Call == taken[0].Call })]
	return slices.DeleteFunc(w.unsaved(), func(s *Step) bool { return !s.Start.Before(first.End) })
}

// takeCheckpoints gives each file its earliest checkpoint, and tells the session's changes from those between its turns.
func (w *walk) takeCheckpoints(tracks []*track, taken []Checkpoint) error {
	if w.open = tracks; len(taken) == 0 {
		return nil
	}
	names := make([]string, len(tracks))
	for i, t := range tracks {
		names[i] = t.name
	}
	earliest, err := w.Checkpoints.Earliest(names)
	if err != nil {
		return err
	}
	fromStart, throughout := len(w.beforeCheckpoints(taken)) == 0, len(w.unsaved()) == 0
	for _, t := range tracks {
		t.saved = earliest[t.name]
		if t.settled = fromStart && t.saved.At == 0; t.settled {
			t.learn(t.saved.File, FromCheckpoint, 0)
			t.differed, t.verified = true, true
		}
	}
	w.open = slices.DeleteFunc(slices.Clone(tracks), func(t *track) bool { return t.settled })
	for at, c := range taken {
		for _, name := range c.Changed {
			switch t := w.tracks[w.Dir+"/"+name]; {
			case t == nil:
			case c.Call == "" && throughout:
				t.editedBetween = true
			default:
				t.recorded, t.verified = true, t.verified && at < len(taken)-1
			}
		}
	}
	return nil
}

func (w *walk) findWatched() {
	if len(w.open) == 0 || !slices.ContainsFunc(w.Steps, func(s Step) bool { return s.Listed }) {
		return
	}
	w.diffed = map[string]bool{}
	for i := range w.Steps {
		for _, d := range w.Steps[i].Diffs {
			for dir := path.Dir(d.Path); !w.diffed[dir]; dir = path.Dir(dir) {
				w.diffed[dir] = true
			}
		}
	}
	var names []string
	for _, t := range w.open {
		if t.watched = !t.now.BehindFile; t.watched { // git refuses a name behind a link
			names = append(names, t.name)
		}
	}
	for _, name := range w.Unwatched(names) {
		if t := cmp.Or(w.tracks[w.Dir+"/"+name], w.tracks[slashpath.Slashed(w.Dir+"/"+name)]); t != nil {
			t.watched = false
		}
	}
}

// afterwards allows for a clock's grain, and for the hooks that run when a turn ends.
const afterwards = 5 * time.Second

func (w *walk) conclude(t *track, plan *Plan) {
	// A later checkpoint that cannot vouch for the first may hold a half-way state.
	halfWay := t.source == FromCheckpoint && t.saved.At > 0 && (t.Kind != Absent || t.assumes&NotChanged != 0)
	if halfWay || t.recorded && !t.moved {
		t.lose("it may have changed before anything saw it")
	}
	w.consultCommit(t)
	newer := t.now.Modified.After(w.End.Add(afterwards))
	t.recorded = t.recorded || t.targeted && t.known
	switch ours := t.recorded || t.explained && (t.known || t.differed); {
	case t.known && t.Same(t.now.File):
	case !ours && t.known:
		plan.LeftAlone = append(plan.LeftAlone, t.name)
	case !ours && !t.differed && !t.named:
	case t.now.Kind == Link && t.source != FromCheckpoint:
		plan.LeftOut = append(plan.LeftOut, LeftOut{t.name, "it is a link, and the transcript shows only what that led to"})
	case !t.known && t.saved.Gap != "":
		plan.LeftOut = append(plan.LeftOut, LeftOut{t.name, t.why + "; no checkpoint has it, since it is " + t.saved.Gap})
	case !t.known:
		plan.LeftOut = append(plan.LeftOut, LeftOut{t.name, t.why})
	case !t.recorded && newer && w.InPlace:
		plan.LeftOut = append(plan.LeftOut, LeftOut{t.name, "it has been edited since, and no record says that the session changed it"})
	default:
		if !t.recorded {
			t.assumes |= ProgramsWork
		}
		edited := t.edited || t.editedBetween || !t.verified && newer
		plan.Changes = append(plan.Changes, Change{t.name, t.now.File, t.File, t.source, t.assumes, edited})
	}
}

// consultCommit replaces a guess at how a file's lines ended, if git has the same text with other endings.
func (w *walk) consultCommit(t *track) {
	const guesses = PlainEndings | FinalNewline
	if t.assumes&guesses == 0 || t.Same(t.now.File) {
		return
	}
	committed, ok := w.Committed(t.name)
	sameText := plain(committed) == t.Content || t.assumes&FinalNewline != 0 && committed+"\n" == t.Content
	if ok && sameText && committed != t.Content {
		t.Content, t.assumes = committed, t.assumes&^guesses|AsCommitted
	}
}

// findUnnamed lists the patterns by which commands wrote, unless a record or a checkpoint shows which files those were.
func (w *walk) findUnnamed(taken []Checkpoint, plan *Plan) (patterns []LeftOut) {
	seen := map[string]bool{}
	for _, s := range w.beforeCheckpoints(taken) {
		if s.Listed || s.Kind == wire.EditTool {
			continue
		}
		if s.Footprint.Opaque {
			plan.Unseen++
		}
		for _, target := range s.Footprint.Writes {
			name, inside := w.nameOf(target.String())
			if inside && !target.Literal() && !seen[name] && w.tracks[target.Folder()] == nil {
				seen[name] = true
				patterns = append(patterns, LeftOut{name, "a command wrote or removed files here, and does not say which"})
			}
		}
	}
	return patterns
}

// findBlocked lists the files that cannot be written, because something that stays is in their way.
func (w *walk) findBlocked(plan *Plan) (blocked []LeftOut) {
	removed := map[string]bool{}
	for _, c := range plan.Changes {
		removed[c.Name] = c.Then.Kind == Absent
	}
	for _, c := range plan.Changes {
		obstacles := w.Disk.Obstacles(c.Name)
		if i := slices.IndexFunc(obstacles, func(name string) bool { return !removed[name] }); i >= 0 {
			blocked = append(blocked, LeftOut{c.Name, obstacles[i] + " is in its way"})
		}
	}
	return blocked
}
