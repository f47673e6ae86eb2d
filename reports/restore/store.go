package restore

import (
	"io"
	"time"

	"hushlint/detectors/redact"
	"hushlint/detectors/rollback"
	"hushlint/detectors/units"
	"hushlint/reports"
	"hushlint/reports/screen"
)

// A Store is what the store of checkpoints holds.
type Store struct {
	Dir      string
	KeptDays int
	Projects []rollback.Stored
}

// WriteTable writes the store for a terminal.
func (r Store) WriteTable(w io.Writer, style screen.Style) error {
	s := screen.New(w, style)
	if len(r.Projects) == 0 {
		s.Line(s.Paint(screen.Bold, "No checkpoints") + " in " + redact.Mask.Name(r.Dir))
		reports.WriteNext(s, "hushlint hook install --user --checkpoint")
		return s.Err()
	}
	s.Line(s.Paint(screen.Bold, "Checkpoints") + " in " + redact.Mask.Name(r.Dir))
	for _, p := range r.Projects {
		s.Line("")
		s.Line(s.Paint(screen.Bold, redact.Mask.Name(p.Project)))
		summary := units.Count(p.Checkpoints, "checkpoint")
		if p.Checkpoints > 0 {
			summary += " from " + minute(p.Oldest) + " to " + minute(p.Newest)
		}
		s.Text("  ", summary+", "+units.Bytes(p.Bytes))
		if p.LastRestore != "" {
			s.Line("  to undo the last restore: " + UndoCommand(p.LastRestore))
		}
		for _, file := range p.LeftOut {
			s.Line("  left out: " + redact.Mask.Name(file.Name) + " (" + redact.Mask.Name(file.Why) + ")")
		}
	}
	reports.WriteNotes(s, []redact.Text{"Each is kept for " + units.Count(r.KeptDays, "day") + ". `hushlint checkpoints clear DIR` removes a project's now."})
	return s.Err()
}

func minute(t time.Time) redact.Text { return redact.Mask.Name(t.Local().Format("2006-01-02 15:04")) }

// UndoCommand is the command that takes back the restore of this id.
func UndoCommand(id string) redact.Text {
	return "hushlint restore --undo " + redact.Reveal.Name(id) + " --apply"
}
