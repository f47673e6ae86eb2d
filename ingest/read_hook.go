package ingest

import (
	"cmp"
	"strings"
)

const hookFailurePrefix = "Failed with non-blocking status code: "

// readHook adds a row for a hook attachment, once judge has set the outcome.
// If judge returns false the attachment tells nothing that another does not.
func (r *reader) readHook(attachment string, judge func(*wireHook, *hookRun) bool) {
	var w wireHook
	decode(attachment, &w)
	run := hookRun{event: w.Event, name: cmp.Or(w.Name, w.Event), command: w.Command, exitCode: w.ExitCode}
	var open *openCall
	run.call, open = r.findCall(w.ToolUseID)
	if !judge(&w, &run) {
		return
	}
	if open != nil && run.outcome == HookBlocked && run.event == PreToolUse {
		open.hookBlocked = true
	}
	row := r.b.hooks.add(r.record(), run)
	for _, text := range r.hookContext(&w) {
		context := delivery{kind: HookContext, name: cmp.Or(run.command, run.name), size: characters(text)}
		if c, ok := savedCut(text); ok {
			context.arrival = Partial
			r.b.cuts.add(r.record(), noRow, row, c)
		}
		r.deliver(context)
	}
}

// hookContext is the part of a hook's output that the model is given.
func (r *reader) hookContext(w *wireHook) (texts []string) {
	switch {
	case len(w.Content) <= len(`""`):
	case w.Content[0] == '[':
		decode(alias(w.Content), &texts)
	case w.Event == "SessionStart" || w.Event == "UserPromptSubmit":
		texts = append(texts, r.texts.text(w.Content))
	}
	return texts
}

func (r *reader) readHookSuccess(attachment string) {
	r.readHook(attachment, func(w *wireHook, run *hookRun) bool {
		if w.Event == PreToolUse && (declares(w.Stdout, "permissionDecision", "deny") || declares(w.Stdout, "decision", "block")) {
			run.outcome, run.output = HookDenyLost, w.Stdout
		}
		return true
	})
}

// declares looks for a key and its value in text that need not be valid JSON.
func declares(text, key, value string) bool {
	for _, quote := range [...]string{`"`, `'`} {
		for _, rest := range strings.Split(text, quote+key+quote)[1:] {
			if strings.HasPrefix(strings.TrimLeft(rest, ": \t\r\n"), quote+value) {
				return true
			}
		}
	}
	return false
}

func (r *reader) readHookFailure(attachment string) {
	r.readHook(attachment, judgeCrash)
}

func judgeCrash(w *wireHook, run *hookRun) bool {
	run.outcome, run.output = HookCrashed, strings.TrimPrefix(w.Stderr, hookFailurePrefix)
	return true
}

func (r *reader) readAsyncHook(attachment string) {
	r.readHook(attachment, func(w *wireHook, run *hookRun) bool { return w.ExitCode != 0 && judgeCrash(w, run) })
}

func (r *reader) readHookCancelled(attachment string) {
	r.readHook(attachment, func(w *wireHook, run *hookRun) bool {
		switch alias(w.TimedOut) {
		case "true":
			run.outcome = HookTimedOut
		case "false":
			run.outcome = HookInterrupted
		default:
			run.outcome = HookCancelled
		}
		return true
	})
}

func (r *reader) readHookBlock(attachment string) {
	r.readHook(attachment, func(_ *wireHook, run *hookRun) bool {
		run.outcome, run.command = HookBlocked, field(attachment, "blockingError", "command")
		return true
	})
}

func (r *reader) readHookContext(attachment string) {
	r.readHook(attachment, func(*wireHook, *hookRun) bool { return true })
}

// readStopSummary finds the only hook failures that clients recorded before
// attachments. Later ones repeat the attachment here.
func (r *reader) readStopSummary() {
	if r.thread.version >= RecordsAttachments || !strings.Contains(r.current.text, hookFailurePrefix) {
		return
	}
	hooks := listField[wireItem](r.current.text, "hookInfos")
	for _, message := range listField[string](r.current.text, "hookErrors") {
		output, failed := strings.CutPrefix(message, hookFailurePrefix)
		if !failed {
			continue
		}
		run := hookRun{event: "Stop", name: "Stop", output: output, outcome: HookCrashed, call: noRow}
		if len(hooks) == 1 {
			run.command = hooks[0].Command
		}
		r.b.hooks.add(r.record(), run)
	}
}
