package detectors

import (
	"iter"
	"slices"

	"hushlint/ingest"
	"hushlint/ingest/slashpath"
)

// A scope is a nested CLAUDE.md or path rule, and the files that it governs.
type scope struct {
	file  string
	dir   string
	globs []string
}

func scopeOf(d ingest.Delivery) scope {
	return scope{file: d.Name(), dir: d.Folder(), globs: d.Globs()}
}

func (s scope) governs(file string) bool {
	if file == s.file || !slashpath.Within(s.dir, file) {
		return false
	}
	return len(s.globs) == 0 || slices.ContainsFunc(s.globs, func(glob string) bool {
		return slashpath.MatchesPattern(glob, slashpath.Relative(s.dir, file))
	})
}

// foldersOf yields the folders above a file, so that its scopes are found without trying them all.
func foldersOf(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range len(file) {
			if file[i] == '/' && !yield(file[:max(i, 1)]) {
				return
			}
		}
	}
}
