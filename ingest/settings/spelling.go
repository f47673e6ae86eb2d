package settings

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// meantBy returns the name in the list that another is a slip for, if it is not in the list itself.
func (n names) meantBy(name string) string {
	const longestName = 64
	if n.has(name) || len(name) > longestName {
		return ""
	}
	whole, typed, meant, least := bare(name), bare(strings.TrimSuffix(name, "Tool")), "", longestName
	for _, known := range n.all() {
		if otherNames[known].has(whole) {
			return known
		}
		if slips := levenshtein.ComputeDistance(typed, bare(known)); slips < least && slips <= allowedSlips(typed, bare(known)) {
			meant, least = known, slips
		}
	}
	return meant
}

// allowedSlips grows with a name's length, because short names that are both real lie close together, as Task and Bash do.
func allowedSlips(typed, known string) int {
	switch {
	case len(known) < 4:
		return 0
	case len(known) >= 12, slices.Equal(slices.Sorted(slices.Values([]byte(typed))), slices.Sorted(slices.Values([]byte(known)))):
		return 2 // which two swapped letters count as
	}
	return 1
}

// bare drops case and separators.
func bare(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
