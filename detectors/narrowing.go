package detectors

import (
	"slices"
	"strings"

	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// reach is how many calls count as "at once": the model often reads a file or two first.
const reach = 3

// narrowedAtOnce reports whether the model answered a cut with a narrower form of the call,
// or a cut search with another. It then saw the cut, though it may still have missed something.
func narrowedAtOnce(cut ingest.Call) bool {
	later := cut.Onward().Calls()
	for i := range min(later.Len(), reach) {
		next := later.At(i)
		if _, alsoCut := next.Cut(); alsoCut || !next.Outcome().Ran() {
			continue
		}
		differs := next.Subject() != cut.Subject() || next.Detail() != cut.Detail()
		if differs && (searches(cut) && searches(next) || beginsAlike(next, cut)) {
			return true
		}
	}
	return false
}

// wentOnWithoutDiff reports whether the model spoke again, and had not turned to git for a smaller part of a cut diff.
func wentOnWithoutDiff(cut ingest.Cut) bool {
	later := cut.Onward().Calls()
	for i := range min(later.Len(), reach) {
		next := later.At(i)
		if _, alsoCut := next.Cut(); !alsoCut && next.Outcome().Ran() && showsVersions(next) {
			return false
		}
	}
	for m := range cut.Onward().Messages().All() {
		if m.Kind() == wire.Reply || m.Kind().OpensTurn() {
			return m.Kind() == wire.Reply
		}
	}
	return false
}

func showsVersions(call ingest.Call) bool {
	return call.Kind() == wire.BashTool && slices.ContainsFunc([]string{"git diff", "git show", "pr diff"},
		func(command string) bool { return strings.Contains(call.Subject(), command) })
}

func searches(call ingest.Call) bool {
	program, _, _ := strings.Cut(call.Subject(), " ")
	return call.Kind() == wire.SearchTool ||
		call.Kind() == wire.BashTool && slices.Contains([]string{"find", "fd", "tree", "ls", "grep", "rg"}, program)
}

func beginsAlike(next, cut ingest.Call) bool {
	const sameStart = 40 // more than a program and its subcommand
	start := strings.TrimSuffix(cut.Subject(), " 2>&1")
	return cut.Kind() == wire.BashTool && next.Kind() == wire.BashTool &&
		!strings.HasPrefix(start, "cd ") && strings.HasPrefix(next.Subject(), start[:min(len(start), sameStart)])
}
