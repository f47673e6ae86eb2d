package detectors

import (
	"iter"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// Steering is what a lead needs to judge the Bash-first instruction. It counts
// only threads whose client would have recorded it.
type Steering struct {
	Threads   int
	Steered   int
	Subagents int // of the steered threads
	Late      int // steered after their first tool call
	Projects  int

	With, Without Edits
}

// Edits counts the calls that wrote content into project files, by route.
type Edits struct{ Shell, Tool int }

func (e *Edits) count(byShell bool) {
	if byShell {
		e.Shell++
	} else {
		e.Tool++
	}
}

// A sessionSteering is one session's share of the figures. Its edits are kept
// apart until the scan ends, since a fork repeats its parent's.
type sessionSteering struct {
	Threads, Steered, Subagents, Late int
	Edits                             []steeredEdit
}

type steeredEdit struct {
	Call             wire.Key
	UnixMilli        int64
	Steered, ByShell bool
}

func (s *Steering) add(session sessionSteering, filter ingest.Filter, counted map[wire.Key]bool) {
	s.Threads += session.Threads
	s.Steered += session.Steered
	s.Subagents += session.Subagents
	s.Late += session.Late
	for _, edit := range session.Edits {
		if !filter.PicksTime(time.UnixMilli(edit.UnixMilli)) || counted[edit.Call] {
			continue
		}
		counted[edit.Call] = true
		if edit.Steered {
			s.With.count(edit.ByShell)
		} else {
			s.Without.count(edit.ByShell)
		}
	}
}

func steeringOf(session *ingest.Session) (s sessionSteering) {
	for _, thread := range session.Threads {
		steer, steered := steerOf(thread)
		if !steered && thread.Version < wire.RecordsBashFirst {
			continue
		}
		s.Threads++
		for call := range editingCalls(thread.Span) {
			s.Edits = append(s.Edits, steeredEdit{
				wire.KeyOf(call.ID()), call.Time().UnixMilli(), steered && steer.Before(call.Record), call.Kind() == wire.BashTool,
			})
		}
		if !steered {
			continue
		}
		s.Steered++
		if thread.IsSubagent() {
			s.Subagents++
		}
		if cameLate(steer) {
			s.Late++
		}
	}
	return s
}

func editsIn(span ingest.Span) (edits Edits) {
	for call := range editingCalls(span) {
		edits.count(call.Kind() == wire.BashTool)
	}
	return edits
}

// editingCalls yields the calls that wrote content into project files.
func editingCalls(span ingest.Span) iter.Seq[ingest.Call] {
	return func(yield func(ingest.Call) bool) {
		var last ingest.Call
		for change := range span.Changes().All() {
			if !change.Authored() || change.Call() == last {
				continue
			}
			last = change.Call()
			if !yield(last) {
				return
			}
		}
	}
}
