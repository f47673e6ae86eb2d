package detectors

import (
	"cmp"
	"slices"
)

// An extent is a half-open range of lines or characters.
type extent struct{ from, to int64 }

// gaps lists the parts of [0, total) that no extent covers, and their size.
func gaps(extents []extent, total int64) (missing []extent, size int64) {
	slices.SortFunc(extents, func(a, b extent) int { return cmp.Compare(a.from, b.from) })
	var reached int64
	for _, e := range append(extents, extent{total, total}) {
		if from := min(e.from, total); from > reached {
			missing = append(missing, extent{reached, from})
			size += from - reached
		}
		reached = max(reached, e.to)
	}
	return missing, size
}
