package show

import (
	"cmp"
	"slices"

	"hushlint/detectors/provenance"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest/slashpath"
	"hushlint/reports/screen"
)

// A File is a project file that the session changed.
type File struct {
	Path      redact.Text `json:"path"` // empty for the files that commands did not name
	Turn      int         `json:"turn"`
	By        redact.Text `json:"by"`
	Restores  bool        `json:"rewind_restores"`
	Committed bool        `json:"committed"` // a git commit followed the change
	Doubtful  bool        `json:"doubtful"`  // the command named it, but the client saw no change

	short redact.Text
	undo  provenance.Undo
}

// files also counts those that it leaves out, as a rewind has restored them.
func (b *builder) files() (files []File, restored int) {
	files = []File{}
	all := provenance.ChangedFiles(b.session)
	for _, changed := range provenance.WithoutRestored(b.session, all, b.rewound) {
		change := changed.Change
		by := b.name(change.Call().Tool())
		if program := change.Program(); change.ByShell() && program != "" {
			by += " (" + b.policy.Quote(program, maxTitle) + ")"
		}
		if change.Thread().IsSubagent() {
			by = "subagent's " + by
		}
		files = append(files, File{
			Path: b.quote(slashpath.Native(changed.Path), maxText), Turn: change.MainTurn(), By: by,
			Restores: changed.Undo == provenance.Undone, Committed: changed.Committed, Doubtful: changed.Doubtful,
			short: b.quote(b.path(changed.Path), maxText), undo: changed.Undo,
		})
	}
	return files, len(all) - len(files)
}

func (r *Report) filesHeading() redact.Text {
	restored := 0
	for _, file := range r.Files {
		if file.Restores {
			restored++
		}
	}
	switch {
	case len(r.Files) == 0 && r.Restored > 0:
		return "Files changed: none outside the rewound turns"
	case len(r.Files) == 0:
		return "Files changed: none on record"
	case !r.Session.Checkpoints:
		return redact.Sprintf("Files changed: %s; the client kept no backups for /rewind", units.Number(len(r.Files)))
	}
	return redact.Sprintf("Files changed: %s; /rewind restores %s", units.Number(len(r.Files)), units.Number(restored))
}

var undoWords = [...]redact.Text{
	provenance.Undone: "yes", provenance.PartlyUndone: "PARTLY", provenance.NotUndone: "NO",
	provenance.NotUndoneIfChanged: "NO, if changed", provenance.NotUndoneButCommitted: "NO, committed",
}

// filesTable leads with the files that /rewind leaves as they are.
func (r *Report) filesTable() ([]screen.Column, [][]redact.Text) {
	var lost, restored [][]redact.Text
	for _, f := range r.Files {
		row := []redact.Text{undoWords[f.undo], cmp.Or(f.short, "(files the command does not name)"), f.By, units.Digits(f.Turn)}
		if f.Restores {
			restored = append(restored, row)
		} else {
			lost = append(lost, row)
		}
	}
	return []screen.Column{
		{Title: "/rewind"},
		{Title: "file", Elastic: true, KeepEnd: true},
		{Title: "first by", Optional: true},
		{Title: "turn", Number: true, Optional: true},
	}, slices.Concat(lost, restored)
}
