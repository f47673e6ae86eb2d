package ingest

import (
	"sort"
	"strings"
	"time"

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

// TurnInfo describes a turn of the main thread. Unlike a Turn it is kept when the scan ends.
type TurnInfo struct {
	Number, Calls int
	Start, End    time.Time
	Prompt        string // the start of it
	Interrupted   bool
	File          string
	Line          int
}

func (s *Session) describeTurns() {
	if s.Main() == nil {
		return
	}
	for _, turn := range s.Main().Turns() {
		s.Turns = append(s.Turns, turn.describe(s.SessionInfo))
	}
	s.AgentTurns = map[string]int{}
	for _, thread := range s.Threads {
		if call, ok := thread.StartedBy(); ok {
			s.AgentTurns[thread.AgentID] = call.MainTurn()
		}
	}
}

func (t Turn) describe(session *SessionInfo) TurnInfo {
	info := TurnInfo{Number: t.Number, Calls: t.Calls().Len(), Start: session.Start, File: session.Files[0], Line: 1}
	if opener, ok := t.Opener(); ok {
		at, text := opener.Position(), wire.Message{Kind: opener.Kind(), Text: opener.Text()}.Gist()
		info.Start, info.File, info.Line, info.Prompt = at.Time, at.File, at.Line, strings.Clone(text[:min(len(text), maxTitleBytes)])
	}
	reach := func(r Record) {
		if r.Time().After(info.End) {
			info.End = r.Time()
		}
	}
	for m := range t.Messages().All() {
		reach(m.Record)
		info.Interrupted = info.Interrupted || m.Kind() == wire.Interrupt
	}
	for call := range t.Calls().All() {
		reach(call.Record)
	}
	return info
}

// Turn is the person's turn that the response was made for: the one that started its subagent, else the one
// under way. It is zero if the session lists no Turns.
func (r Response) Turn() TurnInfo {
	turns, number := r.Session().Turns, r.Session().AgentTurns[r.AgentID()]
	if len(turns) == 0 {
		return TurnInfo{}
	}
	if number == 0 {
		at := r.Position()
		number = sort.Search(len(turns), func(i int) bool {
			if turns[i].File == at.File { // times are not always in order
				return turns[i].Line > at.Line
			}
			return turns[i].Start.After(at.Time)
		})
	}
	return turns[max(number, 1)-1]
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
