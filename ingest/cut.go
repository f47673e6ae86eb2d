package ingest

import (
	"hushlint/ingest/slashpath"
	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type cutTable struct {
	factTable
	call, hook     *table.Numbers[int32]
	kind           *table.Numbers[wire.CutKind]
	arrived, total *table.Numbers[int64]
	savedPath      *table.Texts
}

func (t *cutTable) declare() {
	t.declareRecord()
	t.call = t.Int32("call")
	t.hook = t.Int32("hook")
	t.kind = table.Enum[wire.CutKind](&t.Table, "kind")
	t.arrived = t.Int64("arrived")
	t.total = t.Int64("total")
	t.savedPath = t.Text("saved_path")
}

func (t *cutTable) add(record, call, hook int32, c wire.Cut) int32 {
	t.call.Add(call)
	t.hook.Add(hook)
	t.kind.Add(c.Kind)
	t.arrived.Add(c.Arrived)
	t.total.Add(c.Total)
	t.savedPath.Add(c.SavedPath)
	return t.addFact(record)
}

// A Cut is the output of a call or a hook that reached the model only in part.
type Cut struct{ fact }

// Call is the call whose result was cut, unless it was a hook's output.
func (c Cut) Call() (Call, bool) { return c.b.call(c.b.cuts.call.At(c.row)) }

// Hook is the hook whose output was cut, unless it was a call's result.
func (c Cut) Hook() (Hook, bool) {
	return follow[Hook](c.b, &c.b.hooks.factTable, c.b.cuts.hook.At(c.row))
}

// Kind says how the output was shortened.
func (c Cut) Kind() wire.CutKind { return c.b.cuts.kind.At(c.row) }

// Arrived is how much the model received.
func (c Cut) Arrived() int64 { return c.b.cuts.arrived.At(c.row) }

// Total is how much there was at least, or 0 if the client did not say.
func (c Cut) Total() int64 { return c.b.cuts.total.At(c.row) }

// SavedPath is where the client told the model it had saved the whole output.
func (c Cut) SavedPath() string { return c.b.cuts.savedPath.At(c.row) }

// SavedName is the name of that file, which stays the same when the session is moved.
func (c Cut) SavedName() string { return slashpath.End(c.SavedPath(), 1) }
