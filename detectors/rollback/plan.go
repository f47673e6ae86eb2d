// Package rollback works out what a folder's files held before a turn of a session.
//
// Each file's history is walked backwards from the disk. A sight of the whole file replaces what is known,
// a recorded change is undone if it fits, and a write without a record makes the file unknown until an
// earlier sight. What is unknown at the end is left out: no file gets content that it never had.
package rollback

import (
	"slices"
	"strings"
	"time"

	"hushlint/ingest/slashpath"
)

// A Plan is what a restore would do. Its lists are in order of name.
type Plan struct {
	Changes []Change
	LeftOut []LeftOut

	LeftAlone []string // changed, but not by the session
	Outside   []string // changed by the session, but not in its project's folder
	Unseen    int      // calls that may have changed files with no record and no checkpoint

	Checkpointed bool // the hook was at work in these turns
}

// A Change takes one file back.
type Change struct {
	Name      string
	Now, Then File
	Source    Source
	Assumes   Assumptions
	Edited    bool // someone has changed it since the session did
}

// A LeftOut is a file, or a pattern of files, that cannot be taken back.
type LeftOut struct{ Name, Why string }

// Source says where a file's earlier content comes from.
type Source string

// The sources.
const (
	FromCheckpoint Source = "checkpoint"
	FromBackup     Source = "client's backup"
	FromDiff       Source = "command's diff"
	FromCommand    Source = "command's text"
	FromEdit       Source = "edit's record"
	FromRead       Source = "whole Read"
	FromUndo       Source = "saved by the restore"
)

func (s Source) String() string { return string(s) }

// Assumptions are what a transcript cannot show, and a change takes for granted.
type Assumptions uint8

// The assumptions.
const (
	PlainEndings Assumptions = 1 << iota // the file had LF line endings and no BOM
	SameEndings                          // it had the line endings and BOM that it had later
	FinalNewline                         // it ended with a newline
	AsCommitted                          // those three are as in the last commit, which has the same text
	NotChanged                           // nothing changed it unrecorded before it was first seen
	ProgramsWork                         // no record says what changed it, so a program that the session ran did
)

// Checkpoints are those that were taken from the turn on.
type Checkpoints interface {
	Taken() []Checkpoint
	Earliest(names []string) (map[string]Saved, error)
}

// A Checkpoint is the state of the project before a call, or at the end of a turn.
type Checkpoint struct {
	Call    string // empty at the end of a turn
	Time    time.Time
	Changed []string // the files that differ in the next checkpoint, or after the last one on disk
}

// A Saved is a file in the first checkpoint that covers it.
type Saved struct {
	File
	At  int    // the checkpoint; past the last if none does
	Gap string // why the very first does not
}

// Stored sums up the checkpoints of one project.
type Stored struct {
	Project        string
	Checkpoints    int
	LastRestore    string // its id, if one can be undone
	Bytes          int64
	Oldest, Newest time.Time
	LeftOut        []LeftOut // of the newest, besides what git ignores
}

// Keep narrows the plan to some files and folders. One of which the plan knows nothing is left out, so that a slip shows.
func (p *Plan) Keep(names []string) {
	found := map[string]bool{}
	wanted := func(name string) (kept bool) {
		for _, keep := range names {
			if keep == "." || slashpath.Within(keep, name) {
				found[keep], kept = true, true
			}
		}
		return kept
	}
	p.Changes = slices.DeleteFunc(p.Changes, func(c Change) bool { return !wanted(c.Name) })
	p.LeftOut = slices.DeleteFunc(p.LeftOut, func(l LeftOut) bool { return !wanted(l.Name) })
	p.LeftAlone = slices.DeleteFunc(p.LeftAlone, func(name string) bool { return !wanted(name) })
	p.Outside = nil
	for _, name := range names {
		if !found[name] {
			p.LeftOut = append(p.LeftOut, LeftOut{name, "no change to a file of this name, from the project's folder, is known"})
		}
	}
}

// LeaveOut moves files from the changes to what is left out.
func (p *Plan) LeaveOut(files []LeftOut) {
	out := make(map[string]bool, len(files))
	for _, file := range files {
		out[file.Name] = true
	}
	p.Changes = slices.DeleteFunc(p.Changes, func(c Change) bool { return out[c.Name] })
	p.LeftOut = append(p.LeftOut, files...)
	slices.SortStableFunc(p.LeftOut, func(a, b LeftOut) int { return strings.Compare(a.Name, b.Name) })
}
