package shell

import (
	"slices"
	"strings"
)

// ledger follows each file through a command, so that only the net effect is reported.
type ledger struct {
	entries []*entry
	byPath  map[string]*entry
	folders map[string]bool   // made by the command
	moves   map[move][]*entry // what each mv changed
	built   []string          // named as output to programs that are not followed
}

// entry is the state of one path, which may still hold placeholders and wildcards.
type entry struct {
	Change
	text     string // the content, as far as it is known
	created  bool   // first seen being written whole, so presumably new, unless git restored a tree
	appended bool   // first seen being appended to, so presumably new if it is then removed
	copyOf   string // the file whose original content this holds
	undone   bool
}

// file returns the entry of a file that the command has written and not removed.
func (l *ledger) file(p string) *entry {
	if e := l.byPath[p]; e != nil && !e.undone && e.Op != Remove {
		return e
	}
	return nil
}

// record merges c with what happened to the same path before.
func (l *ledger) record(c Change) *entry {
	e := l.byPath[c.Path]
	switch {
	case e == nil || e.undone:
		e = &entry{Change: c, created: c.Op == Write && (c.Via != Git || !isHidden(c.Path))}
		if l.byPath == nil {
			l.byPath = map[string]*entry{}
		}
		l.byPath[c.Path] = e
		l.entries = append(l.entries, e)
	case c.Op == Remove && e.created:
		e.undone = true
	case c.Op == Remove || e.Op == Remove:
		e.Change = c
	default:
		e.merge(c)
	}
	e.text, e.copyOf = unknown, ""
	return e
}

// merge adds a later write. Authored content stays the reason for a change when a formatter
// or a copy follows it, and a failure of the later writer leaves the earlier write standing.
func (e *entry) merge(c Change) {
	e.Op = min(e.Op, c.Op)
	e.Last = e.Last && c.Last
	if e.Via != Content {
		e.Via, e.Program = c.Via, c.Program
	}
}

// undo forgets what happened to p, which is as it was again.
func (l *ledger) undo(p string) {
	if e := l.byPath[p]; e != nil {
		e.undone = true
	}
}

func (l *ledger) addFolder(p string) {
	if l.folders == nil {
		l.folders = map[string]bool{}
	}
	l.folders[p] = true
}

// net returns the changes that stand, with hidden ones gathered by folder.
func (l *ledger) net() []Change {
	var changes []Change
	folders := map[string]int{}
	for _, e := range l.entries {
		if e.undone || e.Op == Remove && strings.Contains(e.Path, tempMark) {
			continue
		}
		c := e.Change
		c.Appends = e.appended
		if c.Hidden = isHidden(c.Path); c.Hidden {
			c.Path = shownFolder(c.Path)
			if i, seen := folders[c.Path]; seen {
				if c.Via == Content && (!c.Unplaced || changes[i].Via != Content) {
					changes[i] = c
				}
				continue
			}
			folders[c.Path] = len(changes)
		}
		changes = append(changes, c)
	}
	return changes
}

// change records c, whose path is as the command spelled it. It returns nil if that is no file.
func (a *Analyzer) change(c Change) *entry {
	if c.Path == "" {
		return nil
	}
	c.Unplaced, c.Binary = c.Unplaced || a.isUnplaced(c.Path), isBinary(c.Path)
	if c.Path = a.abs(c.Path); isDevice(c.Path) || isGitLock(c.Path) || !a.spend(statementCost) {
		return nil
	}
	wasRead := a.ledger.byPath[c.Path] == nil && a.wasRead(c.Path)
	a.noteChange(c.Path)
	e := a.ledger.record(c)
	e.created = e.created && !wasRead
	return e
}

func (a *Analyzer) wasRead(p string) bool {
	return a.spend(len(a.effects.Reads)) && slices.Contains(a.effects.Reads, p)
}

// read notes that the content of a file is shown, and returns as much of it as is known.
func (a *Analyzer) read(operand string) string {
	if operand == "" || operand == "-" {
		return unknown
	}
	p := a.abs(operand)
	if !isHidden(p) && !isDevice(p) && !a.wasRead(p) && a.budget > 0 {
		a.effects.Reads = append(a.effects.Reads, p)
	}
	return a.textOf(p)
}

// textOf returns what the command has put in the file at the absolute path p.
func (a *Analyzer) textOf(p string) string {
	if e := a.ledger.file(p); e != nil && a.spend(len(e.text)) {
		return e.text
	}
	return unknown
}
