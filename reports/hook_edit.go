package reports

import (
	"io"
	"slices"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/reports/screen"
)

// A HookEdit is the report of `hushlint hook install` and `uninstall`.
type HookEdit struct {
	File, Program   string
	Scope           redact.Text // the flag that chose File
	Install, DryRun bool
	InTempDir       bool        // Program is
	NotHere         redact.Text // why the hooks do not run in this folder's project, if they do not
	Gates           []GateEdit
}

// A GateEdit says whether the file had to change for one gate.
type GateEdit struct {
	Name        string
	Entry       string   // the command that the client will run
	AddedTools  []string // that the team's rules name, and that it now runs for too
	FailsClosed bool
	Changed     bool
}

// Changed reports whether there is anything to save.
func (e HookEdit) Changed() bool {
	return slices.ContainsFunc(e.Gates, func(g GateEdit) bool { return g.Changed })
}

// WriteTable says what changed, and after an installation how to undo it.
func (e HookEdit) WriteTable(w io.Writer, style screen.Style) error {
	s := screen.New(w, style)
	verb := redact.Text("Updated ")
	if !e.Changed() {
		verb = "Nothing to change in "
	} else if e.DryRun {
		verb = "Would update "
	}
	s.Line(s.Paint(screen.Bold, verb) + redact.Mask.Name(e.File))
	guarded := false
	for _, g := range e.Gates {
		guarded = guarded || g.FailsClosed
		s.Line("  " + redact.Mask.Name(g.Name) + ": " + e.outcome(g))
		if e.Install {
			s.Line("    " + s.Paint(screen.Dim, redact.Mask.Name(g.Entry)))
		}
		if g.AddedTools != nil {
			s.Text("    ", "for your rules, also before "+redact.Mask.Name(strings.Join(g.AddedTools, ", ")))
		}
	}
	if !e.Install {
		return s.Err()
	}
	var notes []redact.Text
	if guarded {
		notes = append(notes, "The guard fails closed: if this binary is moved or deleted, every call that it guards is blocked until you "+
			"install again or take the hook out of that file.")
	}
	if e.NotHere != "" {
		notes = append(notes, "The hooks will not run in this project: "+e.NotHere+".")
	}
	if e.InTempDir {
		notes = append(notes, "The binary is in a temporary folder. Move it somewhere lasting and install again.")
	}
	WriteNotes(s, notes)
	s.Line("")
	s.Line(s.Paint(screen.Bold, "To undo: ") + "hushlint hook uninstall " + e.Scope)
	return s.Err()
}

func (e HookEdit) outcome(g GateEdit) redact.Text {
	switch {
	case !g.Changed && e.Install:
		return "already installed"
	case !g.Changed:
		return "was not installed"
	case e.DryRun && e.Install:
		return "would be installed"
	case e.DryRun:
		return "would be removed"
	case e.Install:
		return "installed"
	}
	return "removed"
}
