// Package receipt is the line that the checkpoint hook prints and the client records in the transcript.
// Transcripts outlive releases, so every form that was ever printed must stay readable.
package receipt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hushlint/ingest/slashpath"
)

const (
	prefix  = "hushlint: saved checkpoint "
	without = " without "
)

// A Receipt says that the project was saved before a call.
type Receipt struct {
	ID      string
	LeftOut []string // files and folders, from the project's folder; "." is all of it
	More    int      // further files that were left out, none of which the call names
}

func (r Receipt) String() string {
	line, separator := prefix+r.ID, without
	for _, name := range r.LeftOut {
		line, separator = line+separator+strconv.Quote(name), ", "
	}
	if r.More > 0 {
		line += fmt.Sprintf(" and %d more", r.More)
	}
	return line
}

// Is reports whether a hook's output is a receipt.
func Is(output string) bool { return strings.HasPrefix(output, prefix) }

// Covers reports whether a hook's output is a receipt that leaves out nothing of the file or folder of this name.
func Covers(output, name string) bool {
	return Is(output) && !slices.ContainsFunc(leftOut(output), func(out string) bool {
		return out == "." || name == "." || slashpath.Within(out, name) || slashpath.Within(name, out)
	})
}

func leftOut(line string) (names []string) {
	_, rest, _ := strings.Cut(line, without)
	for {
		quoted, err := strconv.QuotedPrefix(rest)
		if err != nil {
			return names
		}
		name, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
		names, rest = append(names, name), strings.TrimPrefix(rest[len(quoted):], ", ")
	}
}
