package rollback

import (
	"maps"
	"path"
	"slices"
	"strings"

	"hushlint/ingest/shell"
	"hushlint/ingest/wire"
)

// moves returns where the step moved each file. If it moved a folder or a pattern, the client's list shows the files.
// Without that, a binary file would be removed from its new place and not come back at its old one.
func (s *Step) moves() map[string]string {
	moves := maps.Clone(s.Footprint.Moved)
	for progress := s.Footprint.OnlyMoves; progress; {
		progress = pairByEndings(s.Diffs, moves)
	}
	return moves
}

// pairByEndings adds to moves each removed file that shares an ending of its path with one created file, and no other does.
func pairByEndings(diffs []wire.FileDiff, moves map[string]string) (progress bool) {
	paired := map[string]bool{}
	for from, to := range moves {
		paired[from], paired[to] = true, true
	}
	removed, created := map[string][]string{}, map[string][]string{}
	for _, d := range diffs {
		for _, ending := range endingsOf(d.Path) {
			if d.Deleted && !paired[d.Path] {
				removed[ending] = append(removed[ending], d.Path)
			} else if d.Created && !paired[d.Path] {
				created[ending] = append(created[ending], d.Path)
			}
		}
	}
	for ending, from := range removed {
		if len(from) == 1 && len(created[ending]) == 1 {
			moves[from[0]], progress = created[ending][0], true
		}
	}
	return progress
}

// endingsOf returns "/c" and "/b/c" for "/a/b/c".
func endingsOf(p string) (endings []string) {
	for dir := path.Dir(p); len(dir) > 1; dir = path.Dir(dir) {
		endings = append(endings, p[len(dir):])
	}
	return endings
}

// cancelStashes passes over a git stash that is popped again before any file is seen or written.
func cancelStashes(steps []Step) {
	cancel := func(s *Step) {
		s.Footprint.Writes = slices.DeleteFunc(s.Footprint.Writes, func(t shell.Target) bool { return t.Stashed })
		s.Footprint.Opaque = true
	}
	var stash *Step
	for i := range steps {
		s, f := &steps[i], steps[i].Footprint
		switch stashes := s.Succeeded && slices.ContainsFunc(f.Writes, func(t shell.Target) bool { return t.Stashed }); {
		case stashes && f.Stashes:
			stash = s
		case stashes && !f.Unstashes: // it did both
			cancel(s)
		case stashes && stash != nil:
			cancel(stash)
			cancel(s)
			stash = nil
		case s.Kind == wire.ReadTool || len(f.Writes)+len(s.Diffs) > 0:
			stash = nil
		}
	}
}

// noteEmptyDiffs marks the commands that changed nothing. The client writes no diff for those,
// so it shows only by the diffs that it wrote for others in the same thread, turn and folder.
func noteEmptyDiffs(steps []Step) {
	type setting struct {
		thread, dir string
		turn        int
	}
	recording := map[setting]bool{}
	for i := range steps {
		if s := &steps[i]; s.Listed {
			recording[setting{s.Thread, s.Dir, s.Turn}] = true
		}
	}
	for i := range steps {
		if s := &steps[i]; s.NoDiff && !s.Background && recording[setting{s.Thread, s.Dir, s.Turn}] {
			s.Listed = true
		}
	}
}

// markRoughDiffs finds the diffs that may be the first since the client started, which it makes in another way than the rest
// (recorded on 2.1.295 to 2.1.358). A session may be resumed at any turn, so that is each thread's first writing command in a turn.
func markRoughDiffs(steps []Step) {
	var previous *Step
	for i := range steps {
		s := &steps[i]
		if s.Kind != wire.BashTool || !s.mayWrite() {
			continue
		}
		s.Rough = previous == nil || previous.Thread != s.Thread || previous.Turn != s.Turn
		for _, d := range s.Diffs {
			for _, h := range d.Hunks {
				s.Rough = s.Rough && !slices.ContainsFunc(h.Lines, func(line string) bool { return strings.HasPrefix(line, `\`) })
			}
		}
		if len(s.Diffs) > 0 || s.Succeeded && !s.Background {
			previous = s
		}
	}
}
