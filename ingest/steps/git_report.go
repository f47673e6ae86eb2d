package steps

import (
	"iter"
	"strings"

	"hushlint/ingest/substr"
)

// A GitReport is the lines in which git or gh spoke of changed files, stashes and refusals.
// Its methods can find only the lines that [GitReportMarkers] keeps.
type GitReport string

const (
	nothingToCommit = "nothing to commit"
	stashDropped    = "Dropped "
	apiError        = "GraphQL: "
)

var (
	gitErrors  = []string{"error: ", "fatal: "}
	popAborted = []string{"Aborting", "would be overwritten", "already exists, no checkout"}
)

// reportMarkers says, for a word in a command, what the lines worth keeping hold.
var reportMarkers = [...]struct {
	word    string
	markers []string
}{
	{" status", []string{"modified: ", "M ", nothingToCommit}},
	{" diff", []string{"diff --git a"}},
	{" stash", append([]string{stashDropped}, popAborted...)},
	{" commit", []string{"hook", "husky", "pre-commit", nothingToCommit, "fatal: ", " changed, "}},
	{" push", []string{"failed to push", "rejected]", "fatal: "}},
	{" merge", []string{"not mergeable", apiError}},
	{" checkout", gitErrors},
	{" restore", gitErrors},
	{" --hard", gitErrors},
	{" worktree", gitErrors},
}

// GitReportMarkers returns the texts by which the lines of a command's [GitReport] are picked from its output.
func GitReportMarkers(command string) (markers []string) {
	for _, step := range reportMarkers {
		if strings.Contains(command, step.word) {
			markers = append(markers, step.markers...)
		}
	}
	return markers
}

func (r GitReport) holds(parts ...string) bool { return substr.Any(string(r), parts...) }

// IsClean reports whether git found nothing to commit.
func (r GitReport) IsClean() bool { return r.holds(nothingToCommit) }

// HasError reports whether git gave up on something.
func (r GitReport) HasError() bool { return r.holds(gitErrors...) }

// PopAborted reports whether a stash could not be applied at all. One that ends in conflicts was applied.
func (r GitReport) PopAborted() bool { return r.holds(popAborted...) }

// DroppedStash is the hash in "Dropped refs/stash@{0} (hash)", if there is one.
func (r GitReport) DroppedStash() string {
	_, rest, _ := strings.Cut(string(r), stashDropped)
	_, rest, _ = strings.Cut(rest, "(")
	hash, _, _ := strings.Cut(rest, ")")
	return hash
}

// Modified yields the files that a status or a diff shows as modified, as git spells them.
func (r GitReport) Modified() iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.SplitSeq(string(r), "\n") {
			if file := modifiedFile(line); file != "" && !yield(file) {
				return
			}
		}
	}
}

func modifiedFile(line string) string {
	for _, mark := range [...]string{"modified: ", "MM ", "M "} {
		if file, ok := strings.CutPrefix(strings.TrimSpace(line), mark); ok {
			return strings.Trim(file, ` "`)
		}
	}
	if strings.HasPrefix(line, "diff --git a/") {
		_, file, _ := strings.Cut(line, " b/")
		return file
	}
	return ""
}

// A Check is something that can refuse a commit, a push or a merge.
type Check struct{ refusals, otherEndings []string }

// The checks that a command can be told to skip.
var (
	CommitHook       = Check{[]string{"husky - ", "hook failed", "hook id:", "hook exited"}, []string{nothingToCommit, "fatal: ", " changed, "}}
	PushHook         = Check{[]string{"failed to push"}, []string{"rejected]", "fatal: "}}
	BranchProtection = Check{[]string{"not mergeable"}, []string{"merges are not allowed"}}
)

// ShowsFailure reports whether the command failed in a way that the check may have caused.
func (r GitReport) ShowsFailure(c Check) bool { return r.holds(c.refusals...) || r.holds(apiError) }

// RulesOut reports whether the command went through, or failed for a reason other than the check.
func (r GitReport) RulesOut(c Check) bool { return r.holds(c.otherEndings...) }
