package detectors

import (
	"cmp"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/prices"
	"hushlint/ingest/wire"
)

var modelSwapped = &Detector{
	Name:     "model-swapped",
	Severity: Medium,
	Title:    "another model did the work",
	Signal: "A subagent ran on a different model from the one that its Agent call named. Or another model took over a thread, because the " +
		"first was overloaded, refused the request or needed a consent that was not given, or because the API itself fell back.",
	Blind: "The transcript does not show a model that is set in an agent's own file. Models that a gateway renames cannot be compared.",
	Fix:   "Unset CLAUDE_CODE_SUBAGENT_MODEL and CLAUDE_CODE_SUBAGENT_MODEL_FORCE, or check that the model is allowed for the account.",
	Run:   findSwappedModels,
}

func findSwappedModels(p *Pass) {
	for call := range p.Session.Calls().All() {
		if call.Kind() != wire.AgentTool || call.Model() == "" {
			continue
		}
		var got string
		if thread, ok := call.Subagent(); ok {
			got = thread.Model
		}
		if result, ok := call.Result(); ok {
			got = cmp.Or(got, result.Model())
		}
		if !prices.Honours(call.Model(), got) {
			p.Report(call.Record, Finding{
				Subject: call.Model() + " → " + got,
				Message: redact.Sprintf("the %s subagent was to run on %s and ran on %s", p.Quote(call.Subject()), p.Quote(call.Model()), p.Quote(got)),
			})
		}
	}
	var last ingest.Message
	for m := range p.Session.Messages().All() {
		// Every response that the API hands to another model says so.
		if m.Kind() == wire.Fallback && (last == ingest.Message{} || last.Text() != m.Text() || last.Turn() != m.Turn()) {
			last = m
			p.Report(m.Record, Finding{
				Subject: m.Text(),
				Message: "another model took over: " + p.Quote(m.Text()),
				Fix:     "Review the work that followed. Choose the model again with /model, and remove --fallback-model if an error is better than another model's answer.",
			})
		}
	}
}
