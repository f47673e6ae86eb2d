package detectors

import (
	"sync"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var hookError = &Detector{
	Name:     "hook-error",
	Severity: Medium,
	Title:    "a hook failed or timed out",
	Signal: "A hook crashed or timed out, printed `additionalContext` or `updatedInput` where the client ignores them, or kept blocking the " +
		"end of a turn until the client overrode it. The model is not told of such failures. The finding is info if the transcript shows " +
		"the hook working nine times in ten, or if the hook could not start because the working folder had been deleted. A deliberate " +
		"block and pressing Esc are not failures. A broken PreToolUse hook that let a call through is reported as hook-fail-open instead.",
	Blind: "Before client 2.1.97 only Stop hooks left a trace. No client records SessionEnd hooks, or the ignored output of a " +
		"UserPromptSubmit hook.",
	Fix:  "Run the hook by hand from the project folder and repair it; `hushlint doctor` finds missing scripts.",
	Sees: recordsEveryThread,
	Run:  findHookErrors,
}

const leaveFolderFirst = "The hook itself works. Have the model leave a folder or worktree before removing it."

func findHookErrors(p *Pass) {
	record := sync.OnceValue(func() hookRecord { return newHookRecord(p.Session) })
	for hook := range p.Session.Hooks().All() {
		f := Finding{Subject: hook.Name(), Evidence: hook.Output()}
		how := howHookFailed(hook)
		switch _, failsOpen := failedOpen(hook); {
		case hook.Outcome() == wire.HookOverridden:
			reportOverride(p, hook.Record, Certain)
			continue
		case hook.Outcome() == wire.HookIgnored:
			how, f.Fix = "printed output that the client ignored", `Put it inside "hookSpecificOutput", beside "hookEventName".`
		case how == "" || failsOpen || hook.Outcome() == wire.HookDenyLost || cancelledByPerson(hook):
			continue
		case hook.Outcome() == wire.HookStranded:
			f.Severity, f.Fix = Info, leaveFolderFirst
		case hook.Outcome() != wire.HookCrashed:
			f.Severity, f.Fix = record().severity(hook), `Speed up the hook, raise its "timeout", or make it "async".`
		case hook.Version() < wire.RecordsAttachments:
			how = "failed" // the exit status was not recorded
		default:
			f.Severity = record().severity(hook)
		}
		f.Message = redact.Sprintf("%s hook %s", p.Policy.Name(hook.Event()), how)
		if call, ok := hook.Call(); ok {
			f.Message += " on " + p.Call(call)
		}
		p.Report(hook.Record, f)
	}
	findSilentOverrides(p)
}

// findSilentOverrides is for the clients that give no notice: the turn ends on the block at which they give up.
func findSilentOverrides(p *Pass) {
	const blockCap = 9
	main := p.Session.Main()
	if main == nil || main.Hooks().Len() < blockCap {
		return
	}
	for _, turn := range main.Turns() {
		var last ingest.Message
		blocks := 0
		for m := range turn.Messages().All() {
			if m.Kind() == wire.StopFeedback {
				blocks++
			}
			if m.Kind() != wire.TurnEnd {
				last = m
			}
		}
		if blocks != blockCap || last.Kind() != wire.StopFeedback {
			continue
		}
		calls, hooks := turn.Calls(), turn.Hooks()
		wentOn := calls.Len() > 0 && last.Before(calls.At(calls.Len()-1).Record)
		if !wentOn && hooks.Len() > 0 && hooks.At(hooks.Len()-1).Outcome() == wire.HookBlocked {
			reportOverride(p, hooks.At(hooks.Len()-1).Record, Likely)
		}
	}
}

func reportOverride(p *Pass, at ingest.Record, confidence Confidence) {
	f := Finding{
		Subject: wire.Stop, Confidence: confidence, Message: "Stop hook blocked again and again, and the client ended the turn anyway",
		Fix: "Check what the hook asked for: it is still undone. Have the hook pass while its input has `stop_hook_active`.",
	}
	for hook := range at.Earlier().Hooks().Backward() {
		if hook.Outcome() == wire.HookBlocked {
			f.Subject = hook.Name()
			break
		}
	}
	p.Report(at, f)
}

// A hookRecord counts a session's runs of each hook. Those that pass in silence are missing.
type hookRecord struct{ passed, failed map[string]int }

func newHookRecord(session *ingest.Session) hookRecord {
	r := hookRecord{map[string]int{}, map[string]int{}}
	for hook := range session.Hooks().All() {
		if howHookFailed(hook) != "" {
			r.failed[hook.Name()]++
		} else if hook.HasCommand() {
			r.passed[hook.Name()]++
		}
	}
	return r
}

// severity tells a broken hook from a mishap of one that nearly always works, which leaves nothing to repair.
func (r hookRecord) severity(hook ingest.Hook) Severity {
	if r.passed[hook.Name()] >= 9*r.failed[hook.Name()] {
		return Info
	}
	return Medium
}

// cancelledByPerson tells Esc from a timeout where the client does not: an
// interrupt follows at once, or a new prompt in place of the one that was never answered.
func cancelledByPerson(hook ingest.Hook) bool {
	if hook.Outcome() != wire.HookCancelled {
		return false
	}
	for message := range hook.Onward().Messages().All() {
		if message.Kind() != wire.TurnEnd {
			retyped := hook.Event() == wire.UserPromptSubmit && (message.Kind() == wire.Prompt || message.Kind() == wire.SlashCommand)
			return (message.Kind() == wire.Interrupt || retyped) && message.Earlier().Calls().Len() == hook.Earlier().Calls().Len()
		}
	}
	return false
}
