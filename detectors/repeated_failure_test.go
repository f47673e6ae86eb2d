package detectors

import (
	"fmt"
	"testing"
	"time"

	"hushlint/ingest/ingesttest"
)

func TestRepeatedFailure(t *testing.T) {
	type step func(*ingesttest.Session) ingesttest.Call
	// history has the step taken in some earlier sessions, and last in the scene's own.
	history := func(s *scene, failing, others int, fail step) ingesttest.Record {
		for i := range failing - 1 + others {
			earlier := s.with(ingesttest.NewSession(fmt.Sprint(i), current))
			earlier.Prompt("Look.")
			if earlier.Read("a.go"); i < failing-1 {
				fail(earlier)
			}
		}
		s.Prompt("Look.")
		s.Wait(time.Hour)
		return fail(s.Session).Record
	}
	exits := func(output string) step {
		return func(s *ingesttest.Session) ingesttest.Call { return s.Bash("make test", ingesttest.Exits(2, output)) }
	}
	missing := exits("running\nbash: line 12: pytest: command not found")
	check(t, repeatedFailure, []scenario{
		{"a missing program", current, func(s *scene) {
			s.want(history(s, 5, 28, missing), "Bash: bash: line N: pytest: command not found", Medium, Certain).saying("5 of the project's 33 sessions")
		}},
		{"a missing file", current, func(s *scene) {
			s.want(history(s, 5, 0, func(s *ingesttest.Session) ingesttest.Call {
				return s.Read("STYLE.md", ingesttest.Fails("File does not exist. Did you mean style.md?"))
			}), "Read(STYLE.md): File does not exist", Medium, Certain)
		}},
		{"too few sessions, however often and with forks", current, func(s *scene) {
			history(s, 4, 0, missing)
			missing(s.Session)
			s.with(s.Fork("fork"))
		}},
		{"too small a share", current, func(s *scene) { history(s, 5, 29, missing) }},
		{"failing tests", current, func(s *scene) { history(s, 5, 0, exits("--- FAIL: TestOpen\nopen a: no such file or directory")) }},
		{"refusals", current, func(s *scene) {
			history(s, 5, 0, func(s *ingesttest.Session) ingesttest.Call { return s.Read("a.go", ingesttest.Rejected()) })
		}},
		{"Edit's own checks", current, func(s *scene) {
			history(s, 5, 0, func(s *ingesttest.Session) ingesttest.Call {
				return s.Edit("a.go", ingesttest.Fails("String to replace not found in file."))
			})
		}},
	})
}
