package detectors

import (
	"strings"
	"sync"
	"unicode"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/substr"
	"hushlint/ingest/wire"
)

var hookFailOpen = &Detector{
	Name:     "hook-fail-open",
	Severity: High,
	Title:    "a broken guard let a call through",
	Signal: "A PreToolUse hook crashed, timed out or printed a denial that the client could not parse, and the tool then ran. The finding is " +
		"high if the hook is evidently a guard, because of its name, that denial, or a call that it blocked in any session that was read. " +
		"For other hooks it is medium, or info if the transcript shows the hook working nine times in ten. It is also info if the hook " +
		"could not start because the working folder had been deleted. Nothing is reported if you pressed Esc or if another hook blocked " +
		"the call.",
	Blind: "Clients record broken hooks only since 2.1.97, and inside subagents since 2.1.200. A hook leaves no trace if its matcher never " +
		"matches or if it wrongly exits 0, so check the settings with `hushlint doctor` too.",
	Fix:      "Repair the hook. If it is meant to block, " + failClosed,
	Sees:     recordsEveryThread,
	Run:      findFailOpen,
	Note:     noteGuards,
	Conclude: raiseKnownGuards,
}

// failClosed insists on the path: with a relative one, the hook is missing after one `cd`, and would then block every call.
const failClosed = `add "onFailure": "block", but only if its path is absolute or starts with "$CLAUDE_PROJECT_DIR".`

func findFailOpen(p *Pass) {
	record := sync.OnceValue(func() hookRecord { return newHookRecord(p.Session) })
	for hook := range p.Session.Hooks().All() {
		call, ok := failedOpen(hook)
		if !ok {
			continue
		}
		f := Finding{Subject: hook.Name(), Evidence: hook.Output()}
		what := redact.Text("guard")
		if hook.Outcome() != wire.HookDenyLost && !namedLikeGuard(hook.Name()) {
			what, f.Severity = "hook", record().severity(hook)
		}
		f.Message = redact.Sprintf("%s %s and %s ran anyway", what, howHookFailed(hook), p.Call(call))
		switch {
		case hook.Outcome() == wire.HookStranded:
			f.Severity, f.Fix = Info, leaveFolderFirst
		case hook.Outcome() == wire.HookDenyLost:
			f.Fix = `Print only the JSON, with the decision inside "hookSpecificOutput", or exit 2. "onFailure" does not catch this.`
		case hook.Version() < wire.SupportsOnFailure:
			f.Fix = "Repair the hook. If it is meant to block, update to Claude Code " + redact.Word(wire.SupportsOnFailure) + " or later, " + failClosed
		case hook.Outcome() != wire.HookCrashed:
			f.Fix = `Speed up the hook or raise its "timeout". If it is meant to block, ` + failClosed
		}
		p.Report(hook.Record, f)
	}
}

// namedLikeGuard looks at how the command's words begin, but for the folders in its paths.
func namedLikeGuard(command string) bool {
	stems := []string{"guard", "block", "deny", "forbid", "prevent", "protect", "restrict", "enforce", "gate", "policy", "secur", "safety", "firewall"}
	for arg := range strings.FieldsSeq(guardLookAlikes.Replace(strings.ToLower(command))) {
		for word := range strings.FieldsFuncSeq(slashpath.End(slashpath.Slashed(arg), 1), func(r rune) bool { return !unicode.IsLetter(r) }) {
			if strings.HasSuffix(word, "guard") || substr.AnyPrefix(word, stems...) {
				return true
			}
		}
	}
	return false
}

var guardLookAlikes = strings.NewReplacer("gateway", "", "blockchain", "", "non-block", "", "non_block", "", "no-block", "")

func noteGuards(p *Pass) {
	seen := firstSeen{}
	for hook := range p.Session.Hooks().All() {
		if hook.Outcome() == wire.HookBlocked && hook.Event() == wire.PreToolUse && seen.add(hook.Name()) {
			p.Notes.Guards = append(p.Notes.Guards, p.Policy.Quote(hook.Name(), maxSubject))
		}
	}
}

// raiseKnownGuards raises the findings of a hook that has blocked a call, in whichever session.
func raiseKnownGuards(s *Survey) {
	guards := map[redact.Text]bool{}
	for _, notes := range s.Notes() {
		for _, command := range notes.Guards {
			guards[command] = true
		}
	}
	for _, f := range s.Findings {
		if guards[f.Subject] && f.Fix != leaveFolderFirst {
			f.Severity = High
		}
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
	case wire.HookStranded:
		return "could not start in a deleted folder"
	case wire.HookDenyLost:
		return "printed a denial that the client ignored"
	}
	return ""
}
