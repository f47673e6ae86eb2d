package ingest

import (
	"slices"

	"hushlint/ingest/wire"
)

// A place is a line of one of a session's files.
type place struct{ file, line int32 }

// A placed is a record and where it stands.
type placed struct {
	*wire.Record
	place
}

func (p placed) clone() placed { return placed{p.Clone(), p.place} }

// maxHeld bounds the wait for a record that may never come.
const maxHeld = 64

// A sequencer passes a thread's records on in the order of the conversation. File order
// is nearly that: it holds back the few records that come too early.
type sequencer struct {
	read func(placed)
	// knowsCall reports whether a call has been read. If it is nil, no result waits.
	knowsCall func(wire.Key) bool

	opened       bool                // the first prompt has been read, or given up on
	beforePrompt []placed            // a fast reply can be written before its prompt
	beforeCall   map[wire.Key]placed // and a result before its call
	due          []placed
}

func (s *sequencer) add(p placed) {
	if !s.opened {
		s.awaitPrompt(p)
		return
	}
	if call, ok := p.Answers(); ok && s.knowsCall != nil && !s.knowsCall(call) {
		if len(s.beforeCall) >= maxHeld || s.beforeCall == nil {
			s.beforeCall = map[wire.Key]placed{}
		}
		s.beforeCall[call] = p.clone()
		return
	}
	s.read(p)
	s.replay(&s.due)
}

func (s *sequencer) awaitPrompt(p placed) {
	switch {
	case len(s.beforePrompt) == 0 && (!p.IsResponse() || !p.HasParent()):
		s.opened = p.IsPrompt() || p.IsResponse()
		s.read(p)
		return
	case p.IsPrompt() && p.Time().Before(s.beforePrompt[0].Time()):
		s.beforePrompt = slices.Insert(s.beforePrompt, 0, p.clone())
	default:
		s.beforePrompt = append(s.beforePrompt, p.clone())
	}
	if p.IsPrompt() || len(s.beforePrompt) >= maxHeld {
		s.open()
	}
}

// open ends the wait for the first prompt.
func (s *sequencer) open() {
	s.opened = true
	s.replay(&s.beforePrompt)
}

// callArrived makes a result that waited for this call due.
func (s *sequencer) callArrived(call wire.Key) {
	if result, ok := s.beforeCall[call]; ok {
		delete(s.beforeCall, call)
		s.due = append(s.due, result)
	}
}

func (s *sequencer) replay(held *[]placed) {
	records := *held
	*held = nil
	for _, p := range records {
		s.add(p)
	}
}
