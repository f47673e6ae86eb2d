package ingest

import "math"

// ToEnd is the end of a range that runs to the end of its file or page.
const ToEnd = math.MaxInt64

type readTable struct {
	factTable
	call  *column[int32]
	path  *textColumn
	limit *column[int64]
}

func (t *readTable) declare() {
	t.declareRecord()
	t.call = t.int32("call")
	t.path = t.text("path")
	t.limit = t.int64("limit")
}

func (t *readTable) add(record, call int32, path string, limit int64) {
	t.call.add(call)
	t.path.add(path)
	t.limit.add(limit)
	t.addFact(record)
}

// A Read is one file that a Read, Grep or Bash call looked into.
// Its record is the call's result.
type Read struct{ fact }

// Call is the call that read.
func (r Read) Call() Call {
	call, _ := r.b.call(r.b.reads.call.at(r.row))
	return call
}

// Path is absolute and slash-separated.
func (r Read) Path() string { return r.b.reads.path.at(r.row) }

// Lines is the range of lines that a Read call asked for, counted from 0.
func (r Read) Lines() (from, to int64) {
	from = max(r.Call().Offset()-1, 0)
	if limit := r.b.reads.limit.at(r.row); limit > 0 && limit < ToEnd-from {
		return from, from + limit
	}
	return from, ToEnd
}
