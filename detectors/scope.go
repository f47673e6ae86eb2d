package detectors

import (
	"iter"
	"path"
	"slices"
	"strings"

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

// A shelf is where scopes and files are put, so that they meet without every pair being tried.
type shelf struct {
	folder    string
	extension string // empty for any
}

// shelves lists one for each glob, from its plain start and end. A file that the scope governs lies on one of them.
func (s scope) shelves() (shelves []shelf) {
	if len(s.Globs) == 0 {
		return []shelf{{folder: s.Dir}}
	}
	const wildcards = `*?[]{}\`
	for _, glob := range s.Globs {
		start, extension := strings.TrimRight(glob, "/"), path.Ext(glob)
		if i := strings.IndexAny(glob, wildcards); i >= 0 {
			start = glob[:i]
		}
		if strings.ContainsAny(extension, wildcards) {
			extension = ""
		}
		shelves = append(shelves, shelf{path.Join(s.Dir, path.Dir(start)), extension})
	}
	return shelves
}

// shelvesOf yields those that a file lies on. A folder's extension counts too, since a glob that matches it governs all in it.
func shelvesOf(file string) iter.Seq[shelf] {
	return func(yield func(shelf) bool) {
		if !yield(shelf{folder: file}) { // "src/**" matches a file named src
			return
		}
		extensions := []string{""}
		for end := len(file); end > 0; {
			slash := strings.LastIndexByte(file[:end], '/')
			if slash < 0 {
				return
			}
			if extension := path.Ext(file[:end]); !slices.Contains(extensions, extension) {
				extensions = append(extensions, extension)
			}
			for _, extension := range extensions {
				if !yield(shelf{file[:max(slash, 1)], extension}) {
					return
				}
			}
			end = slash
		}
	}
}
