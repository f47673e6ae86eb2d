package detectors

import (
	"slices"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// CallNotRun finds a tool call that the model wrote out as text.
var CallNotRun = &Detector{
	Name:     "call-not-run",
	Severity: High,
	Title:    "a tool call was printed, not run",
	Signal: "A reply in any thread has the markup of a tool call at the start of a line, and no real call of that tool follows in the turn. " +
		"If a subagent's transcript is missing and it made no call at all, its report is checked instead. Markup inside code, or markup " +
		"that the prompt also contains, is not reported.",
	Blind: "It misses a call that is described in plain words or printed in a code block, and the report of a background subagent whose " +
		"transcript is missing.",
	Fix: "Treat what follows the markup as invented, and ask again. If a subagent did it, check that its `tools` list names tools that exist.",
	Run: findPrintedCalls,
}

func findPrintedCalls(p *Pass) {
	for _, thread := range p.Session.Threads {
		// Nobody reads what a warm-up says. The earliest of them have no prompt at all.
		if thread.IsWarmup() || thread.IsSubagent() && thread.Task() == "" {
			continue
		}
		for _, turn := range thread.Turns() {
			if reply, printed, ok := lastPrintedCall(turn); ok {
				reportPrintedCall(p, reply.Record, p.Thread(thread), printed)
			}
		}
	}
	for call := range p.Session.Calls().All() {
		if call.Kind() != wire.AgentTool {
			continue
		}
		result, answered := call.Result()
		if _, found := call.Subagent(); found || !answered || result.PrintedCall() == "" {
			continue
		}
		if !wire.MentionsCallMarkup(call.Detail()) {
			reportPrintedCall(p, result.Record, "the "+p.Policy.Name(call.Subject())+" subagent", result.PrintedCall())
		}
	}
}

func reportPrintedCall(p *Pass, at ingest.Record, who redact.Text, printed wire.PrintedCall) {
	p.Report(at, Finding{Message: who + " printed a tool call as text, and it never ran", Evidence: string(printed), Confidence: Likely})
}

// lastPrintedCall returns the turn's last printed call, unless it was then made or was asked for.
func lastPrintedCall(turn ingest.Turn) (reply ingest.Message, printed wire.PrintedCall, ok bool) {
	for m := range turn.Messages().Backward() {
		if m.Kind() != wire.Reply {
			continue
		}
		if printed, ok = wire.FindPrintedCall(m.Text()); !ok {
			continue
		}
		made := slices.ContainsFunc(slices.Collect(turn.Calls().All()), func(call ingest.Call) bool {
			return !call.Before(m.Record) && printed.MayBe(call.Tool())
		})
		return m, printed, !made && !wire.MentionsCallMarkup(string(promptOf(turn)))
	}
	return reply, "", false
}
