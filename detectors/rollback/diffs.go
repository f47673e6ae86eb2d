package rollback

import (
	"slices"
	"strings"

	"hushlint/ingest/wire"
)

// A diff is a command's change to one file. A rough one does not say that a file lacks
// its final newline, and may have lost the CR of its last line; see markRoughDiffs.
type diff struct {
	wire.FileDiff
	rough bool
}

// end returns the last hunk's lines from its last line of context on. Only those can be wrong in a rough diff.
func (d diff) end() []string {
	if !d.rough || len(d.Hunks) == 0 {
		return nil
	}
	lines := d.Hunks[len(d.Hunks)-1].Lines
	for i, line := range slices.Backward(lines) {
		if strings.HasPrefix(line, " ") {
			return lines[i:]
		}
	}
	return lines
}

// lastRemoved is the earlier file's last line, if a rough diff has removed that.
func (d diff) lastRemoved() (line string, ok bool) {
	removed := removedLines([]wire.Hunk{{Lines: d.end()}})
	if len(removed) == 0 {
		return "", false
	}
	return removed[len(removed)-1], true
}

func (d diff) reader() hunkReader {
	return hunkReader{
		removed: func(recorded string) string { return recorded },
		matches: func(recorded, line string) bool {
			bare := strings.TrimSuffix(recorded, "\n")
			return shows(recorded, line) || d.rough && (shows(bare, line) || shows(bare+"\r\n", line))
		},
	}
}

// undoDiff takes back what the client saw a command do to the file.
func (t *track) undoDiff(d diff) {
	t.recorded = true
	switch {
	case d.Created:
		if d.Shown {
			rest, fits := d.reader().unapply(t.Content, d.Hunks)
			t.check(fits && rest == "" && t.known && t.Kind != Absent, true)
		}
		t.learn(File{}, FromDiff, 0)
	case !d.Shown:
		t.lose("the client kept no lines of a command's change, as for a binary file, a long diff or a sixth file")
	case d.Deleted && len(d.Hunks) == 0:
		t.learn(File{Kind: Regular}, FromDiff, 0)
	case slices.ContainsFunc(removedLines(d.Hunks), garbled):
		t.lose("the lines that a command removed were not UTF-8, and the transcript has lost their bytes")
	default:
		t.undoHunks(d)
	}
}

func (t *track) undoHunks(d diff) {
	earlier, fits := d.reader().unapply(t.Content, d.Hunks)
	fits = fits && t.known && t.isText() != d.Deleted
	side, whole := earlierSide(d.Hunks)
	t.check(fits, whole)
	if !fits {
		if earlier = side; !whole || garbled(side) {
			t.loseIfKnown("a command's diff no longer fits it, so something else has changed it since")
			return
		}
	}
	var assumes Assumptions
	if !whole {
		assumes = t.assumes
	}
	last, removed := d.lastRemoved()
	if !d.rough || fits && !removed {
		t.learnText(earlier, FromDiff, assumes) // its end is from the disk, or from a diff that shows it
		return
	}
	end := d.end()
	mayLackCR := !strings.HasPrefix(end[len(end)-1], "+") && !strings.HasSuffix(earlier, "\r\n")
	switch {
	case fits && slices.Contains(end, "+"+last) && strings.Contains("\n"+t.Content, "\n"+last+"\n"):
		t.learnText(strings.TrimSuffix(earlier, "\n"), FromDiff, assumes) // with a newline, that line would not have changed
	case fits && t.Content != "" && !strings.HasSuffix(t.Content, "\n"):
		t.lose("a command's diff does not say whether it ended with a newline, and now it does not")
	case mayLackCR && strings.Contains(earlier, "\r\n"):
		t.like = strings.TrimSuffix(earlier, "\n") + "\r\n"
		t.lose("it had CRLF line endings, and the transcript has lost that of its last line")
	case mayLackCR && strings.Count(earlier, "\n") == 1: // no other line shows its endings
		t.learnText(earlier, FromDiff, assumes|FinalNewline|PlainEndings)
	default:
		t.learnText(earlier, FromDiff, assumes|FinalNewline)
	}
}

// holdsRemoved reports whether the file is the one whose removal the hunks show.
func (s state) holdsRemoved(hunks []wire.Hunk) bool {
	removed, whole := earlierSide(hunks)
	return whole && shows(strings.TrimSuffix(plain(removed), "\n"), strings.TrimSuffix(plain(s.Content), "\n"))
}
