package rollback

import (
	"slices"
	"strings"

	"hushlint/ingest/wire"
)

const contextLines = 3

// A diffLine is a line of a hunk, with its newline if it has one.
type diffLine struct {
	op   byte
	text string
}

// linesOf fails for a hunk that does not hold as many lines as it says.
func linesOf(h wire.Hunk) (lines []diffLine, ok bool) {
	before, after := 0, 0
	for _, line := range h.Lines {
		switch {
		case line == "":
			return nil, false
		case line[0] == '\\' && len(lines) > 0:
			last := &lines[len(lines)-1]
			last.text = strings.TrimSuffix(last.text, "\n")
			continue
		}
		if line[0] != '+' {
			before++
		}
		if line[0] != '-' {
			after++
		}
		lines = append(lines, diffLine{line[0], line[1:] + "\n"})
	}
	return lines, len(lines) > 0 && before == h.OldLines && after == h.NewLines
}

// reachesEnd reports whether the file ends with the hunk, which is so if it has less context than it could have.
func reachesEnd(lines []diffLine) bool {
	tail := lines[max(len(lines)-contextLines, 0):]
	return slices.ContainsFunc(tail, func(l diffLine) bool { return l.op != ' ' || !strings.HasSuffix(l.text, "\n") })
}

// A hunkReader knows what one kind of record does to the lines of its hunks.
type hunkReader struct {
	matches func(recorded, line string) bool
	removed func(recorded string) string
}

// unapply takes hunks out of content. Each has to fit at its own line: moving it could give a file that never was.
func (r hunkReader) unapply(content string, hunks []wire.Hunk) (string, bool) {
	var earlier strings.Builder
	have, next := slices.Collect(strings.Lines(content)), 0
	for _, h := range hunks {
		lines, ok := linesOf(h)
		start := max(h.NewStart, 1) - 1
		if !ok || start < next || start > len(have)-h.NewLines || reachesEnd(lines) && start+h.NewLines != len(have) {
			return "", false
		}
		earlier.WriteString(strings.Join(have[next:start], ""))
		next = start
		for _, line := range lines {
			if line.op == '-' {
				earlier.WriteString(r.removed(line.text))
				continue
			}
			if !r.matches(line.text, have[next]) {
				return "", false
			}
			if line.op == ' ' {
				earlier.WriteString(have[next]) // the disk has the bytes that the record may have lost
			}
			next++
		}
	}
	return earlier.String() + strings.Join(have[next:], ""), true
}

// earlierSide is the whole file before a change, if one hunk holds all of it.
func earlierSide(hunks []wire.Hunk) (string, bool) {
	if len(hunks) != 1 || hunks[0].OldStart > 1 {
		return "", false
	}
	lines, ok := linesOf(hunks[0])
	var earlier strings.Builder
	for _, line := range lines {
		if line.op != '+' {
			earlier.WriteString(line.text)
		}
	}
	return earlier.String(), ok && reachesEnd(lines)
}

func removedLines(hunks []wire.Hunk) (lines []string) {
	for _, h := range hunks {
		for _, line := range h.Lines {
			if text, removed := strings.CutPrefix(line, "-"); removed {
				lines = append(lines, text)
			}
		}
	}
	return lines
}
