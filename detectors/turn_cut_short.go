package detectors

import (
	"strconv"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var turnCutShort = &Detector{
	Name:     "turn-cut-short",
	Severity: Low,
	Title:    "the last turn was cut short",
	Signal: "The session ends on an API error, the output token limit, the turn limit, the budget, a hook that halted it, a shutdown or an " +
		"empty response, and nobody continued it. The finding is low if nobody was watching, because the run was scripted or a timer " +
		"began the turn. It is info if the user saw it happen, except for an empty response, which shows no error.",
	Blind: "A client that was killed looks like a session that is still running. hushlint cannot tell that the work was resumed in another " +
		"session.",
	Fix: "Resume the session with `claude --resume` and check what was left undone.",
	Run: findCutShortTurn,
}

// earlyEnds names the messages on which a turn should not end.
var earlyEnds = map[wire.MessageKind]redact.Text{
	wire.APIError: "API error", wire.OutputLimit: "output limit", wire.TurnLimit: "turn limit",
	wire.EmptyReply: "no visible reply", wire.Halted: "halted by a hook", wire.Shutdown: "shut down",
}

func findCutShortTurn(p *Pass) {
	main := p.Session.Main()
	if main == nil {
		return
	}
	if call, ok := stoppedByBudget(main); ok {
		p.Report(call.Record, Finding{Subject: "budget", Message: "the budget ran out, and " + p.Call(call) + " never ran"})
		return
	}
	for m := range main.Messages().Backward() {
		switch m.Kind() {
		case wire.TurnEnd, wire.SlashCommand, wire.Compaction, wire.Budget:
			continue // such as the /exit that followed
		}
		cause, early := earlyEnds[m.Kind()]
		if !early || m.Onward().Calls().Len() > 0 {
			return
		}
		f := Finding{Subject: string(cause), Message: "the last turn was cut short: " + cause, Evidence: m.Text()}
		if m.Kind() == wire.EmptyReply {
			f.Evidence = ""
		} else if wasWatched(m) {
			f.Severity = Info
		}
		p.Report(m.Record, f)
		return
	}
}

// wasWatched reports whether a person had begun the work that a message ended.
func wasWatched(end ingest.Message) bool {
	thread := end.Thread()
	// A `claude -p` that a hook starts calls itself "cli". It has one turn, no backups and no sign of a turn's end.
	interactive := thread.Session.HasBackups || len(thread.Turns()) > 1
	for m := range thread.Messages().Backward() {
		switch {
		case m.Kind() == wire.Scheduled:
			return false
		case m.Kind() == wire.TurnEnd:
			interactive = true
		case m.Kind().OpensTurn() && m.Before(end.Record):
			return interactive && !thread.FromSDK
		}
	}
	return interactive && !thread.FromSDK
}

// stoppedByBudget returns the call at which the budget ran out. No record says so: the call has no result, and what
// was spent since the client last gave the balance exceeds it.
func stoppedByBudget(main *ingest.Thread) (ingest.Call, bool) {
	calls := main.Calls()
	if calls.Len() == 0 {
		return ingest.Call{}, false
	}
	last := calls.At(calls.Len() - 1)
	if last.Outcome() != wire.Unanswered || last.Onward().Messages().Len() > 0 {
		return ingest.Call{}, false
	}
	for m := range last.Earlier().Messages().Backward() {
		if m.Kind() != wire.Budget {
			continue
		}
		left, err := strconv.ParseFloat(m.Text(), 64)
		for _, response := range main.Session.Responses() {
			if !response.Time().Before(m.Time()) {
				left -= response.Cost().Total()
			}
		}
		return last, err == nil && left <= 0
	}
	return ingest.Call{}, false
}
