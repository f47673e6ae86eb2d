package detectors

import (
	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var hookError = &Detector{
	Name:     "hook-error",
	Severity: Medium,
	Title:    "a hook failed or timed out",
	Signal: "A hook crashed or timed out, other than a guard that let a call through (see hook-fail-open). The model is not " +
		"told. A deliberate block and a person's Esc are not findings.",
	Blind: "Before client 2.1.97 only Stop hooks left a trace. SessionEnd hooks never do.",
	Fix:   "Run the hook by hand from the project folder and repair it; `hushlint doctor` finds missing scripts.",
	Sees:  recordsEveryThread,
	Run:   findHookErrors,
}

func findHookErrors(p *Pass) {
	for hook := range p.Session.Hooks().All() {
		how := howHookFailed(hook)
		if how == "" || hook.Outcome() == wire.HookDenyLost || cancelledByPerson(hook) {
			continue
		}
		if _, failsOpen := failedOpen(hook); failsOpen {
			continue
		}
		f := Finding{Subject: hook.Name(), Evidence: hook.Output()}
		switch {
		case hook.Outcome() != wire.HookCrashed:
			f.Fix = `Speed up the hook, raise its "timeout", or make it "async".`
		case hook.Version() < wire.RecordsAttachments:
			how = "failed" // the exit status was not recorded
		}
		f.Message = redact.Sprintf("%s hook %s", p.Policy.Name(hook.Event()), how)
		if call, ok := hook.Call(); ok {
			f.Message += " on " + p.Call(call)
		}
		p.Report(hook.Record, f)
	}
}

// cancelledByPerson tells Esc from a timeout where the client does not: an
// interrupt follows at once.
func cancelledByPerson(hook ingest.Hook) bool {
	if hook.Outcome() != wire.HookCancelled {
		return false
	}
	for message := range hook.Onward().Messages().All() {
		if message.Kind() != wire.TurnEnd {
			return message.Kind() == wire.Interrupt && message.Earlier().Calls().Len() == hook.Earlier().Calls().Len()
		}
	}
	return false
}
