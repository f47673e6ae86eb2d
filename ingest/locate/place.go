package locate

import (
	"fmt"

	"hushlint/ingest"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/source"
)

// A Place is a line of one of a session's files or saved outputs, as a report prints it.
type Place struct {
	File string // only its name counts, so the session may have been moved or compressed since
	Line int32
}

// Turn is the person's turn that the place lies in, or 0 in a subagent whose starting call was not found.
func (p Place) Turn(session *ingest.Session) (int, error) {
	name := nameOf(p.File)
	for cut := range session.Cuts().All() {
		if cut.SavedName() == name {
			return cut.MainTurn(), nil
		}
	}
	for i, file := range session.Source.Files {
		if nameOf(file.Path) != name {
			continue
		}
		if lines, err := countLines(file, p.Line); err == nil && lines < p.Line {
			return 0, fmt.Errorf("%s has no line %d; it ends at line %d", file.Path, p.Line, lines)
		}
		if record, ok := nearest(session, int32(i), p.Line); ok {
			return record.MainTurn(), nil
		}
	}
	return 0, fmt.Errorf("%s holds no part of the session's conversation", p.File)
}

func nameOf(path string) string {
	return source.UncompressedName(slashpath.End(slashpath.Slashed(path), 1))
}

// countLines stops when it has seen enough.
func countLines(file source.File, enough int32) (lines int32, err error) {
	err = source.NewLineReader(source.SmallBuffer).Each(file, nil, func(l source.Line) bool {
		lines = l.Number
		return lines < enough
	})
	return lines, err
}

// nearest is the file's last record at or before the line, else its first. Older clients put several threads in one file.
func nearest(session *ingest.Session, file, line int32) (best ingest.Record, found bool) {
	for _, thread := range session.Threads {
		record, ok := thread.RecordAt(file, line)
		if ok && record.Position().File == session.Files[file] && (!found || best.Line() < record.Line() && record.Line() <= int(line)) {
			best, found = record, true
		}
	}
	return best, found
}
