package ingest

import "time"

type checkpointTable struct {
	factTable
	path *textColumn
	time *column[int64]
}

func (t *checkpointTable) declare() {
	t.declareRecord()
	t.path = t.text("path")
	t.time = t.int64("unix_ms")
}

// A Checkpoint is the client's first backup of a file. /rewind can undo every
// later change to that file, however it is made.
type Checkpoint struct{ fact }

// Path is absolute and slash-separated.
func (c Checkpoint) Path() string {
	session := c.Thread().Session
	return Resolve(session.Dir, session.Home, c.b.checkpoints.path.at(c.row))
}

// Taken is the time of the backup, which may be long before the record.
func (c Checkpoint) Taken() time.Time { return fromUnixMilli(c.b.checkpoints.time.at(c.row)) }
