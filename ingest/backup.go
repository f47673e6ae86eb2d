package ingest

import (
	"time"

	"hushlint/ingest/slashpath"
	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type backupTable struct {
	factTable[wire.Backup]
	path *table.Texts
	time *table.Numbers[int64]
}

func (t *backupTable) declare() {
	t.declareRecord()
	t.path = t.Text("path", func(r *wire.Backup) string { return r.Name })
	t.time = table.Of(&t.Table, "unix_ms", func(r *wire.Backup) int64 { return r.Taken.UnixMilli() })
}

// A Backup is the client's first copy of a file. /rewind can undo every
// later change to that file, however it is made.
type Backup struct{ fact }

// Path is absolute and slash-separated.
func (b Backup) Path() string {
	session := b.Thread().Session
	return slashpath.Resolve(session.Dir, session.Home, b.b.backups.path.At(b.row))
}

// Taken is the time of the backup, which may be long before the record.
func (b Backup) Taken() time.Time { return fromUnixMilli(b.b.backups.time.At(b.row)) }
