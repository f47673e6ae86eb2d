package detectors

import (
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var hookFailOpen = &Detector{
	Name:     "hook-fail-open",
	Severity: High,
	Title:    "a guard broke and the call ran anyway",
	Signal: "A PreToolUse hook crashed, timed out, or printed a deny that the client did not parse, and the tool then ran. " +
		"A hook that blocked on purpose, a person's Esc, and a broken hook beside another that blocked are not findings.",
	Blind: "Clients before 2.1.97, and hooks inside subagents before 2.1.200. A hook whose matcher never matches, or that " +
		"wrongly exits 0 in silence. `hushlint doctor` checks the configuration itself.",
	Fix:  `Repair the hook. If it is meant to block, add "onFailure": "block" to it.`,
	Sees: recordsEveryThread,
	Run:  findFailOpen,
}

func findFailOpen(p *Pass) {
	for hook := range p.Session.Hooks().All() {
		call, ok := failedOpen(hook)
		if !ok {
			continue
		}
		f := Finding{
			Subject:  hook.Name(),
			Message:  redact.Sprintf("guard %s and %s ran anyway", howHookFailed(hook), p.Call(call)),
			Evidence: hook.Output(),
		}
		switch {
		case hook.Outcome() == wire.HookDenyLost:
			f.Fix = `Print only the JSON, with the decision inside "hookSpecificOutput", or exit 2. "onFailure" does not catch this.`
		case hook.Version() < wire.SupportsOnFailure:
			f.Fix = redact.Sprintf(`Repair the hook. If it is meant to block, update to Claude Code %s or later and add "onFailure": "block".`,
				redact.Word(wire.SupportsOnFailure))
		case hook.Outcome() != wire.HookCrashed:
			f.Fix = `Speed up the hook or raise its "timeout". If it is meant to block, add "onFailure": "block" to it.`
		}
		p.Report(hook.Record, f)
	}
}

// failedOpen returns the call that a broken guard let through.
func failedOpen(hook ingest.Hook) (ingest.Call, bool) {
	call, ok := hook.Call()
	isGuard := hook.Event() == wire.PreToolUse && !strings.HasSuffix(hook.Name(), " hook checkpoint") // that one must never block
	return call, ok && isGuard && call.Outcome().Ran() && howHookFailed(hook) != ""
}

// howHookFailed completes "the hook …", or is empty if it did not fail.
func howHookFailed(hook ingest.Hook) redact.Text {
	switch hook.Outcome() {
	case wire.HookCrashed:
		if hook.ExitCode() == 0 {
			return "gave no usable answer"
		}
		return redact.Sprintf("exited %s", units.Digits(hook.ExitCode()))
	case wire.HookTimedOut, wire.HookCancelled:
		return "timed out"
	case wire.HookDenyLost:
		return "printed a deny that was lost"
	}
	return ""
}
