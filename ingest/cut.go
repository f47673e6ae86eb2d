package ingest

// CutKind says how an output was shortened, and so what Arrived and Total count.
type CutKind uint8

// The kinds of cut.
const (
	CutSaved      CutKind = iota // characters: a preview arrived, the whole is in SavedPath
	CutMiddle                    // characters: the start and the end arrived
	CutEnd                       // characters: the start arrived
	CutLines                     // lines: a file arrived up to line Arrived
	CutList                      // entries: a search listed only the first ones
	CutPage                      // characters: a page was read from the call's offset up to Arrived
	LargeDownload                // bytes: too large to be sure the page was read; the client does not say
)

// A cut is a cut as the client reported it, before it becomes a row.
type cut struct {
	kind           CutKind
	arrived, total int64
	savedPath      string
}

type cutTable struct {
	factTable
	call, hook     *column[int32]
	kind           *column[uint8]
	arrived, total *column[int64]
	savedPath      *textColumn
}

func (t *cutTable) declare() {
	t.declareRecord()
	t.call = t.int32("call")
	t.hook = t.int32("hook")
	t.kind = t.enum("kind")
	t.arrived = t.int64("arrived")
	t.total = t.int64("total")
	t.savedPath = t.text("saved_path")
}

func (t *cutTable) add(record, call, hook int32, c cut) int32 {
	t.call.add(call)
	t.hook.add(hook)
	t.kind.add(uint8(c.kind))
	t.arrived.add(c.arrived)
	t.total.add(c.total)
	t.savedPath.add(c.savedPath)
	return t.addFact(record)
}

// A Cut is the output of a call or a hook that reached the model only in part.
type Cut struct{ fact }

// Call is the call whose result was cut, unless it was a hook's output.
func (c Cut) Call() (Call, bool) { return c.b.call(c.b.cuts.call.at(c.row)) }

// Hook is the hook whose output was cut, unless it was a call's result.
func (c Cut) Hook() (Hook, bool) {
	return follow[Hook](c.b, &c.b.hooks.factTable, c.b.cuts.hook.at(c.row))
}

// Kind says how the output was shortened.
func (c Cut) Kind() CutKind { return CutKind(c.b.cuts.kind.at(c.row)) }

// Arrived is how much the model received.
func (c Cut) Arrived() int64 { return c.b.cuts.arrived.at(c.row) }

// Total is how much there was at least, or 0 if the client did not say.
func (c Cut) Total() int64 { return c.b.cuts.total.at(c.row) }

// SavedPath is where the client told the model it had saved the whole output.
func (c Cut) SavedPath() string { return c.b.cuts.savedPath.at(c.row) }

// SavedName is the name of that file, which stays the same when the session is moved.
func (c Cut) SavedName() string { return PathEnd(c.SavedPath(), 1) }
