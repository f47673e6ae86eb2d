// Package hookstatus counts how often each hook blocked or failed in a project's transcripts.
package hookstatus

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/settings"
	"hushlint/ingest/wire"
)

// Counts are a hook's runs that left a record. One that passes in silence leaves none.
type Counts struct {
	Blocked, Failed int
	LastFailure     time.Time
}

// A Name tells hooks apart as far as transcripts do. Command is empty where the client did not record it.
type Name struct{ Event, Command string }

// A Status is the counts of the hooks in effect, and of any others that the transcripts name.
type Status struct {
	Sessions int
	InEffect []Counts // beside the hooks that the Tally was given
	Others   map[Name]Counts
}

// OtherNames lists the keys of Others in order.
func (s *Status) OtherNames() []Name {
	return slices.SortedFunc(maps.Keys(s.Others), func(a, b Name) int { return strings.Compare(a.Event+" "+a.Command, b.Event+" "+b.Command) })
}

// A Tally gathers the runs of hooks from the sessions of one project.
type Tally struct {
	Dir    string
	Filter ingest.Filter
	Hooks  []settings.Hook

	mu       sync.Mutex
	sessions map[string]bool
	runs     map[run]bool // a set, since a fork repeats its original's
}

type run struct {
	Name
	record, tool string
	at           time.Time
	failed       bool
	byHushlint   bool
}

// Visit takes in one session. It is safe for concurrent use, as [ingest.Scan] needs.
func (t *Tally) Visit(session *ingest.Session) {
	if !session.Covers(t.Dir) || !t.Filter.PicksSession(session.SessionInfo) {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.runs == nil {
		t.sessions, t.runs = map[string]bool{}, map[run]bool{}
	}
	t.sessions[session.ID] = true
	recorded, sentBack := map[ingest.Call]bool{}, map[Name]bool{} // by hooks whose blocks have a record of their own
	for hook := range session.Hooks().All() {
		call, forCall := hook.Call()
		r := run{Name: Name{Event: hook.Event()}, failed: hook.Outcome() != wire.HookBlocked}
		if hook.HasCommand() {
			r.Command = hook.Name()
		}
		sentBack[r.Name] = sentBack[r.Name] || !r.failed
		if forCall {
			r.tool, recorded[call] = call.Tool(), recorded[call] || !r.failed
		}
		if hook.Outcome() != wire.HookPassed && hook.Outcome() != wire.HookInterrupted {
			t.add(hook.Record, r)
		}
	}
	for call := range session.Calls().All() {
		if block, ok := wire.ReadHookBlock(call.Excerpt(wire.PolicyRefusal)); ok && !recorded[call] {
			t.add(call.Record, run{Name: Name{wire.PreToolUse, block.Command}, record: call.ID(), tool: call.Tool(), failed: block.Failed, byHushlint: strings.HasPrefix(block.Reason, "hushlint: ")})
		}
	}
	for m := range session.Messages().All() {
		if m.Kind() != wire.StopFeedback {
			continue
		}
		block, _ := wire.ReadHookBlock(m.Text())
		if name := (Name{stopEvent(m.Thread()), block.Command}); name.Command != "" && !sentBack[name] {
			t.add(m.Record, run{Name: name})
		}
	}
}

func stopEvent(thread *ingest.Thread) string {
	if thread.IsSubagent() {
		return "SubagentStop"
	}
	return string(settings.Stop)
}

func (t *Tally) add(at ingest.Record, r run) {
	if r.at, r.record = at.Time(), at.Position().UUID+r.record; t.Filter.PicksTime(r.at) {
		t.runs[r] = true
	}
}

// Status gives each run to its hook, once the scan is over.
func (t *Tally) Status() *Status {
	s := &Status{Sessions: len(t.sessions), InEffect: make([]Counts, len(t.Hooks)), Others: map[Name]Counts{}}
	for r := range t.runs {
		if i := slices.IndexFunc(t.Hooks, r.isOf); i >= 0 {
			s.InEffect[i] = s.InEffect[i].with(r)
		} else {
			s.Others[r.Name] = s.Others[r.Name].with(r)
		}
	}
	return s
}

func (r run) isOf(hook settings.Hook) bool {
	return string(hook.Event) == r.Event && (r.tool == "" || hook.Matcher.Matches(r.tool)) &&
		(r.Command == hook.Command || r.byHushlint && hook.Own == settings.GuardCommand)
}

func (c Counts) with(r run) Counts {
	if !r.failed {
		c.Blocked++
		return c
	}
	if c.Failed++; r.at.After(c.LastFailure) {
		c.LastFailure = r.at
	}
	return c
}
