package ingesttest

import "strings"

type hookOutcome int

const (
	hookPassed hookOutcome = iota
	hookCrashed
	hookTimedOut
	hookInterrupted
	hookBlocked
)

// A Hook is one run of a hook command. Give it to Before, After, Say or RunHook.
type Hook struct {
	outcome       hookOutcome
	command, text string
}

// HookPasses exits 0. If it prints nothing, it leaves no trace.
func HookPasses(command, stdout string) Hook { return Hook{hookPassed, command, stdout} }

// HookCrashes exits 1, which blocks nothing.
func HookCrashes(command, stderr string) Hook { return Hook{hookCrashed, command, stderr} }

// HookTimesOut is cancelled at its time limit.
func HookTimesOut(command string) Hook { return Hook{outcome: hookTimedOut, command: command} }

// HookInterrupted is cancelled by the person pressing Esc.
func HookInterrupted(command string) Hook { return Hook{outcome: hookInterrupted, command: command} }

// HookBlocks exits 2: it works as meant.
func HookBlocks(command, reason string) Hook { return Hook{hookBlocked, command, reason} }

// HookLosesDeny prints a deny after a line of noise, so the client ignores it.
func HookLosesDeny(command, reason string) Hook {
	deny := object{"hookSpecificOutput", object{
		"hookEventName", "PreToolUse", "permissionDecision", "deny", "permissionDecisionReason", reason,
	}}
	return HookPasses(command, "Welcome to bash\n"+string(appendJSON(nil, deny)))
}

// HookPrintsTooMuch passes, but only a preview of its output reaches the model.
func HookPrintsTooMuch(command string, size int) Hook {
	return HookPasses(command, savedNotice(configDir+"/hook-stdout.txt", size, "line 1"))
}

func (h Hook) failure() string { return "Failed with non-blocking status code: " + h.text }

func (h Hook) reason() string { return "[" + h.command + "]: " + h.text }

// RunHook runs a hook that belongs to no call, named as the client names it:
// "SessionStart:startup" or "UserPromptSubmit".
func (t *Thread) RunHook(name string, h Hook) Record { return t.runHook(name, t.session.newUUID(), h) }

func (t *Thread) runHook(name, callID string, h Hook) Record {
	event, _, _ := strings.Cut(name, ":")
	t.progress(callID, object{"type", "hook_progress", "hookEvent", event, "hookName", name, "command", h.command})
	fields := object{"hookName", name, "toolUseID", callID, "hookEvent", event}
	switch {
	case h.outcome == hookPassed && h.text != "":
		return t.attach(attachments, "hook_success", fields.with("content", h.text, "stdout", h.text+"\n", "stderr", "",
			"exitCode", 0, "command", h.command, "durationMs", 24)...)
	case h.outcome == hookCrashed:
		return t.attach(attachments, "hook_non_blocking_error", fields.with("stderr", h.failure(), "stdout", "",
			"exitCode", 1, "command", h.command, "durationMs", 6)...)
	case h.outcome == hookTimedOut, h.outcome == hookInterrupted:
		detailed, timedOut := event != "PostToolUse", h.outcome == hookTimedOut
		return t.attach(attachments, "hook_cancelled", fields.
			withIf(detailed, "command", h.command, "durationMs", choose(timedOut, 10_006, 2400)).
			withIf(detailed && t.has(detailedResults), "timedOut", timedOut, "timeoutMs", 10_000)...)
	case h.outcome == hookBlocked && event != "PreToolUse": // a blocked call says so in its result
		return t.attach(attachments, "hook_blocking_error",
			fields.with("blockingError", object{"blockingError", h.reason(), "command", h.command})...)
	}
	return Record{}
}

func (t *Thread) runStopHooks(hooks []Hook) (blocked bool) {
	if len(hooks) == 0 {
		return false
	}
	id := t.session.newUUID()
	var infos []object
	var errs []string
	for _, h := range hooks {
		infos = append(infos, object{"command", h.command, "durationMs", 5})
		if h.outcome == hookCrashed {
			errs = append(errs, h.failure())
		}
		if h.outcome == hookBlocked {
			errs, blocked = append(errs, h.reason()), true
			t.flaggedUser("Stop hook feedback:\n"+h.reason(), object{"isMeta", true}, nil)
		}
		t.runHook(choose(t.agent == nil, "Stop", "SubagentStop"), id, h)
	}
	if t.agent == nil {
		t.system("stop_hook_summary", object{
			"hookCount", len(hooks), "hookInfos", infos, "hookErrors", errs,
			"preventedContinuation", false, "stopReason", "", "hasOutput", len(errs) > 0, "level", "suggestion",
		}, "toolUseID", id)
	}
	return blocked
}
