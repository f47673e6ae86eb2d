package ingest

import (
	"sort"

	"hushlint/ingest/wire"
)

// A Turn runs from one prompt, slash command or notification to the next.
// Records before a thread's first prompt belong to its first turn.
type Turn struct {
	Span
	Number int // from 1
}

// Turns splits the thread into turns.
func (t *Thread) Turns() []Turn {
	if t.turns != nil {
		return t.turns
	}
	start, opened := t.from, false
	for m := range t.Messages().All() {
		if !m.Kind().OpensTurn() {
			continue
		}
		if opened {
			t.turns = append(t.turns, Turn{Span{t.b, start, m.index}, len(t.turns) + 1})
			start = m.index
		}
		opened = true
	}
	t.turns = append(t.turns, Turn{Span{t.b, start, t.to}, len(t.turns) + 1})
	return t.turns
}

// Turn is the turn that the record belongs to.
func (r Record) Turn() Turn {
	turns := r.Thread().Turns()
	return turns[sort.Search(len(turns), func(i int) bool { return turns[i].to > r.index })]
}

// Opener is the message that began the turn. A thread's first turn may lack one.
func (t Turn) Opener() (Message, bool) {
	for m := range t.Messages().All() {
		if m.Kind().OpensTurn() {
			return m, true
		}
	}
	return Message{}, false
}

// FinalReply is the turn's last word: the model's last text, unless a tool
// call, an interrupt, an error or a Stop hook's feedback came after it.
func (t Turn) FinalReply() (Message, bool) {
	for m := range t.Messages().Backward() {
		switch m.Kind() {
		case wire.Reply:
			return m, Span{t.b, m.index, t.to}.Calls().Len() == 0
		case wire.Interrupt, wire.APIError, wire.OutputLimit, wire.TurnLimit, wire.StopFeedback:
			return Message{}, false
		}
	}
	return Message{}, false
}

// Ended reports whether anything shows that the turn is over: a later turn, or
// the client's own sign. A file can also end because it was copied mid-turn.
func (t Turn) Ended() bool {
	messages := t.Messages()
	if messages.Len() == 0 {
		return false
	}
	last := messages.At(messages.Len() - 1)
	return t.to < last.Thread().to || last.Kind() == wire.TurnEnd && last.Onward().Calls().Len() == 0
}

// A Context is a stretch of a thread with no compaction in it: what the model had before it at once.
type Context struct{ Span }

// Contexts splits the thread at each compaction.
func (t *Thread) Contexts() (contexts []Context) {
	start := t.from
	for m := range t.Messages().All() {
		if m.Kind() == wire.Compaction && m.index > start {
			contexts, start = append(contexts, Context{Span{t.b, start, m.index}}), m.index
		}
	}
	return append(contexts, Context{Span{t.b, start, t.to}})
}

// Compaction is the one that the context began with, if it did.
func (c Context) Compaction() (Message, bool) {
	if messages := c.Messages(); messages.Len() > 0 && messages.At(0).Kind() == wire.Compaction {
		return messages.At(0), true
	}
	return Message{}, false
}
