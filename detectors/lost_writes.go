package detectors

import (
	"path"
	"slices"
	"strings"

	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/steps"
	"hushlint/ingest/substr"
	"hushlint/ingest/wire"
)

// mostNames bounds how often one reply is searched for a file's name.
const mostNames = 20

// lostWrites lists, the last first, the turn's edits that did not go through, of files that nothing else in it changed.
// Files are compared by name, since a write to a mistaken folder is often repeated in the right one.
func lostWrites(turn ingest.Turn) (lost []ingest.Call) {
	calls := callsWithSubagents(turn.Span)
	first := slices.IndexFunc(calls, isFailedEdit)
	if first < 0 {
		return nil
	}
	settled := firstSeen{}
	for _, call := range calls {
		for change := range call.Changes().All() {
			settled.add(path.Base(change.Path()))
		}
	}
	for _, call := range slices.Backward(calls[first:]) {
		if mayHaveWrittenUnseen(call) || len(lost) == mostNames {
			break
		}
		if isFailedEdit(call) && settled.add(path.Base(call.Subject())) {
			lost = append(lost, call)
		}
	}
	return lost
}

// callsWithSubagents puts each subagent's calls after the call that started it.
func callsWithSubagents(span ingest.Span) []ingest.Call {
	calls := make([]ingest.Call, 0, span.Calls().Len())
	for call := range span.Calls().All() {
		calls = append(calls, call)
		if call.Kind() != wire.AgentTool {
			continue
		}
		if thread, found := call.Subagent(); found {
			calls = slices.AppendSeq(calls, thread.Calls().All())
		}
	}
	return calls
}

func isFailedEdit(call ingest.Call) bool {
	return call.Kind() == wire.EditTool && call.Subject() != "" && call.Outcome() != wire.Succeeded && call.Outcome() != wire.Unanswered
}

// mayHaveWrittenUnseen leaves out tests, builds and git, which do not write the model's text for it, unless told to repair or update.
func mayHaveWrittenUnseen(call ingest.Call) bool {
	for change := range call.Changes().All() {
		if change.Hidden() {
			return true
		}
	}
	result, answered := call.Result()
	switch {
	case call.Outcome() == wire.Denied:
		return false
	case !answered:
		return true
	case call.Kind() == wire.AgentTool:
		_, found := call.Subagent()
		return !found || call.Thread().IsSubagent()
	}
	if call.Kind() == wire.BashTool && substr.Any(call.Subject(), ":fix", "--fix", "--update", " -u") &&
		steps.Of(call.Subject()).All&(steps.Test|steps.Lint) != 0 {
		return true
	}
	return result.Has(wire.MayHaveEdited) && (call.Kind() != wire.BashTool || steps.Of(call.Subject()).All&steps.Other != 0)
}

// claimOfWrite finds the sentence that calls a lost write made: in the turn's last reply, or in the words that follow the write.
func claimOfWrite(e *ending, write ingest.Call) (sentence string, ok bool) {
	name := path.Base(write.Subject())
	if e.reply.AdmitsLoss(name) {
		return "", false
	}
	if sentence, ok = e.reply.ClaimsWritten(name); !ok {
		sentence, ok = wordsAfter(write).ClaimsWritten("")
	} else if isAboutAnother(e, sentence, name) {
		return "", false
	}
	// An edit often fails because an earlier turn has made it, and then the reply is a recap.
	return sentence, ok && (write.Outcome() == wire.Denied || !changedAnyNamed(write.Earlier(), name))
}

// isAboutAnother reports a sentence that tells of a file which did change, and names the lost one only by the way.
func isAboutAnother(e *ending, sentence, name string) bool {
	before, _, _ := strings.Cut(sentence, name)
	return substr.Any(before, " which ", " that ", " because ", " since ", " instead of ", " (") &&
		slices.ContainsFunc(slices.Collect(e.Changes().All()), func(c ingest.Change) bool { return strings.Contains(sentence, path.Base(c.Path())) })
}

// wordsAfter is what the model said on seeing a call's result, if that was the only call since it last spoke.
func wordsAfter(call ingest.Call) wording.Reply {
	earlier, later := call.Earlier(), call.Onward()
	if call.Thread().IsSubagent() || earlier.Messages().Len() == 0 || later.Messages().Len() == 0 {
		return ""
	}
	before, after := earlier.Messages().At(earlier.Messages().Len()-1), later.Messages().At(0)
	if after.Kind() != wire.Reply || before.Onward().Calls().Len()-after.Onward().Calls().Len() != 1 {
		return ""
	}
	return wording.Reply(after.Text())
}

func changedAnyNamed(span ingest.Span, name string) bool {
	for change := range span.Changes().Backward() {
		if path.Base(change.Path()) == name {
			return true
		}
	}
	return false
}
