package ingest

import (
	"hushlint/ingest/slashpath"
	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type cutRow struct {
	wire.Cut
	call, hook int32
}

type cutTable struct {
	factTable[cutRow]
	call, hook     *table.Numbers[int32]
	kind           *table.Numbers[wire.CutKind]
	arrived, total *table.Numbers[int64]
	savedPath      *table.Texts
	isDiff         *table.Flags
}

func (t *cutTable) declare() {
	t.declareRecord()
	t.call = table.Of(&t.Table, "call", func(r *cutRow) int32 { return r.call })
	t.hook = table.Of(&t.Table, "hook", func(r *cutRow) int32 { return r.hook })
	t.kind = table.Of(&t.Table, "kind", func(r *cutRow) wire.CutKind { return r.Kind })
	t.arrived = table.Of(&t.Table, "arrived", func(r *cutRow) int64 { return r.Arrived })
	t.total = table.Of(&t.Table, "total", func(r *cutRow) int64 { return r.Total })
	t.savedPath = t.Text("saved_path", func(r *cutRow) string { return r.SavedPath })
	t.isDiff = t.Flag("is_diff", func(r *cutRow) bool { return r.IsDiff })
}

// A Cut is the output of a call, a hook or a slash command's shell step that reached the model only in part.
type Cut struct{ fact }

// Call is the call whose result was cut, if it was a call's.
func (c Cut) Call() (Call, bool) { return c.b.call(c.b.cuts.call.At(c.row)) }

// Hook is the hook whose output was cut, if it was a hook's.
func (c Cut) Hook() (Hook, bool) {
	return follow[Hook](c.b, c.b.hooks.record, c.b.cuts.hook.At(c.row))
}

// Kind says how the output was shortened.
func (c Cut) Kind() wire.CutKind { return c.b.cuts.kind.At(c.row) }

// Arrived is how much the model received.
func (c Cut) Arrived() int64 { return c.b.cuts.arrived.At(c.row) }

// Total is how much there was at least, or 0 if the client did not say.
func (c Cut) Total() int64 { return c.b.cuts.total.At(c.row) }

// IsDiff reports whether the preview of a saved output shows a diff.
func (c Cut) IsDiff() bool { return c.b.cuts.isDiff.At(c.row) }

// SavedPath is where the client told the model it had saved the whole output.
func (c Cut) SavedPath() string { return c.b.cuts.savedPath.At(c.row) }

// SavedName is the name of that file, which stays the same when the session is moved.
func (c Cut) SavedName() string { return slashpath.End(c.SavedPath(), 1) }
