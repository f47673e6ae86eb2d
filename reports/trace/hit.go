package trace

import (
	"hushlint/ingest"
	"hushlint/reports"
)

// A Hit is one passage that holds the phrase.
type Hit struct {
	SessionID string       `json:"session_id"`
	AgentID   string       `json:"agent_id"`
	AgentType string       `json:"agent_type"`
	Turn      int          `json:"turn"` // of the main thread; 0 if unknown
	File      string       `json:"file"`
	Line      int          `json:"line"`
	Time      reports.Time `json:"time"`
	Kind      string       `json:"kind"`
	Source    string       `json:"source"`
	Received  *bool        `json:"received"`
	OwnWords  bool         `json:"own_words"`
	Excerpt   string       `json:"excerpt"`

	parts    ingest.Excerpt
	standing standing
	thread   string
	complete bool // the thread's client records all that it gives the model
	key      uint64
	story    *Story
}

// A standing says how a hit relates to the model, as the terminal shows it.
type standing string

const (
	received    standing = "received"
	notReceived standing = "NOT received"
	unknown     standing = "perhaps received"
	ownWords    standing = "model wrote"
)

func standingOf(m ingest.Match) standing {
	if m.Origin.IsOwnWords() {
		return ownWords
	}
	return [...]standing{ingest.Received: received, ingest.NotReceived: notReceived, ingest.ReceiptUnknown: unknown}[m.Receipt]
}

func (n *narrator) hit(m ingest.Match, key uint64, story *Story) *Hit {
	h := &Hit{
		SessionID: story.ID, AgentID: n.name(m.AgentID), File: n.name(m.File), Line: m.Line, Time: reports.Time{Time: m.Time},
		OwnWords: m.Origin.IsOwnWords(), Excerpt: m.Excerpt.Before + m.Excerpt.Match + m.Excerpt.After,
		parts: m.Excerpt, standing: standingOf(m), thread: "a subagent", key: key, story: story,
	}
	h.Kind, h.Source = n.source(m)
	if m.Receipt != ingest.ReceiptUnknown {
		h.Received = new(m.Receipt == ingest.Received)
	}
	if m.Thread != nil {
		h.AgentType, h.thread = n.name(m.Thread.AgentType), n.Thread(m.Thread)
		h.complete = m.Thread.RecordsInstructions()
	}
	if record, ok := m.Near(); ok {
		h.Turn = record.MainTurn()
	}
	return h
}
