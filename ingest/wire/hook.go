package wire

import (
	"cmp"
	"slices"
	"strings"

	"hushlint/ingest/receipt"
)

// HookOutcome says how a hook run ended.
type HookOutcome uint8

// The outcomes of a hook run.
const (
	HookPassed      HookOutcome = iota // it ran to the end and did not block
	HookIdle                           // it passed, and told neither the model nor the client anything
	HookBlocked                        // it blocked on purpose
	HookCrashed                        // it could not start, exited non-zero or printed bad JSON
	HookTimedOut                       // the client gave up on it
	HookCancelled                      // a timeout or a person's Esc; older clients do not say which
	HookInterrupted                    // a person pressed Esc
	HookDenyLost                       // it printed a deny that the client did not take as one
	HookIgnored                        // it printed context or a new input where the client does not look
	HookStranded                       // it could not start, since the working folder was gone
	HookOverridden                     // it blocked a stop so often that the client ended the turn anyway
)

// The events of the hooks that can stop a call, a prompt and the end of a turn.
const (
	PreToolUse       = "PreToolUse"
	UserPromptSubmit = "UserPromptSubmit"
	Stop             = "Stop"
)

// A HookRun is one run of a hook. A run that passes in silence leaves no record.
type HookRun struct {
	Event, Name, Command string
	Output               string // what a failed hook printed, or the checkpoint hook
	Outcome              HookOutcome
	ExitCode             int32
	Call                 Key   // the tool call that it ran for
	Cuts                 []Cut // of the context that it gave the model
}

type hookAttachment struct {
	Name, Event, Command        string
	Call                        Key
	Stdout, Stderr              string
	ExitCode                    int64
	Content, TimedOut, Blocking value
}

func readHook(attachment value) *hookAttachment {
	h := &hookAttachment{Call: KeyOf("")}
	for name, v := range attachment.members() {
		switch name {
		case "hookName":
			h.Name = v.plain()
		case "hookEvent":
			h.Event = v.plain()
		case "toolUseID":
			h.Call = KeyOf(v.scalar())
		case "command":
			h.Command = v.plain()
		case "content":
			h.Content = v
		case "stdout":
			h.Stdout = v.plain()
		case "stderr":
			h.Stderr = v.plain()
		case "exitCode":
			h.ExitCode, _ = v.integer()
		case "timedOut":
			h.TimedOut = v
		case "blockingError":
			h.Blocking = v
		}
	}
	return h
}

// context is the part of a hook's output that the model is given.
func (h *hookAttachment) context() []string {
	switch {
	case len(h.Content) <= len(`""`):
	case h.Content[0] == '[':
		return h.Content.strings()
	case h.Event == "SessionStart" || h.Event == UserPromptSubmit:
		return []string{h.Content.text()}
	}
	return nil
}

// A hookJudge sets a run's outcome. It reports false if the attachment tells nothing that another does not.
type hookJudge func(*hookAttachment, *HookRun) bool

func hookFacts(judge hookJudge) func(*Facts, value) {
	return func(f *Facts, attachment value) {
		h := readHook(attachment)
		run := HookRun{Event: h.Event, Name: cmp.Or(h.Name, h.Event), Command: h.Command, ExitCode: int32(h.ExitCode), Call: h.Call}
		if !judge(h, &run) {
			return
		}
		for _, text := range h.context() {
			context := Delivery{Kind: HookContext, Name: cmp.Or(run.Command, run.Name), Characters: characters(text)}
			if cut, ok := savedCut(text); ok {
				context.Arrival, run.Cuts = Partial, append(run.Cuts, cut)
			}
			f.deliver(context)
		}
		f.Hooks = append(f.Hooks, run)
	}
}

func judgeSuccess(h *hookAttachment, run *HookRun) bool {
	switch {
	case h.Event == PreToolUse && (declares(h.Stdout, "permissionDecision", "deny") || declares(h.Stdout, "decision", "block")):
		run.Outcome, run.Output = HookDenyLost, h.Stdout
	case receipt.Is(h.Stdout):
		run.Output = h.Stdout
	case isMisplaced(h.Stdout, "additionalContext") || h.Event == PreToolUse && isMisplaced(h.Stdout, "updatedInput"):
		run.Outcome, run.Output = HookIgnored, h.Stdout
	case len(h.Content) <= len(`""`) && h.Stderr == "" && !strings.Contains(h.Stdout, "hookSpecificOutput"):
		run.Outcome = HookIdle
	}
	return true
}

// isMisplaced reports whether a hook's JSON has the key only at its top level. Some print both forms, to suit other clients too.
func isMisplaced(stdout, key string) bool {
	if !strings.Contains(stdout, `"`+key+`"`) {
		return false
	}
	output := value(stdout)
	return len(output.get("hookSpecificOutput", key)) == 0 && !slices.Contains([]string{"", `""`, "null", "{}"}, string(output.get(key)))
}

// declares looks for a key and its value in text that need not be valid JSON.
func declares(text, key, value string) bool {
	if !strings.Contains(text, key) {
		return false
	}
	for _, quote := range [...]string{`"`, `'`} {
		for _, rest := range strings.Split(text, quote+key+quote)[1:] {
			if strings.HasPrefix(strings.TrimLeft(rest, ": \t\r\n"), quote+value) {
				return true
			}
		}
	}
	return false
}

const hookFailurePrefix = "Failed with non-blocking status code: "

func judgeCrash(h *hookAttachment, run *HookRun) bool {
	run.Output = strings.TrimPrefix(h.Stderr, hookFailurePrefix)
	run.Outcome = crashOutcome(run.Output)
	return true
}

// crashOutcome knows that a missing working folder is reported as a missing shell.
func crashOutcome(output string) HookOutcome {
	if strings.Contains(output, "ENOENT") && (strings.Contains(output, "posix_spawn '/bin/sh'") || strings.Contains(output, "spawn /bin/sh")) {
		return HookStranded
	}
	return HookCrashed
}

func judgeAsync(h *hookAttachment, run *HookRun) bool { return h.ExitCode != 0 && judgeCrash(h, run) }

func judgeCancelled(h *hookAttachment, run *HookRun) bool {
	switch string(h.TimedOut) {
	case "true":
		run.Outcome = HookTimedOut
	case "false":
		run.Outcome = HookInterrupted
	default:
		run.Outcome = HookCancelled
	}
	return true
}

func judgeBlock(h *hookAttachment, run *HookRun) bool {
	run.Outcome, run.Command = HookBlocked, h.Blocking.field("command")
	feedback := h.Blocking.field("blockingError")
	if cut, ok := savedCutWithin(feedback); ok {
		cut.Arrived = max(cut.Arrived, characters(between(feedback, "", savedMarker))) // some clients send the start as well
		run.Cuts = append(run.Cuts, cut)
	}
	return true
}

// blockingHook is the command of the hook that refused a call. Newer clients name it only in the result.
func blockingHook(result string) string {
	if !strings.HasPrefix(result, PreToolUse+":") {
		return ""
	}
	_, reason, _ := strings.Cut(result, " hook error: ")
	if !strings.HasPrefix(reason, "[") || strings.Contains(reason, "blocking because onFailure") {
		return ""
	}
	return between(reason, "[", "]: ")
}

func haltFacts(f *Facts, attachment value) { f.say(Halted, attachment.field("message")) }

// overrideFacts reads the client's notice that it no longer heeds a Stop hook.
func overrideFacts(f *Facts, notice value) {
	if text := notice.field("content"); strings.HasPrefix(text, "A hook blocked the turn from ending ") {
		f.Hooks = append(f.Hooks, HookRun{Event: Stop, Name: Stop, Outcome: HookOverridden})
	}
}

func judgeContext(*hookAttachment, *HookRun) bool { return true }

// stopSummaryFacts finds the only hook failures that clients recorded before
// attachments. Later ones repeat the attachment here.
func stopSummaryFacts(f *Facts, summary value) {
	if f.at.Version >= RecordsAttachments || !summary.contains(hookFailurePrefix) {
		return
	}
	hooks := slices.Collect(summary.get("hookInfos").elements())
	for _, message := range summary.get("hookErrors").strings() {
		if output, failed := strings.CutPrefix(message, hookFailurePrefix); failed {
			run := HookRun{Event: Stop, Name: Stop, Output: output, Outcome: crashOutcome(output)}
			if len(hooks) == 1 {
				run.Command = hooks[0].field("command")
			}
			f.Hooks = append(f.Hooks, run)
		}
	}
}

func hookPassages(s Searcher, attachment value) bool {
	h := readHook(attachment)
	kind, output := attachment.field("type"), Passage{Origin: FromHook, Name: cmp.Or(h.Name, h.Event)}
	if kind != "hook_system_message" { // that is for the person
		for _, text := range h.context() {
			if s.offer(output, text) {
				return true
			}
		}
	}
	if s.offer(output, h.Blocking.field("blockingError")) {
		return true
	}
	output.Receipt = NotReceived
	if kind == "async_hook_response" {
		output.Receipt = ReceiptUnknown
	}
	return s.offer(output, h.Stdout) || s.offer(output, h.Stderr) || s.OfferValues(output, h.Content)
}
