package ingest

import (
	"cmp"
	"strings"

	"hushlint/ingest/receipt"
	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type changeRow struct {
	shell.Change
	call     int32
	recorded bool
}

type changeTable struct {
	factTable[changeRow]
	call             *table.Numbers[int32]
	path, program    *table.Texts
	op               *table.Numbers[shell.Op]
	via              *table.Numbers[shell.Via]
	hidden, recorded *table.Flags
	appends          *table.Flags
}

func (t *changeTable) declare() {
	t.declareRecord()
	t.call = table.Of(&t.Table, "call", func(r *changeRow) int32 { return r.call })
	t.path = t.Text("path", func(r *changeRow) string { return r.Path })
	t.program = t.Text("program", func(r *changeRow) string { return r.Program })
	t.op = table.Of(&t.Table, "op", func(r *changeRow) shell.Op { return r.Op })
	t.via = table.Of(&t.Table, "via", func(r *changeRow) shell.Via { return r.Via })
	t.hidden = t.Flag("hidden", func(r *changeRow) bool { return r.Hidden })
	t.recorded = t.Flag("recorded", func(r *changeRow) bool { return r.recorded })
	t.appends = t.Flag("appends", func(r *changeRow) bool { return r.Appends })
}

// A Change is one file written or removed by an Edit, Write or Bash call.
// Its record is the call's result.
type Change struct{ fact }

// Call is the call that made the change.
func (c Change) Call() Call {
	call, _ := c.b.call(c.b.changes.call.At(c.row))
	return call
}

// Path is absolute and slash-separated. For a hidden change it is a folder.
func (c Change) Path() string { return c.b.changes.path.At(c.row) }

// Hidden reports that the command does not show which files under Path it wrote.
func (c Change) Hidden() bool { return c.b.changes.hidden.At(c.row) }

// Recorded reports that the client saw the change; others are read from the command.
func (c Change) Recorded() bool { return c.b.changes.recorded.At(c.row) }

// Appends reports that a command only added to the end of the file, which need not have existed.
func (c Change) Appends() bool { return c.b.changes.appends.At(c.row) }

// Program is the program or tool that wrote, where known.
func (c Change) Program() string { return c.b.changes.program.At(c.row) }

// Op says what happened to the file.
func (c Change) Op() shell.Op { return c.b.changes.op.At(c.row) }

// Via says what kind of writer made the change.
func (c Change) Via() shell.Via { return c.b.changes.via.At(c.row) }

// ByShell tells a Bash change from one made with Edit or Write.
func (c Change) ByShell() bool { return c.Call().Kind() == wire.BashTool }

// Authored reports that the model wrote content into a file of the
// project: not a log, a copy, a removal or a formatter's work.
func (c Change) Authored() bool {
	return shell.Change{Op: c.Op(), Via: c.Via()}.Authored() && c.Thread().Session.InProject(c.Path())
}

// Restorable reports that the checkpoint hook saved the file before the call, so that `hushlint restore` can bring it back.
func (c Change) Restorable() bool {
	call, dir := c.Call(), c.Thread().Session.Dir
	if !slashpath.Within(dir, c.Path()) {
		return false
	}
	name := cmp.Or(strings.TrimPrefix(c.Path()[len(dir):], "/"), ".")
	for hook := range (Span{c.b, call.index, c.index}).Hooks().All() {
		if ranFor, _ := hook.Call(); ranFor == call && receipt.Covers(hook.Output(), name) {
			return true
		}
	}
	return false
}
