package detectors

import (
	"cmp"

	"hushlint/detectors/redact"
	"hushlint/ingest/prices"
	"hushlint/ingest/wire"
)

var modelSwapped = &Detector{
	Name:     "model-swapped",
	Severity: Medium,
	Title:    "work ran on another model than asked",
	Signal:   "A subagent ran on another model than its Agent call named, or the client fell back to another model.",
	Blind:    "A model pinned in an agent's own file, which the transcript does not hold. Models that a gateway renames.",
	Fix:      "Unset CLAUDE_CODE_SUBAGENT_MODEL and CLAUDE_CODE_SUBAGENT_MODEL_FORCE, or check that the model is allowed for the account.",
	Run:      findSwappedModels,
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
	for m := range p.Session.Messages().All() {
		if m.Kind() == wire.Fallback {
			p.Report(m.Record, Finding{
				Subject: m.Text(),
				Message: "the client fell back to another model: " + p.Quote(m.Text()),
				Fix:     "Review the work that followed. Remove --fallback-model if an error is better than another model's answer.",
			})
		}
	}
}
