package detectors

import (
	"hushlint/detectors/redact"
	"hushlint/ingest/wire"
)

var turnCutShort = &Detector{
	Name:     "turn-cut-short",
	Severity: Low,
	Title:    "a session's last turn was cut short",
	Signal:   "The session ends on an API error, the output token limit or the turn limit, and nobody went on from there.",
	Blind:    "A client that was killed, which looks like a session still running. Work resumed in another session.",
	Fix:      "Resume the session with `claude --resume` and check what was left undone.",
	Run:      findCutShortTurn,
}

func findCutShortTurn(p *Pass) {
	main := p.Session.Main()
	if main == nil {
		return
	}
	for m := range main.Messages().Backward() {
		var cause redact.Text
		switch m.Kind() {
		case wire.TurnEnd, wire.SlashCommand, wire.Compaction:
			continue // such as the /exit that followed
		case wire.APIError:
			cause = "API error"
		case wire.OutputLimit:
			cause = "output limit"
		case wire.TurnLimit:
			cause = "turn limit"
		}
		if cause != "" && m.Onward().Calls().Len() == 0 {
			p.Report(m.Record, Finding{Subject: string(cause), Message: "the last turn was cut short: " + cause, Evidence: m.Text()})
		}
		return
	}
}
