package rollback

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/search"
	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

// A Timeline is all that a session did to files, and saw of them, from the start of one turn on.
type Timeline struct {
	Session string
	Dir     string // the project's folder; like all paths here, as facts spell it
	Turn    int
	End     time.Time
	Steps   []Step // thread by thread
	Backups []Backup
}

// A Step is one call that wrote files, may have, or saw one whole.
type Step struct {
	wire.Content
	Call       string
	Thread     string // the subagent's id, or empty
	Kind       wire.ToolKind
	Path       string // of a Read or an edit
	Footprint  shell.Footprint
	Turn       int // of the main thread
	Start, End time.Time

	Succeeded, Background bool
	Rough                 bool // its diffs may be wrong about how a file ended
}

// A Backup is one of the client's copies of a file.
type Backup struct {
	wire.BackupCopy
	Path string
	Turn int
}

func (s *Step) mayWrite() bool { return !s.Footprint.ReadOnly() || len(s.Diffs) > 0 }

// files yields each file that the step spells out, and whether it wrote that.
func (s *Step) files() iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		if s.Kind == wire.ReadTool && !yield(s.Path, false) {
			return
		}
		for _, target := range s.Footprint.Writes {
			if (target.Literal() || s.Kind == wire.EditTool) && !yield(target.Path, true) {
				return
			}
		}
		for _, target := range s.Footprint.Names {
			if target.Literal() && !yield(target.Path, false) {
				return
			}
		}
		for _, d := range s.Diffs {
			if !yield(d.Path, true) {
				return
			}
		}
	}
}

// Calls is the set of the steps' calls.
func (t *Timeline) Calls() map[string]bool {
	calls := make(map[string]bool, len(t.Steps))
	for i := range t.Steps {
		calls[t.Steps[i].Call] = true
	}
	return calls
}

// Turns are those of the main thread, or of the first subagent if only subagents were found.
func Turns(session *ingest.Session) []ingest.Turn { return session.Threads[0].Turns() }

// NewTimeline goes back to the session's files for what happened from a turn on. The turn is one of Turns.
func NewTimeline(session *ingest.Session, turn int) (*Timeline, error) {
	t := &Timeline{Session: session.ID, Dir: session.Dir, Turn: turn, End: session.End}
	clock := newClock(session)
	var calls []ingest.Call
	for _, thread := range session.Threads {
		var last time.Time // a thread's writing calls run in turn, however they were asked for
		for call := range thread.Calls().All() {
			if !slices.Contains(fileTools[:], call.Kind()) {
				continue
			}
			step := timed(call, last)
			if step.Turn = clock.turnAt(step.End); thread == session.Threads[0] {
				step.Turn = call.Turn().Number
			}
			last = step.End
			if step.Turn >= turn {
				t.Steps, calls = append(t.Steps, step), append(calls, call)
			}
		}
	}
	contents, copies, err := search.Contents(session, calls)
	if err != nil {
		return nil, err
	}
	analyzer := shell.NewAnalyzer()
	for i, call := range calls {
		t.Steps[i].fill(call, contents[i], analyzer)
	}
	t.Steps = slices.DeleteFunc(t.Steps, func(s Step) bool { return s.Kind == wire.ReadTool && s.Seen == nil })
	cancelStashes(t.Steps)
	noteEmptyDiffs(t.Steps)
	markRoughDiffs(t.Steps)
	for _, c := range copies {
		backup := Backup{c, slashpath.Resolve(session.Dir, session.Home, c.Name), cmp.Or(clock.byPrompt[c.Prompt], clock.turnAt(c.Valid))}
		if backup.Turn >= turn && !c.Valid.IsZero() {
			t.Backups = append(t.Backups, backup)
		}
	}
	return t, nil
}

var fileTools = [...]wire.ToolKind{wire.BashTool, wire.ReadTool, wire.EditTool, wire.PowerShell, wire.OpaqueTool}

func timed(call ingest.Call, notBefore time.Time) Step {
	step := Step{Call: call.ID(), Thread: call.Thread().AgentID, Kind: call.Kind(), Start: later(call.Time(), notBefore), Succeeded: call.Outcome() == wire.Succeeded}
	if result, answered := call.Result(); answered {
		step.End, step.Background = later(result.Time(), step.Start), result.Has(wire.Backgrounded)
	} else {
		step.End = step.Start
	}
	return step
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (s *Step) fill(call ingest.Call, content wire.Content, analyzer *shell.Analyzer) {
	session := call.Thread().Session
	dir := cmp.Or(slashpath.Clean(content.Dir), session.Dir)
	s.Content = content
	for i := range s.Diffs {
		s.Diffs[i].Path = slashpath.Resolve(dir, session.Home, s.Diffs[i].Path)
	}
	switch outcome := call.Outcome(); {
	case outcome == wire.Denied:
	case s.Kind == wire.ReadTool:
		s.Path = call.Subject()
		if _, cut := call.Cut(); cut {
			s.Seen = nil
		}
	case s.Kind == wire.EditTool:
		if s.Path = call.Subject(); outcome != wire.Errored && outcome != wire.Failed {
			s.Footprint.Writes = []shell.Target{{Path: s.Path}}
		}
	case s.Kind == wire.BashTool:
		s.Footprint = analyzer.Footprint(call.Subject(), shell.Env{Dir: dir, Home: session.Home})
	case s.Kind == wire.PowerShell:
		s.Footprint = shell.Unparsed(call.Subject(), shell.Env{Dir: dir, Home: session.Home})
	default:
		s.Footprint.Opaque = true
	}
	if s.Background {
		s.End = later(s.End, session.End)
	}
}

// A clock tells which turn of the main thread was under way.
type clock struct {
	starts   []time.Time
	byPrompt map[string]int
}

func newClock(session *ingest.Session) clock {
	c := clock{byPrompt: map[string]int{}}
	var start time.Time
	for _, turn := range Turns(session) {
		if opener, ok := turn.Opener(); ok {
			start, c.byPrompt[opener.Position().UUID] = later(opener.Time(), start), turn.Number
		}
		c.starts = append(c.starts, start)
	}
	delete(c.byPrompt, "")
	return c
}

func (c clock) turnAt(at time.Time) int {
	return max(sort.Search(len(c.starts), func(i int) bool { return c.starts[i].After(at) }), 1)
}
