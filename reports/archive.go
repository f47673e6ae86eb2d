package reports

import (
	"io"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports/screen"
)

// An ArchiveRun is what one run of `hushlint archive` did.
type ArchiveRun struct {
	Dest                                         string
	Files                                        int
	Added, Extended, Unchanged, Diverged, Failed int
	Read, Written                                int64 // bytes
}

// WriteTable writes the run for a terminal.
func (r ArchiveRun) WriteTable(w io.Writer, style screen.Style) error {
	s := screen.New(w, style)
	s.Line(s.Paint(screen.Bold, "Archived "+units.Count(r.Files, "file")) + " in " + redact.Mask.Name(r.Dest))
	counts := redact.Sprintf("%s new, %s grown, %s unchanged", units.Number(r.Added), units.Number(r.Extended), units.Number(r.Unchanged))
	if r.Written > 0 {
		counts += "; " + units.Bytes(r.Read) + " stored as " + units.Bytes(r.Written)
	}
	s.Text("  ", counts)
	var notes []redact.Text
	if r.Diverged > 0 {
		notes = append(notes, units.Count(r.Diverged, "file")+" differed from an archived one of the same name. Both are kept.")
	}
	if r.Failed > 0 {
		notes = append(notes, units.Count(r.Failed, "file")+" could not be archived. No earlier copy was harmed; run this again once the cause is fixed.")
	}
	WriteNotes(s, notes)
	return s.Err()
}
