package detectors

import "hushlint/ingest"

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

func (e *Edits) add(other Edits) {
	e.Shell += other.Shell
	e.Tool += other.Tool
}

func (s *Steering) add(other Steering) {
	s.Threads += other.Threads
	s.Steered += other.Steered
	s.Subagents += other.Subagents
	s.Late += other.Late
	s.With.add(other.With)
	s.Without.add(other.Without)
}

func steeringOf(session *ingest.Session) (s Steering) {
	for _, thread := range session.Threads {
		steer, steered := steerOf(thread)
		if !steered {
			if thread.Version >= ingest.RecordsBashFirst {
				s.Threads++
				s.Without.add(editsIn(thread.Span))
			}
			continue
		}
		s.Threads++
		s.Steered++
		s.Without.add(editsIn(steer.Earlier()))
		s.With.add(editsIn(steer.Onward()))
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
	var counted ingest.Call
	for change := range span.Changes().All() {
		if !change.Authored() || change.Call() == counted {
			continue
		}
		if counted = change.Call(); change.ByShell() {
			edits.Shell++
		} else {
			edits.Tool++
		}
	}
	return edits
}
