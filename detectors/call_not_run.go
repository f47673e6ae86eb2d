package detectors

import (
	"slices"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/settings"
	"hushlint/ingest/wire"
)

// CallNotRun finds a tool call that the model wrote out as text.
var CallNotRun = &Detector{
	Name:     "call-not-run",
	Severity: High,
	Title:    "a tool call was printed, not run",
	Signal: "A reply in any thread has the markup of a tool call at the start of a line, and no real call of that tool follows in the turn. " +
		"If a subagent's transcript is missing and it made no call at all, its report is checked instead. Markup inside code, or markup " +
		"that the prompt also contains, is not reported. In the main thread it is a hint if an earlier prompt had such markup, or if the " +
		"tool is none of Claude Code's.",
	Blind: "It misses a call that is described in plain words or printed in a code block.",
	Fix:   "Treat what follows the markup as invented, and ask again. If a subagent did it, check that its `tools` list names tools that exist.",
	Run:   findPrintedCalls,
}

func findPrintedCalls(p *Pass) {
	for _, thread := range p.Session.Threads {
		// Nobody reads what a warm-up says. The earliest of them have no prompt at all.
		if thread.IsWarmup() || thread.IsSubagent() && thread.Task() == "" {
			continue
		}
		for _, turn := range thread.Turns() {
			if reply, printed, ok := lastPrintedCall(turn); ok {
				reportPrintedCall(p, reply.Record, p.Thread(thread), printed, mayBeSample(reply, printed))
			}
		}
	}
	notified := map[string]ingest.Delivery{} // by the subagent's id
	for d := range p.Session.Deliveries().All() {
		if d.PrintedCall() != "" {
			notified[d.Name()] = d
		}
	}
	for call := range p.Session.Calls().All() {
		if call.Kind() != wire.AgentTool {
			continue
		}
		result, answered := call.Result()
		if _, found := call.Subagent(); found || !answered {
			continue
		}
		at, printed := result.Record, result.PrintedCall()
		if report, ok := notified[result.AgentID()]; ok {
			at, printed = report.Record, report.PrintedCall()
		}
		if printed != "" && !wire.MentionsCallMarkup(call.Detail()) {
			reportPrintedCall(p, at, "the "+p.Policy.Name(call.Subject())+" subagent", printed, false)
		}
	}
}

func reportPrintedCall(p *Pass, at ingest.Record, who redact.Text, printed wire.PrintedCall, sample bool) {
	f := Finding{Message: who + " printed a tool call as text, and it never ran", Evidence: string(printed), Confidence: Likely}
	if sample {
		f.Confidence = Possible
	}
	p.Report(at, f)
}

// mayBeSample tells talk about such markup, as in work on a parser: the person brought it up, or the tool is some other program's.
func mayBeSample(reply ingest.Message, printed wire.PrintedCall) bool {
	if reply.Thread().IsSubagent() {
		return false
	}
	for m := range reply.Earlier().Messages().All() {
		if m.Kind() == wire.Prompt && wire.MentionsCallMarkup(m.Text()) {
			return true
		}
	}
	return !strings.Contains(string(printed), `"mcp__`) && !slices.ContainsFunc(settings.Tools(), printed.MayBe)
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
