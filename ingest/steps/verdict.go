package steps

import (
	"slices"
	"strings"

	"hushlint/ingest/substr"
)

// A Verdict is what a command's output says of its steps. It holds behind a pipe too, where the exit status is lost.
type Verdict struct{ Passed, Failed Kind }

// A line that gives a verdict holds one of these markers. A runner's summary is near the end of its output.
var (
	RunnerMarkers = []string{"pass", "fail", "Pass", "Fail", "FAIL", "ok  ", "OK", "error TS", "could not compile", ": ***"}
	GitMarkers    = []string{"] ", "..", "up-to-date", "failed", "no changes added", nothingToCommit, "- exit code", "by this hook"}
)

// ReadRunner takes in the lines of a test run or a build. For tests the last summary counts, since logs may look like one.
func (v *Verdict) ReadRunner(lines []string) {
	for _, line := range lines {
		line = withoutColors(line)
		switch failed, isSummary := testSummary(line); {
		case isSummary && failed:
			v.Passed, v.Failed = v.Passed&^Test, v.Failed|Test
		case isSummary:
			v.Passed, v.Failed = v.Passed|Test, v.Failed&^Test
		case isBuildFailure(line):
			v.Failed |= Build
		}
	}
}

// ReadGit takes in the lines of a commit or a push. One success outweighs failures, which may be a hook's own or a first try's.
func (v *Verdict) ReadGit(lines []string) {
	for _, line := range lines {
		switch line = strings.TrimSpace(line); {
		case isCommitLine(line), strings.HasPrefix(line, nothingToCommit):
			v.Passed |= Commit
		case substr.AnyPrefix(line, "no changes added to commit", "- exit code: ", "- files were modified by this hook"),
			substr.AnyPrefix(line, "husky - pre-commit", "husky - commit-msg") && strings.Contains(line, "failed"):
			v.Failed |= Commit
		case substr.AnyPrefix(line, "! [rejected]", "! [remote rejected]", "error: failed to push"):
			v.Failed |= Push
		case line == "Everything up-to-date", strings.Contains(line, " -> "):
			v.Passed |= Push
		}
	}
	v.Failed &^= v.Passed & (Commit | Push)
}

// isCommitLine recognizes "[main 73fb6bc] Subject".
func isCommitLine(line string) bool {
	head, _, closed := strings.Cut(line, "] ")
	hash := head[strings.LastIndexByte(head, ' ')+1:]
	return closed && strings.HasPrefix(head, "[") && len(hash) >= 7 && strings.Trim(hash, "0123456789abcdef") == ""
}

func isBuildFailure(line string) bool {
	return strings.Contains(line, "error TS") || strings.HasPrefix(line, "make") && strings.Contains(line, ": *** ") && !strings.HasSuffix(line, "(ignored)") ||
		substr.AnyPrefix(line, "error: could not compile", "Failed to compile", "BUILD FAILED", "Build FAILED", "[INFO] BUILD FAILURE")
}

// testSummary reads the line in which a runner sums up.
func testSummary(line string) (failed, isSummary bool) {
	switch {
	case line == "FAIL", substr.AnyPrefix(line, "FAIL\t", "FAILED (", "FAILURES!", "Failed!", "test result: FAILED"):
		return true, true
	case line == "OK", substr.AnyPrefix(line, "ok  \t", "OK (", "Passed!", "test result: ok"):
		return false, true
	}
	if _, counts, found := strings.Cut(line, " Tests  "); found {
		line = counts // a monorepo's runner puts the package first
	}
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" ,|=:;", r) })
	switch {
	case len(words) < 2:
	case len(words) == 3 && (words[0] == "#" || words[0] == "ℹ") && words[1] == "fail":
		return words[2] != "0", true
	case words[0] == "Tests":
		return countsFailures(words[1:])
	case isCount(words[0]) && slices.Contains(countedWords, words[1]):
		return countsFailures(words)
	}
	return false, false
}

// countedWords are those after the number that a summary begins with.
var countedWords = []string{"pass", "passed", "passing", "fail", "failed", "failing", "example", "examples", "test", "tests", "runs"}

func countsFailures(words []string) (failed, isSummary bool) {
	for i := 1; i < len(words); i++ {
		if isCount(words[i-1]) && substr.AnyPrefix(words[i], "pass", "fail") {
			failed, isSummary = failed || words[i][0] == 'f' && words[i-1] != "0", true
		}
	}
	return failed, isSummary
}

func isCount(word string) bool { return strings.Trim(word, "0123456789") == "" }

// withoutColors also trims the line.
func withoutColors(line string) string {
	parts := strings.Split(line, "\x1b[")
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimPrefix(strings.TrimLeft(parts[i], "0123456789;"), "m")
	}
	return strings.TrimSpace(strings.Join(parts, ""))
}
