package ingest

import (
	"hushlint/ingest/shell"
	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type callTable struct {
	factTable[wire.Call]
	id, tool, subject, detail, model *table.Texts
	dir                              *table.Texts
	kind                             *table.Numbers[wire.ToolKind]
	offset                           *table.Numbers[int64]
	result, cut                      *table.Numbers[int32] // set when they arrive
}

func (t *callTable) declare() {
	t.declareRecord()
	t.id = t.Text("id", func(r *wire.Call) string { return r.ID })
	t.tool = t.Text("tool", func(r *wire.Call) string { return r.Tool })
	t.kind = table.Of(&t.Table, "kind", func(r *wire.Call) wire.ToolKind { return r.Kind })
	t.subject = t.Text("subject", func(r *wire.Call) string { return r.Subject })
	t.detail = t.Text("detail", func(r *wire.Call) string { return r.Detail })
	t.model = t.Text("model", func(r *wire.Call) string { return r.Model })
	t.dir = t.Text("dir", func(r *wire.Call) string { return r.Dir })
	t.offset = table.Of(&t.Table, "offset", func(r *wire.Call) int64 { return r.Offset })
	t.result = table.Of(&t.Table, "result", func(*wire.Call) int32 { return noRow })
	t.cut = table.Of(&t.Table, "cut", func(*wire.Call) int32 { return noRow })
}

// A Call is one use of a tool.
type Call struct{ fact }

// ID is the id that the API gave the call.
func (c Call) ID() string { return c.b.calls.id.At(c.row) }

// Tool is the tool's name as the model wrote it.
func (c Call) Tool() string { return c.b.calls.tool.At(c.row) }

// Kind says what the tool does.
func (c Call) Kind() wire.ToolKind { return c.b.calls.kind.At(c.row) }

// Subject is what the call acts on; see [wire.ToolKind].
func (c Call) Subject() string { return c.b.calls.subject.At(c.row) }

// Detail is the call's second argument; see [wire.ToolKind].
func (c Call) Detail() string { return c.b.calls.detail.At(c.row) }

// Model is the model that an Agent call asked for, if it named one.
func (c Call) Model() string { return c.b.calls.model.At(c.row) }

// Env is where a command started.
func (c Call) Env() shell.Env {
	return shell.Env{Dir: c.b.calls.dir.At(c.row), Home: c.Thread().Session.Home}
}

// Offset is the line or character that a Read or WebFetch call started at.
func (c Call) Offset() int64 { return c.b.calls.offset.At(c.row) }

// Result is what came back, if anything did.
func (c Call) Result() (Result, bool) {
	return follow[Result](c.b, c.b.results.record, c.b.calls.result.At(c.row))
}

// Cut is the part of the output that arrived, if not all of it did.
func (c Call) Cut() (Cut, bool) {
	return follow[Cut](c.b, c.b.cuts.record, c.b.calls.cut.At(c.row))
}

// Changes lists the files that the call changed.
func (c Call) Changes() Rows[Change] {
	return ownRows[Change](c, c.b.changes.record, c.b.changes.call)
}

// Reads lists the files that the call read or searched.
func (c Call) Reads() Rows[Read] { return ownRows[Read](c, c.b.reads.record, c.b.reads.call) }

// ownRows finds a call's facts among those of its result's record, which may answer several calls.
func ownRows[T view](c Call, records, call *table.Numbers[int32]) Rows[T] {
	result, ok := c.Result()
	if !ok {
		return Rows[T]{}
	}
	rows := rowsOf[T](result.span(), records)
	for rows.from < rows.to && call.At(rows.from) != c.row {
		rows.from++
	}
	for rows.from < rows.to && call.At(rows.to-1) != c.row {
		rows.to--
	}
	return rows
}

// Outcome says how the call ended.
func (c Call) Outcome() wire.Outcome {
	if result, ok := c.Result(); ok {
		return c.b.results.outcome.At(result.row)
	}
	return wire.Unanswered
}

func (b *batch) call(row int32) (Call, bool) { return follow[Call](b, b.calls.record, row) }
