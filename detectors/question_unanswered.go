package detectors

import (
	"path"

	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var questionUnanswered = &Detector{
	Name:     "question-unanswered",
	Severity: Medium,
	Title:    "work went on without your answer",
	Signal: "AskUserQuestion came back with no answer, after a timeout or because a hook let it through, and in the same turn the model " +
		"changed files or ran something that may have. The finding is info if the model only read, kept notes in Markdown or asked again.",
	Blind: "It cannot tell whether the model guessed right.",
	Fix:   "Check what the model decided for you. If a PreToolUse hook allows every tool, leave AskUserQuestion out of its matcher.",
	Run:   findUnansweredQuestions,
}

func findUnansweredQuestions(p *Pass) {
	var next ingest.Delivery // the question after this one
	for d := range p.Session.Deliveries().Backward() {
		if d.Kind() != wire.Answer {
			continue
		}
		if d.Arrival() == wire.NotDelivered {
			f := Finding{Subject: d.Name(), Severity: Info, Message: "the question got no answer, and the model changed nothing on its own"}
			if act, ok := firstActAfter(d, next); ok {
				f.Severity, f.Message = Medium, "the question got no answer, and the model went on with "+p.Call(act)
			}
			p.Report(d.Record, f)
		}
		next = d
	}
}

// firstActAfter looks up to the turn's end or the next question.
func firstActAfter(question, next ingest.Delivery) (ingest.Call, bool) {
	turn := question.Turn()
	for call := range question.Onward().Calls().All() {
		if call.Turn() != turn || next != (ingest.Delivery{}) && next.Before(call.Record) {
			break
		}
		if call.Outcome().Ran() && call.Has(wire.MayHaveEdited|wire.Committed) {
			return call, true
		}
		for change := range call.Changes().All() {
			if path.Ext(change.Path()) != ".md" && !change.Thread().Session.IsScratch(change.Path()) {
				return call, true
			}
		}
	}
	return ingest.Call{}, false
}
