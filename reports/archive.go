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

	Repaired, SetAside int // damaged copies: those written anew from their sources, and all that were replaced
	AsideIn            string

	Verified bool
	Sound    int
	Unsound  []string // each a path, and what is wrong with the copy there
}

// WriteTable writes the run for a terminal.
func (r ArchiveRun) WriteTable(w io.Writer, style screen.Style) error {
	s := screen.New(w, style)
	s.Line(s.Paint(screen.Bold, "Archived "+units.Count(r.Files, "file")) + " in " + redact.Mask.Name(r.Dest))
	counts := redact.Sprintf("%s new, %s grown, %s unchanged", units.Number(r.Added), units.Number(r.Extended), units.Number(r.Unchanged))
	if r.Repaired > 0 {
		counts += ", " + units.Number(r.Repaired) + " repaired"
	}
	if r.Written > 0 {
		counts += "; " + units.Bytes(r.Read) + " stored as " + units.Bytes(r.Written)
	}
	s.Text("  ", counts)
	if r.Verified {
		s.Line(s.Paint(screen.Bold, "Verified "+units.Count(r.Sound+len(r.Unsound), "file")) + ": " + units.Number(r.Sound) + " whole")
		for _, problem := range r.Unsound {
			s.Line("  " + redact.Mask.Name(problem))
		}
	}
	var notes []redact.Text
	if r.SetAside > 0 {
		notes = append(notes, "Replaced "+units.Count(r.SetAside, "damaged file")+". The old bytes are kept in "+redact.Mask.Name(r.AsideIn)+", which no audit reads.")
	}
	if len(r.Unsound) > 0 {
		notes = append(notes, units.Count(len(r.Unsound), "file")+" could not be repaired. Name the source as a PATH, or restore the copy from a backup. "+
			"If neither exists, move the copy out of the archive, and audits will stop failing on it.")
	}
	if r.Diverged > 0 {
		notes = append(notes, units.Count(r.Diverged, "file")+" differed from an archived one of the same name. Both are kept.")
	}
	if r.Failed > 0 {
		notes = append(notes, units.Count(r.Failed, "file")+" could not be archived. No earlier copy was harmed; run this again once the cause is fixed.")
	}
	WriteNotes(s, notes)
	return s.Err()
}
