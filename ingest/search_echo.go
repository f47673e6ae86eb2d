package ingest

import (
	"slices"
	"strings"
)

// echoes knows the matches that the client also keeps an unsent copy of.
type echoes struct {
	inRecord  map[string]bool
	inCall    map[Call]bool
	inContext map[hookTurn]bool
	inMessage bool
	inReport  bool
}

// A hookTurn joins a hook's raw output to the context that was taken from it.
type hookTurn struct {
	event string
	turn  Turn
}

func hookTurnOf(m Match) (key hookTurn) {
	key.event, _, _ = strings.Cut(m.Name, ":")
	if m.near.b != nil {
		key.turn = m.near.Turn()
	}
	return key
}

// withoutEchoes drops the unsent copies of text that another match accounts for.
func withoutEchoes(matches []Match) []Match {
	e := echoes{inRecord: map[string]bool{}, inCall: map[Call]bool{}, inContext: map[hookTurn]bool{}}
	for _, m := range matches {
		e.note(m)
	}
	return slices.DeleteFunc(matches, e.isEcho)
}

func (e *echoes) note(m Match) {
	if m.Origin != FromSaved && m.UUID != "" {
		e.inRecord[m.UUID] = true
	}
	switch m.Origin {
	case FromCall:
		e.inCall[m.call] = m.call.b != nil
	case FromHook:
		if m.Receipt == Received {
			e.inContext[hookTurnOf(m)] = true
		}
	case FromReport:
		e.inMessage, e.inReport = true, true
	case FromPrompt, FromClient:
		e.inMessage = true
	}
}

func (e *echoes) isEcho(m Match) bool {
	switch m.Origin {
	case FromSaved:
		return e.inRecord[m.UUID]
	case FromDetails:
		call, known := m.Call()
		return known && (e.inCall[call] || call.Kind() == AgentTool && e.inReport)
	case FromHook:
		return m.Receipt == NotReceived && e.inContext[hookTurnOf(m)]
	case FromQueue:
		return e.inMessage
	}
	return false
}
