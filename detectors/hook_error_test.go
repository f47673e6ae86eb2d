package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestHookError(t *testing.T) {
	crash := ingesttest.HookCrashes("notify.sh", "no such host")
	blockStops := func(s *scene, times int) (last ingesttest.Record) {
		s.Prompt("Fix it.")
		for range times {
			last = s.Say("Done.", ingesttest.HookBlocks("verify.sh", "run the tests"))
		}
		return last
	}
	starting := func(s *scene, stdout string) ingesttest.Record {
		return s.RunHook("PostToolUse:Bash", ingesttest.HookPasses("note.sh", stdout))
	}
	check(t, hookError, []scenario{
		{"a hook crashes at the start", current, func(s *scene) {
			s.want(s.RunHook("SessionStart:startup", crash), "notify.sh", Medium, Certain).saying("SessionStart hook exited 1", "no such host")
			s.Prompt("Hello.")
		}},
		{"each failure is a finding", current, func(s *scene) {
			for range 2 {
				s.Prompt("Hello.")
				s.want(s.RunHook("UserPromptSubmit", crash), "notify.sh", Medium, Certain)
			}
		}},
		{"a timeout after a call has only its name", current, func(s *scene) {
			s.Prompt("Write it.")
			write := s.Write("a.go", ingesttest.After(ingesttest.HookTimesOut("fmt.sh")))
			s.want(below(write.Result, 1), "PostToolUse:Write", Medium, Certain).saying("timed out on Write(a.go)")
			s.Say("Written.")
		}},
		{"an Esc a call later does not excuse a timeout", current, func(s *scene) {
			s.Prompt("Write it.")
			s.want(below(s.Write("a.go", ingesttest.After(ingesttest.HookTimesOut("fmt.sh"))).Result, 1), "PostToolUse:Write", Medium, Certain)
			s.Bash("go test ./...", ingesttest.Rejected())
		}},
		{"a Stop hook's summary does not count it twice", current, func(s *scene) {
			s.Prompt("Hello.")
			s.want(below(s.Say("Hello.", crash), 1), "notify.sh", Medium, Certain)
		}},
		{"before attachments the summary is the only trace", client("2.0.76"), func(s *scene) {
			s.Prompt("Hello.")
			s.want(below(s.Say("Hello.", crash), 1), "notify.sh", Medium, Certain).saying("Stop hook failed")
		}},
		{"an async hook exits non-zero", current, func(s *scene) {
			s.Prompt("Hello.")
			s.want(s.RunHook("UserPromptSubmit", crash), "notify.sh", Medium, Certain)
			s.replace("hook_non_blocking_error", "async_hook_response")
		}},
		{"a guard beside one that blocked is still broken", current, func(s *scene) {
			s.Prompt("Clean up.")
			call := s.Bash("rm -rf build", crashingGuard, ingesttest.Before(ingesttest.HookBlocks("other.sh", "no")))
			s.want(below(call.Record, 1), "guard.sh", Medium, Certain)
		}},
		{"the working folder was deleted", current, func(s *scene) {
			s.want(s.RunHook("UserPromptSubmit", ingesttest.HookCrashes("notify.sh", noShell)), "notify.sh", Info, Certain).saying("hook itself works")
		}},
		{"context is printed in the wrong place", current, func(s *scene) {
			s.want(starting(s, `{"additionalContext": "Frozen."}`), "note.sh", Medium, Certain).saying("ignored", "hookSpecificOutput")
		}},
		{"the client overrides a Stop hook", current, func(s *scene) {
			blockStops(s, 9)
			s.want(s.OverrideStopHook(), "verify.sh", Medium, Certain).saying("stop_hook_active")
		}},
		{"an older client gives no notice of that", client("2.1.220"), func(s *scene) { s.want(below(blockStops(s, 9), 2), "verify.sh", Medium, Likely) }},

		{"a Stop hook passes in the end", client("2.1.220"), func(s *scene) {
			blockStops(s, 9)
			s.Say("The tests pass.")
		}},
		{"context is printed in both places", current, func(s *scene) {
			starting(s, `{"additionalContext": "Frozen.", "hookSpecificOutput": {"additionalContext": "Frozen."}}`)
		}},
		{"the person took the prompt back and typed another", client("2.1.118"), func(s *scene) {
			s.Prompt("Helo.")
			s.RunHook("UserPromptSubmit", ingesttest.HookInterrupted("notify.sh"))
			s.Prompt("Hello.")
		}},
		{"a guard that let a call through is hook-fail-open's", current, func(s *scene) {
			s.Prompt("Clean up.")
			s.Bash("rm -rf build", crashingGuard)
		}},
		{"a Stop hook blocked on purpose", current, func(s *scene) {
			s.Prompt("Hello.")
			s.Say("Hello.", ingesttest.HookBlocks("check.sh", "run the tests"))
		}},
		{"an old summary also lists deliberate blocks", client("2.0.76"), func(s *scene) {
			s.Prompt("Hello.")
			s.Say("Hello.", ingesttest.HookBlocks("check.sh", "run the tests"))
			s.unknown = 1
		}},
		{"the person pressed Esc", current, func(s *scene) {
			s.Prompt("Clean up.")
			s.Bash("rm -rf build", ingesttest.Before(ingesttest.HookInterrupted("guard.sh")))
		}},
		{"an old client shows Esc by the interrupt that follows", client("2.1.100"), func(s *scene) {
			s.Prompt("Clean up.")
			s.Bash("rm -rf build", ingesttest.Before(ingesttest.HookInterrupted("guard.sh")))
		}},
		{"a hook that passes may print the word error", current, func(s *scene) {
			s.Prompt("Hello.")
			s.RunHook("UserPromptSubmit", ingesttest.HookPasses("lint.sh", "Failed with non-blocking status code: error"))
		}},
	})
}
