package ingest

import (
	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type callTable struct {
	factTable
	id, tool, subject, detail, model *table.Texts
	kind                             *table.Numbers[wire.ToolKind]
	offset                           *table.Numbers[int64]
	result, cut                      *table.Numbers[int32] // set when they arrive
}

func (t *callTable) declare() {
	t.declareRecord()
	t.id = t.Text("id")
	t.tool = t.Text("tool")
	t.kind = table.Enum[wire.ToolKind](&t.Table, "kind")
	t.subject = t.Text("subject")
	t.detail = t.Text("detail")
	t.model = t.Text("model")
	t.offset = t.Int64("offset")
	t.result = t.Int32("result")
	t.cut = t.Int32("cut")
}

func (t *callTable) add(record int32, c *wire.Call) int32 {
	t.id.Add(c.ID)
	t.tool.Add(c.Tool)
	t.kind.Add(c.Kind)
	t.subject.Add(c.Subject)
	t.detail.Add(c.Detail)
	t.model.Add(c.Model)
	t.offset.Add(c.Offset)
	t.result.Add(noRow)
	t.cut.Add(noRow)
	return t.addFact(record)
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

// Offset is the line or character that a Read or WebFetch call started at.
func (c Call) Offset() int64 { return c.b.calls.offset.At(c.row) }

// Result is what came back, if anything did.
func (c Call) Result() (Result, bool) {
	return follow[Result](c.b, &c.b.results.factTable, c.b.calls.result.At(c.row))
}

// Cut is the part of the output that arrived, if not all of it did.
func (c Call) Cut() (Cut, bool) {
	return follow[Cut](c.b, &c.b.cuts.factTable, c.b.calls.cut.At(c.row))
}

// Changes lists the files that the call changed.
func (c Call) Changes() Rows[Change] {
	return ownRows[Change](c, &c.b.changes.factTable, c.b.changes.call)
}

// Reads lists the files that the call read or searched.
func (c Call) Reads() Rows[Read] { return ownRows[Read](c, &c.b.reads.factTable, c.b.reads.call) }

// ownRows finds a call's facts among those of its result's record, which may answer several calls.
func ownRows[T view](c Call, t *factTable, call *table.Numbers[int32]) Rows[T] {
	result, ok := c.Result()
	if !ok {
		return Rows[T]{}
	}
	rows := rowsOf[T](result.span(), t)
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

func (b *batch) call(row int32) (Call, bool) { return follow[Call](b, &b.calls.factTable, row) }
