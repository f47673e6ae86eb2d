package ingest

import (
	"hushlint/ingest/shell"
)

type changeTable struct {
	factTable
	call             *column[int32]
	path, program    *textColumn
	op, via          *column[uint8]
	hidden, recorded *flagColumn
}

func (t *changeTable) declare() {
	t.declareRecord()
	t.call = t.int32("call")
	t.path = t.text("path")
	t.program = t.text("program")
	t.op = t.enum("op")
	t.via = t.enum("via")
	t.hidden = t.flag("hidden")
	t.recorded = t.flag("recorded")
}

func (t *changeTable) add(record, call int32, change shell.Change, recorded bool) {
	t.call.add(call)
	t.path.add(change.Path)
	t.program.add(change.Program)
	t.op.add(uint8(change.Op))
	t.via.add(uint8(change.Via))
	t.hidden.add(change.Hidden)
	t.recorded.add(recorded)
	t.addFact(record)
}

// A Change is one file written or removed by an Edit, Write or Bash call.
// Its record is the call's result.
type Change struct{ fact }

// Call is the call that made the change.
func (c Change) Call() Call {
	call, _ := c.b.call(c.b.changes.call.at(c.row))
	return call
}

// Path is absolute and slash-separated. For a hidden change it is a folder.
func (c Change) Path() string { return c.b.changes.path.at(c.row) }

// Hidden reports that the command does not show which files under Path it wrote.
func (c Change) Hidden() bool { return c.b.changes.hidden.at(c.row) }

// Recorded reports that the client saw the change; others are read from the command.
func (c Change) Recorded() bool { return c.b.changes.recorded.at(c.row) }

// Program is the program or tool that wrote, where known.
func (c Change) Program() string { return c.b.changes.program.at(c.row) }

// Op says what happened to the file.
func (c Change) Op() shell.Op { return shell.Op(c.b.changes.op.at(c.row)) }

// Via says what kind of writer made the change.
func (c Change) Via() shell.Via { return shell.Via(c.b.changes.via.at(c.row)) }

// ByShell tells a Bash change from one made with Edit or Write.
func (c Change) ByShell() bool { return c.Call().Kind() == BashTool }

// Authored reports that the model wrote content into a file of the
// project: not a log, a copy, a removal or a formatter's work.
func (c Change) Authored() bool {
	return shell.Change{Op: c.Op(), Via: c.Via()}.Authored() && c.Thread().Session.InProject(c.Path())
}
