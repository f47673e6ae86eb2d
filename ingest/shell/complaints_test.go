package shell

import (
	"slices"
	"strings"
	"testing"
)

func TestAStepThatComplainedChangedNothing(t *testing.T) {
	for _, c := range []struct{ command, output, changed string }{
		{"cd web && rm a.go && make", "/bin/bash: line 1: cd: web: No such file or directory", ""},
		{"cd web && rm a.go && make", "(eval):cd:1: no such file or directory: web", ""},
		{"cd web; rm a.go", "bash: cd: web: No such file or directory", "a.go"},
		{`cd "my web" || touch b.go`, "bash: line 3: cd: my web: No such file or directory", "b.go"},
		{"mv a.go b.go; ls", "mv: cannot stat 'a.go': No such file or directory", ""},
		{"mv a.go c.go lib/; ls", "mv: cannot stat ‘a.go’: No such file or directory", "lib/c.go c.go"},
		{"cp a.go b.go lib/; ls", "cp: target 'lib/': No such file or directory", ""},
		{"mv a.go b.go; ls", "mv: rename a.go to b.go: No such file or directory", ""},
		{"rm a.go b.go && rm c.go", "rm: a.go: No such file or directory", "b.go"},
		{"sed -i s/a/b/ a.go b.go; ls", "sed: can't read b.go: No such file or directory", "a.go"},
		{"ls a.go && rm a.go; ls", "ls: cannot access 'a.go': No such file or directory", ""},
		{"rm -f a.db*; ls", "(eval):1: no matches found: a.db*", ""},
		{"echo a > lib/a.go; ls", "(eval):1: no such file or directory: lib/a.go", ""},
		{"black a.py | tail", "zsh: command not found: black", ""},
		{"npx prettier -w a.md | tail", "sh: 1: prettier: not found", ""},
		{"pnpm exec biome check --write a.ts | tail", ` ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command "biome" not found`, ""},
		{"rm a.go b.go", "remove a.go? remove b.go? ", ""},
		{"rm a.go", "rm: remove regular file 'a.go'? ", ""},
		{"git rm a.go b.go; ls", "fatal: pathspec 'b.go' did not match any files", ""},
		{"git stash", "No local changes to save", ""},
		{"prettier -w a.md b.md", "a.md 12ms (unchanged)\nb.md 9ms", "b.md"},
		{"black a.py", "1 file left unchanged.", ""},
		{"biome check --write a.ts", "Checked 1 file in 3ms. No fixes applied.", ""},
		{"mv .notes /tmp/aside; ./scan; mv /tmp/aside .notes", "", ""},

		{"ruff format a.py b.py", "1 file reformatted, 1 file left unchanged", "a.py b.py"},
		{"rm a.go; ls a.go", "ls: a.go: No such file or directory", "a.go"},
		{"rm a.go", "rm: data.go: No such file or directory", "a.go"},
		{"echo jq > a.go; jq . a", "bash: jq: command not found", "a.go"},
		{"rm a.go; cat log", "we remove a.go when it is not found", "a.go"},
		{"mv a.go b.go; sed -i s/a/b/ b.go; mv b.go a.go", "", "a.go"},
	} {
		marked := slices.DeleteFunc(strings.Split(c.output, "\n"), func(line string) bool {
			return !slices.ContainsFunc(ComplaintMarkers, func(marker string) bool { return strings.Contains(line, marker) })
		})
		effects, err := NewAnalyzer().Analyze(c.command, Env{Dir: "/app", Complaints: marked})
		var changed []string
		for _, change := range effects.Changes {
			changed = append(changed, strings.TrimPrefix(change.Path, "/app/"))
		}
		if got := strings.Join(changed, " "); err != nil || got != c.changed {
			t.Errorf("%s, printing %q: changed %q (%v), want %q", c.command, c.output, got, err, c.changed)
		}
	}
}
