package detectors

import (
	"iter"
	"slices"

	"hushlint/ingest"
	"hushlint/ingest/slashpath"
)

// A scope is a nested CLAUDE.md or path rule, and the files that it governs.
type scope struct {
	File  string
	Dir   string
	Globs []string
}

func scopeOf(d ingest.Delivery) scope {
	return scope{File: d.Name(), Dir: d.Folder(), Globs: d.Globs()}
}

func (s scope) governs(file string) bool {
	if file == s.File || !slashpath.Within(s.Dir, file) {
		return false
	}
	return len(s.Globs) == 0 || slices.ContainsFunc(s.Globs, func(glob string) bool {
		return slashpath.MatchesPattern(glob, slashpath.Relative(s.Dir, file))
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
