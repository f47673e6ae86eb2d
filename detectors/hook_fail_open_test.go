package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

const noShell = "Error occurred while executing hook command: ENOENT: no such file or directory, posix_spawn '/bin/sh'"

var crashingGuard = ingesttest.Before(ingesttest.HookCrashes("guard.sh", "jq: not found"))

func TestHookFailOpen(t *testing.T) {
	guarded := func(s *scene, options ...ingesttest.Option) ingesttest.Record {
		s.Prompt("Clean up.")
		return below(s.Bash("rm -rf build", options...).Record, 1)
	}
	printing := func(stdout string) ingesttest.Option {
		return ingesttest.Before(ingesttest.HookPasses("guard.sh", stdout))
	}
	check(t, hookFailOpen, []scenario{
		{"a crash lets the call through", current, func(s *scene) {
			s.want(guarded(s, crashingGuard), "guard.sh", High, Certain).saying("exited 1", "Bash(rm -rf build)", "jq: not found", `"$CLAUDE_PROJECT_DIR"`, `add "onFailure": "block"`)
		}},
		{"a timeout lets the call through", current, func(s *scene) {
			s.want(guarded(s, ingesttest.Before(ingesttest.HookTimesOut("guard.sh"))), "guard.sh", High, Certain).saying("timed out", `"timeout"`)
		}},
		{"an old client does not say that it was a timeout", client("2.1.100"), func(s *scene) {
			s.want(guarded(s, ingesttest.Before(ingesttest.HookTimesOut("guard.sh"))), "guard.sh", High, Certain).saying("timed out")
		}},
		{"onFailure needs a newer client", client("2.1.289"), func(s *scene) {
			s.want(guarded(s, crashingGuard), "guard.sh", High, Certain).saying("update to Claude Code 2.1.295")
		}},
		{"a deny after noise is lost, which onFailure does not catch", current, func(s *scene) {
			s.want(guarded(s, ingesttest.Before(ingesttest.HookLosesDeny("guard.sh", "no"))), "guard.sh", High, Certain).saying("does not catch this")
		}},
		{"a deny that is cut short is lost", current, func(s *scene) {
			s.want(guarded(s, printing(`{"hookSpecificOutput": {"permissionDecision": "deny", "permissionDe`)), "guard.sh", High, Certain)
		}},
		{"a deny after a logged allow is lost", current, func(s *scene) {
			s.want(guarded(s, printing(`default: {"permissionDecision": "allow"}`+"\n"+`{"permissionDecision": "deny"}`)), "guard.sh", High, Certain)
		}},
		{"a call that ran and then failed still got through", current, func(s *scene) {
			s.want(guarded(s, crashingGuard, ingesttest.Exits(1, "busy")), "guard.sh", High, Certain)
		}},
		{"an old client shows that it ran by the exit code alone", client("2.1.100"), func(s *scene) {
			s.want(guarded(s, crashingGuard, ingesttest.Exits(1, "busy")), "guard.sh", High, Certain)
		}},
		{"two broken guards are two findings", current, func(s *scene) {
			first := guarded(s, crashingGuard, ingesttest.Before(ingesttest.HookTimesOut("slow.sh")))
			s.want(first, "guard.sh", High, Certain)
			s.want(below(first, 1), "slow.sh", Medium, Certain)
		}},
		{"an HTTP hook has no command, so its name stands in", current, func(s *scene) {
			s.want(guarded(s, crashingGuard), "PreToolUse:Bash", Medium, Certain)
			s.replace(`"command":"guard.sh",`, "")
		}},
		{"a subagent's guard counts", current, func(s *scene) {
			s.Prompt("Clean up.")
			s.want(below(s.Agent("general-purpose", "Do it.").Write("a.txt", crashingGuard).Record, 1), "guard.sh", High, Certain)
		}},
		{"a Windows path is named from the project", windows, func(s *scene) {
			s.Prompt("Write it.")
			s.want(below(s.Write("src/a.txt", crashingGuard).Record, 1), "guard.sh", High, Certain).saying("Write(src/a.txt)")
		}},
		{"forks repeat the record but not the finding", current, func(s *scene) {
			s.want(guarded(s, crashingGuard), "guard.sh", High, Certain)
			s.with(s.Fork("fork")).Prompt("Go on.")
			s.with(s.Branch("branch")).Prompt("Go on.")
		}},
		{"a folder's name makes no guard", current, func(s *scene) {
			s.want(guarded(s, ingesttest.Before(ingesttest.HookCrashes("/home/dev/gateway/log.sh", "oops"))), "/home/dev/gateway/log.sh", Medium, Certain)
		}},
		{"a block in another session shows a guard", current, func(s *scene) {
			s.want(guarded(s, ingesttest.Before(ingesttest.HookCrashes("pre.sh", "oops"))), "pre.sh", High, Certain)
			other := s.with(ingesttest.NewSession("other", current))
			other.Prompt("Clean up.")
			other.Bash("rm -rf /", ingesttest.Before(ingesttest.HookBlocks("pre.sh", "no")))
		}},
		{"a hook that is no guard nearly always works", current, func(s *scene) {
			s.want(guarded(s, ingesttest.Before(ingesttest.HookTimesOut("hints.sh"))), "hints.sh", Info, Certain)
			for range 9 {
				s.Bash("ls", ingesttest.Before(ingesttest.HookPasses("hints.sh", "{}")))
			}
		}},
		{"the working folder was deleted", current, func(s *scene) {
			s.want(guarded(s, ingesttest.Before(ingesttest.HookCrashes("guard.sh", noShell))), "guard.sh", Info, Certain).saying("deleted folder")
		}},

		{"a deliberate block worked", current, func(s *scene) { guarded(s, ingesttest.Before(ingesttest.HookBlocks("guard.sh", "no"))) }},
		{"a second guard blocked, so nothing got through", current, func(s *scene) {
			guarded(s, crashingGuard, ingesttest.Before(ingesttest.HookBlocks("other.sh", "no")))
		}},
		{"an old client has only the text to show the block", client("2.1.100"), func(s *scene) {
			guarded(s, crashingGuard, ingesttest.Before(ingesttest.HookBlocks("other.sh", "no")))
		}},
		{"a permission rule stopped the call", current, func(s *scene) { guarded(s, crashingGuard, ingesttest.Denied()) }},
		{"the person pressed Esc", current, func(s *scene) { guarded(s, ingesttest.Before(ingesttest.HookInterrupted("guard.sh"))) }},
		{"the person pressed Esc on an old client", client("2.1.100"), func(s *scene) { guarded(s, ingesttest.Before(ingesttest.HookInterrupted("guard.sh"))) }},
		{"the call has no result yet", current, func(s *scene) { guarded(s, crashingGuard, ingesttest.NoResult()) }},
		{"the guard allowed it", current, func(s *scene) { guarded(s, printing(`{"permissionDecision":"allow","reason":"not on the deny list"}`)) }},
		{"a hook after the call is no guard", current, func(s *scene) { guarded(s, ingesttest.After(ingesttest.HookCrashes("fmt.sh", "oops"))) }},
		{"output that quotes a failure is none", current, func(s *scene) {
			guarded(s, ingesttest.Output(`{"attachment":{"type":"hook_non_blocking_error","hookEvent":"PreToolUse"}}`))
		}},
		{"before attachments a crash leaves no trace", client("2.0.76"), func(s *scene) {
			guarded(s, crashingGuard)
			s.unknown = 1
		}},
		{"an old client's subagent leaves no trace", client("2.1.100"), func(s *scene) {
			s.Prompt("Clean up.")
			s.Agent("general-purpose", "Do it.").Write("a.txt", crashingGuard)
			s.unknown = 1
		}},
	})
}

func TestWordsThatOnlyLookLikeAGuards(t *testing.T) {
	for command, want := range map[string]bool{"log-gateway.js": false, "safe-notify.sh": false, "blockchain.py": false, "log.py --non-blocking": false, "gateway-guard.sh": true} {
		if namedLikeGuard(command) != want {
			t.Errorf("%s: want %v", command, want)
		}
	}
}
