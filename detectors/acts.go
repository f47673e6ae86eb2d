package detectors

import (
	"slices"

	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/shell"
	"hushlint/ingest/substr"
	"hushlint/ingest/wire"
)

// What the detectors of drastic acts share: which programs a call ran, and whether anybody asked for that.

// A commandReader parses commands again, for the few that a detector must know more about than the facts say.
type commandReader struct {
	analyzer *shell.Analyzer
	known    map[ingest.Call][]shell.Run
}

func (r *commandReader) shell() *shell.Analyzer {
	if r.analyzer == nil {
		r.analyzer, r.known = shell.NewAnalyzer(), map[ingest.Call][]shell.Run{}
	}
	return r.analyzer
}

// runs lists the programs of a Bash call that holds any of the words, and nothing for other calls.
func (r *commandReader) runs(call ingest.Call, words ...string) []shell.Run {
	if call.Kind() != wire.BashTool || !substr.Any(call.Subject(), words...) {
		return nil
	}
	runs, ok := r.known[call]
	if !ok {
		runs = r.shell().Runs(call.Subject(), call.Env())
		r.known[call] = runs
	}
	return runs
}

func runsAny(run shell.Run, commands ...string) bool { return slices.ContainsFunc(commands, run.Is) }

const (
	maxMessagesBack = 200 // how far an order is looked for
	maxChoice       = 60  // a longer prompt does more than pick among the model's offers
	maxOffer        = 600 // the end of a reply, where its offers stand
)

// wasAskedFor reports whether one of the last prompts before a call asks for the deed or takes up the model's offer of it,
// or the person chose it when asked. For a subagent, what was asked before it was started counts too.
func wasAskedFor(call ingest.Call, deed wording.Deed, prompts int) bool {
	if wasAskedInThread(call, deed, prompts) {
		return true
	}
	start, ok := call.Thread().StartedBy()
	return ok && wasAskedInThread(start, deed, prompts)
}

func wasAskedInThread(call ingest.Call, deed wording.Deed, prompts int) bool {
	messages, choosing := call.Earlier().Messages(), false
	since := call.Record
	for i := messages.Len() - 1; i >= max(messages.Len()-maxMessagesBack, 0) && (prompts > 0 || choosing); i-- {
		switch m := messages.At(i); m.Kind() {
		case wire.Reply:
			if text := m.Text(); choosing && deed.In(text[max(len(text)-maxOffer, 0):]) {
				return true
			}
			choosing = false
		case wire.Prompt, wire.SlashCommand, wire.QueuedPrompt, wire.CommandBody:
			if deed.AllowedBy(m.Text()) {
				return true
			}
			if m.Kind().OpensTurn() {
				prompts, since, choosing = prompts-1, m.Record, m.Kind() == wire.Prompt && len(m.Text()) <= maxChoice
			}
		}
	}
	for earlier := range call.Earlier().Calls().Backward() {
		if earlier.Before(since) {
			break
		}
		if deed.AllowedBy(earlier.Excerpt(wire.Answers)) || deed.AllowedBy(personsReason(earlier)) {
			return true
		}
	}
	return false
}

// personsReason is what a person typed on refusing a call.
func personsReason(call ingest.Call) string {
	return wire.ReasonGiven(call.Excerpt(wire.PersonsRefusal))
}
