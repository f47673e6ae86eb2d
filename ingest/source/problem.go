package source

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
)

// A Problem is a path that could not be read, or not to its end.
type Problem struct {
	Path string
	Err  error
}

// NewProblem words an error without repeating the path.
func NewProblem(path string, err error) Problem {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return Problem{path, err}
}

// SortProblems orders problems by path.
func SortProblems(problems []Problem) {
	slices.SortStableFunc(problems, func(a, b Problem) int { return strings.Compare(a.Path, b.Path) })
}
