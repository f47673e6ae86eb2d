package detectors

import (
	"path"
	"strings"
	"unicode"

	"hushlint/ingest"
)

// narrowedAtOnce reports whether the model answered a cut with a narrower form
// of the same call. It then saw the cut, though it may still have missed something.
func narrowedAtOnce(cut ingest.Call) bool {
	const reach = 4 // it often reads a file or two first
	later := cut.Onward().Calls()
	for i := range min(later.Len(), reach) {
		next := later.At(i)
		if _, alsoCut := next.Cut(); !alsoCut && next.Tool() == cut.Tool() && next.Outcome().Ran() && narrows(next, cut) {
			return true
		}
	}
	return false
}

func narrows(next, cut ingest.Call) bool {
	was, now := cut.Subject(), next.Subject()
	switch cut.Kind() {
	case ingest.BashTool:
		const sameStart = 40 // more than a program and its subcommand
		start := strings.TrimSuffix(was, " 2>&1")
		return !strings.HasPrefix(was, "cd ") && now != was && strings.HasPrefix(now, start[:min(len(start), sameStart)])
	case ingest.SearchTool:
		if now == was {
			return next.Detail() != cut.Detail()
		}
		globsSameType := strings.Contains(was, "*") && path.Ext(was) != "" && path.Ext(was) == path.Ext(now)
		return globsSameType || sharesWord(was, now)
	}
	return false
}

func sharesWord(a, b string) bool {
	const minWord, maxPattern = 4, 1000
	for word := range strings.FieldsFuncSeq(a[:min(len(a), maxPattern)], func(r rune) bool { return !unicode.IsLetter(r) }) {
		if len(word) >= minWord && strings.Contains(b, word) {
			return true
		}
	}
	return false
}
