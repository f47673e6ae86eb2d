// Package restore prints the plan of a restore, as a list for people and as a patch for git, and the store of checkpoints.
package restore

import (
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"hushlint/detectors/redact"
	"hushlint/detectors/rollback"
	"hushlint/detectors/units"
	"hushlint/reports"
	"hushlint/reports/screen"
)

// A Report is one run of restore.
type Report struct {
	*rollback.Plan
	Dir     string
	Goal    redact.Text // such as "before turn 3"
	Applied bool
	Command redact.Text // that applies the plan, or undoes it once it is applied
}

// Each file carries the tags of its assumptions, and a note explains each tag once.
var assumptions = [...]struct {
	rollback.Assumptions
	tag, note redact.Text
}{
	{rollback.PlainEndings, "LF", "the transcript does not keep line endings or a BOM. This is wrong if a file had CRLF."},
	{rollback.SameEndings, "same endings", "the line endings and BOM are taken from the file as it was later."},
	{rollback.FinalNewline, "final newline", "the client's first diff after it starts does not show whether a file ended with one."},
	{rollback.AsCommitted, "committed endings", "line endings, BOM and final newline are from the last commit, which has the same text."},
	{rollback.NotChanged, "first sight", "a script, or you, may have changed the file unrecorded before the session first saw it."},
	{rollback.ProgramsWork, "a program's work", "no record says what changed the file. It may be your own edit."},
}

// WriteList names each file, with its source or with why it is left out.
func (r *Report) WriteList(w io.Writer, style screen.Style) error {
	s := screen.New(w, style)
	count, where := units.Count(len(r.Changes), "file"), " in "+redact.Mask.Name(r.Dir)
	switch {
	case len(r.Changes) == 0:
		s.Line(s.Paint(screen.Bold, "No file to take back to "+r.Goal) + where)
	case r.Applied:
		s.Line(s.Paint(screen.Bold, "Took "+count+" back to "+r.Goal) + where)
	default:
		s.Line(s.Paint(screen.Bold, "Would take "+count+" back to "+r.Goal) + where)
	}
	for _, change := range r.Changes {
		writeChange(s, change)
	}
	if len(r.LeftOut) > 0 {
		s.Heading("Left out")
		writeLeftOut(s, r.LeftOut)
	}
	reports.WriteNotes(s, r.notes())
	switch {
	case r.Applied && r.Command != "":
		s.Line("")
		s.Line(s.Paint(screen.Bold, "To undo: ") + r.Command)
	case len(r.Changes) > 0:
		s.Line("")
		s.Line(s.Paint(screen.Bold, "Nothing was changed. To write them: ") + r.Command)
	}
	return s.Err()
}

func writeChange(s *screen.Screen, c rollback.Change) {
	verb := s.Paint(screen.Cyan, "revert    ")
	switch {
	case c.Now.Kind == rollback.Absent:
		verb = s.Paint(screen.Green, "bring back")
	case c.Then.Kind == rollback.Absent:
		verb = s.Paint(screen.Red, "remove    ")
	}
	var tags []redact.Text
	for _, a := range assumptions {
		if c.Assumes&a.Assumptions != 0 {
			tags = append(tags, a.tag)
		}
	}
	var about, warning redact.Text = redact.Word(c.Source), ""
	if len(tags) > 0 {
		about += "; assumes " + redact.Join(tags, ", ")
	}
	if c.Edited {
		warning = s.Paint(screen.Yellow, "  edited since")
	}
	s.Line("  " + verb + " " + redact.Mask.Name(c.Name) + s.Paint(screen.Dim, "  ("+about+")") + warning)
}

// writeLeftOut gives each reason once, above its files.
func writeLeftOut(s *screen.Screen, files []rollback.LeftOut) {
	var reasons []string
	names := map[string][]string{}
	for _, file := range files {
		if names[file.Why] == nil {
			reasons = append(reasons, file.Why)
		}
		names[file.Why] = append(names[file.Why], file.Name)
	}
	for _, why := range reasons {
		s.Painted(screen.Dim, "  ", "because "+redact.Mask.Name(why)+":")
		for _, name := range names[why] {
			s.Line("    " + redact.Mask.Name(name))
		}
	}
}

func (r *Report) notes() (notes []redact.Text) {
	for _, a := range assumptions {
		if slices.ContainsFunc(r.Changes, func(c rollback.Change) bool { return c.Assumes&a.Assumptions != 0 }) {
			notes = append(notes, "Assumes "+a.tag+": "+a.note)
		}
	}
	if slices.ContainsFunc(r.Changes, func(c rollback.Change) bool { return c.Edited }) {
		notes = append(notes, "Edited since: the file also changed outside the session, and that work may go too. --file picks files.")
	}
	if len(r.LeftAlone) > 0 {
		notes = append(notes, "Left alone, since only you or others have edited them: "+listOf(r.LeftAlone, 20)+".")
	}
	if len(r.Outside) > 0 {
		notes = append(notes, "Left alone, since they lie outside the project's folder: "+listOf(r.Outside, 3)+".")
	}
	if r.Unseen > 0 {
		notes = append(notes, units.Count(r.Unseen, "call")+" ran programs with no record of what they changed, so this list may lack files.")
	}
	if r.Unseen > 0 || len(r.LeftOut) > 0 && !r.Checkpointed {
		notes = append(notes, "`hushlint hook install --user --checkpoint` saves the files before each call from now on.")
	}
	return notes
}

func listOf(names []string, most int) redact.Text {
	list := redact.Mask.Name(strings.Join(names[:min(len(names), most)], ", "))
	if len(names) > most {
		list += redact.Sprintf(" and %s more", units.Number(len(names)-most))
	}
	return list
}

// WriteDiff shows the changes on a terminal. Each file is masked whole, since a hunk may hold only part of a key.
func WriteDiff(w io.Writer, style screen.Style, changes []rollback.Change, policy redact.Policy) error {
	s := screen.New(w, style)
	for _, c := range changes {
		s.Painted(screen.Bold, "", policy.Name(c.Name))
		both := c.Now.Content + c.Then.Content
		if !utf8.ValidString(both) || strings.Contains(both, "\x00") {
			s.Painted(screen.Dim, "  ", "not shown, since it is not UTF-8 text")
		} else if err := writeHunks(s, policy.Block(c.Now.Content), policy.Block(c.Then.Content)); err != nil {
			return err
		}
		s.Line("")
	}
	return s.Err()
}

func writeHunks(s *screen.Screen, from, to redact.Text) error {
	diff, err := unified("", "", string(from), string(to))
	start := strings.Index(diff, "@@")
	if start < 0 {
		s.Painted(screen.Dim, "  ", "no difference that can be shown: it is empty, or differs in mode, line endings or masked text")
		return err
	}
	inks := map[byte]screen.Ink{'@': screen.Cyan, '-': screen.Red, '+': screen.Green}
	for _, line := range redact.Lines(redact.Reveal.Block(strings.TrimSuffix(diff[start:], "\n"))) { // both sides are masked already
		s.Line(s.Paint(inks[(line + " ")[0]], line))
	}
	return nil
}
