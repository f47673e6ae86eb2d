package ingest

import (
	"time"

	"hushlint/ingest/slashpath"
	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type checkpointTable struct {
	factTable[wire.Backup]
	path *table.Texts
	time *table.Numbers[int64]
}

func (t *checkpointTable) declare() {
	t.declareRecord()
	t.path = t.Text("path", func(r *wire.Backup) string { return r.Name })
	t.time = table.Of(&t.Table, "unix_ms", func(r *wire.Backup) int64 { return r.Taken.UnixMilli() })
}

// A Checkpoint is the client's first backup of a file. /rewind can undo every
// later change to that file, however it is made.
type Checkpoint struct{ fact }

// Path is absolute and slash-separated.
func (c Checkpoint) Path() string {
	session := c.Thread().Session
	return slashpath.Resolve(session.Dir, session.Home, c.b.checkpoints.path.At(c.row))
}

// Taken is the time of the backup, which may be long before the record.
func (c Checkpoint) Taken() time.Time { return fromUnixMilli(c.b.checkpoints.time.At(c.row)) }
