package show

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"hushlint/detectors"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/reports/screen"
)

// A File is a project file that the session changed.
type File struct {
	Path      string `json:"path"` // empty for the files that commands did not name
	Turn      int    `json:"turn"`
	By        string `json:"by"`
	Restores  bool   `json:"rewind_restores"`
	Committed bool   `json:"committed"` // a git commit followed the change
	Doubtful  bool   `json:"doubtful"`  // the command named it, but the client saw no change

	short       string
	editedLater bool // so /rewind goes back part of the way
}

func (b *builder) files() []File {
	edited := map[string]bool{}
	for change := range b.session.Changes().All() {
		if !change.ByShell() && !change.Thread().IsSubagent() {
			edited[change.Path()] = true
		}
	}
	files := []File{}
	for _, changed := range detectors.ChangedFiles(b.session) {
		change := changed.Change
		by := change.Call().Tool()
		if program := change.Program(); change.ByShell() && program != "" {
			by += " (" + b.policy.Quote(program, maxTitle) + ")"
		}
		if change.Thread().IsSubagent() {
			by = "subagent's " + by
		}
		files = append(files, File{
			Path: b.quote(ingest.Native(changed.Path), maxText), Turn: change.MainTurn(), By: b.name(by),
			Restores: changed.Tracked && b.session.Checkpointed, Committed: changed.Committed, Doubtful: changed.Doubtful,
			short: b.quote(b.path(changed.Path), maxText), editedLater: edited[changed.Path] && b.session.Checkpointed,
		})
	}
	return files
}

func (r *Report) filesHeading() string {
	restored := 0
	for _, file := range r.Files {
		if file.Restores {
			restored++
		}
	}
	switch {
	case len(r.Files) == 0:
		return "Files changed: none on record"
	case !r.Session.Checkpoints:
		return fmt.Sprintf("Files changed: %s; the transcript has no checkpoints for /rewind", units.Number(len(r.Files)))
	}
	return fmt.Sprintf("Files changed: %s; /rewind restores %s", units.Number(len(r.Files)), units.Number(restored))
}

func (f File) verdict() string {
	switch {
	case f.Restores:
		return "yes"
	case f.Doubtful:
		return "NO, if changed"
	case f.editedLater:
		return "PARTLY"
	case f.Committed:
		return "NO, committed"
	}
	return "NO"
}

// filesTable leads with the files that /rewind leaves as they are.
func (r *Report) filesTable() ([]screen.Column, [][]string) {
	var lost, restored [][]string
	for _, f := range r.Files {
		row := []string{f.verdict(), cmp.Or(f.short, "(files the command does not name)"), f.By, strconv.Itoa(f.Turn)}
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
