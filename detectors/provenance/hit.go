package provenance

import (
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest/search"
	"hushlint/ingest/wire"
)

// A Hit is one passage that holds the phrase.
type Hit struct {
	SessionID redact.Text `json:"session_id"`
	AgentID   redact.Text `json:"agent_id"`
	AgentType redact.Text `json:"agent_type"`
	Turn      int         `json:"turn"` // of the main thread; 0 if unknown
	File      redact.Text `json:"file"`
	Line      int         `json:"line"`
	Time      units.Time  `json:"time"`
	Kind      redact.Text `json:"kind"`
	Source    redact.Text `json:"source"`
	Received  *bool       `json:"received"`
	OwnWords  bool        `json:"own_words"`
	Excerpt   redact.Text `json:"excerpt"`

	// Both are null if the passage never left the context, or was never in it.
	DroppedBy   *redact.Text `json:"dropped_by"`
	DroppedTurn *int         `json:"dropped_turn"`

	Parts    Excerpt     `json:"-"` // of Excerpt
	Standing Standing    `json:"-"`
	Dropped  redact.Text `json:"-"` // as in "dropped by a compaction in turn 3"
	Thread   redact.Text `json:"-"` // as in "the Explore subagent"

	complete bool // the thread's client records all that it gives the model
	fate     fate // only of a session's first hit that the model met or wrote
	key      uint64
	story    *Story
}

// A Standing says how a hit or a thread relates to the model.
type Standing string

func (s Standing) String() string { return string(s) }

// The standings.
const (
	Received        Standing = "received"
	NotReceived     Standing = "NOT received"
	PerhapsReceived Standing = "perhaps received"
	OwnWords        Standing = "model wrote"
)

func standingOf(m search.Match) Standing {
	if m.Origin.IsOwnWords() {
		return OwnWords
	}
	return [...]Standing{wire.Received: Received, wire.NotReceived: NotReceived, wire.ReceiptUnknown: PerhapsReceived}[m.Receipt]
}

func (n *narrator) hit(m search.Match, key uint64, story *Story) *Hit {
	parts := maskedExcerpt(m.Excerpt)
	h := &Hit{
		SessionID: story.ID, AgentID: n.name(m.AgentID), File: n.name(m.File), Line: m.Line, Time: units.Time{Time: m.Time},
		OwnWords: m.Origin.IsOwnWords(), Excerpt: parts.whole(),
		Parts: parts, Standing: standingOf(m), Thread: "a subagent", key: key, story: story,
	}
	h.Kind, h.Source, h.Turn = kindOf(m), n.source(m), m.Turn()
	if m.Drop != nil {
		h.DroppedBy, h.DroppedTurn, h.Dropped = new(redact.Word(m.Drop.Cause)), new(turnOf(m.Drop)), describeDrop(m.Drop)
	}
	if m.Receipt != wire.ReceiptUnknown {
		h.Received = new(m.Receipt == wire.Received)
	}
	if m.Thread != nil {
		h.AgentType, h.Thread = n.name(m.Thread.AgentType), n.Thread(m.Thread)
		h.complete = m.Thread.RecordsInstructions()
	}
	return h
}
