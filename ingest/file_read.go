package ingest

import (
	"math"

	"hushlint/ingest/table"
)

// ToEnd is the end of a range that runs to the end of its file or page.
const ToEnd = math.MaxInt64

type readRow struct {
	call  int32
	path  string
	limit int64
}

type readTable struct {
	factTable[readRow]
	call  *table.Numbers[int32]
	path  *table.Texts
	limit *table.Numbers[int64]
}

func (t *readTable) declare() {
	t.declareRecord()
	t.call = table.Of(&t.Table, "call", func(r *readRow) int32 { return r.call })
	t.path = t.Text("path", func(r *readRow) string { return r.path })
	t.limit = table.Of(&t.Table, "limit", func(r *readRow) int64 { return r.limit })
}

// A Read is one file that a Read, Grep or Bash call looked into.
// Its record is the call's result.
type Read struct{ fact }

// Call is the call that read.
func (r Read) Call() Call {
	call, _ := r.b.call(r.b.reads.call.At(r.row))
	return call
}

// Path is absolute and slash-separated.
func (r Read) Path() string { return r.b.reads.path.At(r.row) }

// Lines is the range of lines that a Read call asked for, counted from 0.
func (r Read) Lines() (from, to int64) {
	from = max(r.Call().Offset()-1, 0)
	if limit := r.b.reads.limit.At(r.row); limit > 0 && limit < ToEnd-from {
		return from, from + limit
	}
	return from, ToEnd
}
