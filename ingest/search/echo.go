package search

import (
	"slices"
	"strings"

	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// echoes knows the matches that the client also keeps an unsent copy of.
type echoes struct {
	inRecord  map[string]bool
	inCall    map[ingest.Call]bool
	inContext map[hookTurn]bool
	inMessage bool
	inReport  bool
}

// A hookTurn joins a hook's raw output to the context that was taken from it.
type hookTurn struct {
	event string
	turn  ingest.Turn
}

func hookTurnOf(m Match) (key hookTurn) {
	key.event, _, _ = strings.Cut(m.Name, ":")
	if near, ok := m.Near(); ok {
		key.turn = near.Turn()
	}
	return key
}

// withoutEchoes drops the unsent copies of text that another match accounts for.
func withoutEchoes(matches []Match) []Match {
	e := echoes{inRecord: map[string]bool{}, inCall: map[ingest.Call]bool{}, inContext: map[hookTurn]bool{}}
	for _, m := range matches {
		e.note(m)
	}
	return slices.DeleteFunc(matches, e.isEcho)
}

func (e *echoes) note(m Match) {
	if m.Origin != wire.FromSaved && m.UUID != "" {
		e.inRecord[m.UUID] = true
	}
	switch m.Origin {
	case wire.FromCall:
		_, e.inCall[m.call] = m.Call()
	case wire.FromHook:
		if m.Receipt == wire.Received {
			e.inContext[hookTurnOf(m)] = true
		}
	case wire.FromReport:
		e.inMessage, e.inReport = true, true
	case wire.FromPrompt, wire.FromClient:
		e.inMessage = true
	}
}

func (e *echoes) isEcho(m Match) bool {
	switch m.Origin {
	case wire.FromSaved:
		return e.inRecord[m.UUID]
	case wire.FromDetails:
		call, known := m.Call()
		return known && (e.inCall[call] || call.Kind() == wire.AgentTool && e.inReport)
	case wire.FromHook:
		return m.Receipt == wire.NotReceived && e.inContext[hookTurnOf(m)]
	case wire.FromQueue:
		return e.inMessage
	}
	return false
}
