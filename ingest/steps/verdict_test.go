package steps

import (
	"slices"
	"strings"
	"testing"
)

// marked keeps the lines that a reader of transcripts would.
func marked(output string, markers []string) []string {
	return slices.DeleteFunc(strings.Split(output, "\n"), func(line string) bool {
		return !slices.ContainsFunc(markers, func(marker string) bool { return strings.Contains(line, marker) })
	})
}

func TestVerdict(t *testing.T) {
	for want, outputs := range map[Verdict][]string{
		{Failed: Test}: {
			"ok  \ta\t0.1s\nFAIL\tb\t0.2s\nFAIL", "=== 1 failed, 8 passed in 0.3s ===", " 12 pass\n 3 fail", "FAILED (failures=1)",
			"\x1b[2m  Tests \x1b[22m \x1b[31m2 failed\x1b[39m | 5 passed (7)", "web:test:   Tests  1 failed | 5 passed (6)", "# pass 4\n# fail 1",
			"Tests:  1 failed, 2 total", "9 examples, 1 failure", "test result: FAILED. 1 passed; 1 failed",
		},
		{Passed: Test}:   {"3 failed uploads\n 12 pass\n 0 fail", "Ran 2 tests\n\nOK", "8 passed, 1 xfailed in 1s", "ok  \ta\t(cached)"},
		{Failed: Build}:  {"a.ts(1,1): error TS2322: no", "make: *** [all] Error 2"},
		{Passed: Commit}: {"- hook id: fmt\n[main (root-commit) 73fb6bc] Start", "nothing to commit, working tree clean"},
		{Failed: Commit}: {"husky - pre-commit script failed (code 1)", "no changes added to commit"},
		{Failed: Push}:   {" ! [rejected]  main -> main (fetch first)"},
		{Passed: Push}:   {"error: failed to push some refs\n   83905a6..eb0a89a  main -> main", " * [new branch]  a -> a"},
		{}:               {"[test] ERROR task failed", "Batch done: 2 failed", "2 uploads failed", "[INFO] starting", "husky - DEPRECATED", "fmt...Passed\n- hook id: fmt"},
	} {
		for _, output := range outputs {
			var got Verdict
			got.ReadRunner(marked(output, RunnerMarkers))
			if got.ReadGit(marked(output, GitMarkers)); got != want {
				t.Errorf("%q: got %+v, want %+v", output, got, want)
			}
		}
	}
}
