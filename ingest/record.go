package ingest

import (
	"strings"
	"time"

	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type recordRow struct {
	place
	thread    int32
	version   wire.Version
	unixMilli int64
	uuid      string
}

type recordTable struct {
	table.Table[recordRow]
	thread, file, line, version *table.Numbers[int32]
	time                        *table.Numbers[int64]
	uuid                        *table.Texts
}

func (t *recordTable) declare() {
	t.thread = table.Of(&t.Table, "thread", func(r *recordRow) int32 { return r.thread })
	t.file = table.Of(&t.Table, "file", func(r *recordRow) int32 { return r.file })
	t.line = table.Of(&t.Table, "line", func(r *recordRow) int32 { return r.line })
	t.version = table.Of(&t.Table, "client_version", func(r *recordRow) int32 { return int32(r.version) })
	t.time = table.Of(&t.Table, "unix_ms", func(r *recordRow) int64 { return r.unixMilli })
	t.uuid = t.Text("uuid", func(r *recordRow) string { return r.uuid })
}

// A Record is the transcript line that a fact came from. Every fact embeds one.
type Record struct {
	b     *batch
	index int32
}

// Thread is the conversation that the record belongs to.
func (r Record) Thread() *Thread { return r.b.threads[r.b.records.thread.At(r.index)] }

// Line is the record's line in its file, from 1.
func (r Record) Line() int { return int(r.b.records.line.At(r.index)) }

// Time is when the record was written. Times are not always in order.
func (r Record) Time() time.Time { return fromUnixMilli(r.b.records.time.At(r.index)) }

// Version is the client that wrote the record.
func (r Record) Version() wire.Version { return wire.Version(r.b.records.version.At(r.index)) }

// Before orders two records of a session: by place within a thread, else by time.
func (r Record) Before(other Record) bool {
	if r.Thread() == other.Thread() {
		return r.index < other.index
	}
	return r.Time().Before(other.Time())
}

// Onward is the rest of the record's thread, from the next record.
func (r Record) Onward() Span { return Span{r.b, r.index + 1, r.Thread().to} }

// Earlier is the record's thread up to the previous record.
func (r Record) Earlier() Span { return Span{r.b, r.Thread().from, r.index} }

func (r Record) span() Span { return Span{r.b, r.index, r.index + 1} }

// A Position says where a record is. Unlike a Record it does not keep the batch in memory.
type Position struct {
	Session *SessionInfo
	AgentID string
	File    string
	Line    int
	Time    time.Time
	UUID    string
	Version wire.Version
}

// Position copies the record's place out of the batch.
func (r Record) Position() Position { return r.Thread().Session.PositionOf(r.Spot()) }

// A Spot is a Position within a session that goes without saying. It is small, and points at nothing.
type Spot struct {
	AgentID, UUID string
	File, Line    int32 // the file by its place in [SessionInfo.Files]
	UnixMilli     int64
	Version       wire.Version
}

// Spot copies the record's place in its session out of the batch.
func (r Record) Spot() Spot {
	t := &r.b.records
	return Spot{r.Thread().AgentID, strings.Clone(t.uuid.At(r.index)), t.file.At(r.index), t.line.At(r.index), t.time.At(r.index), r.Version()}
}

// PositionOf spells out a spot in the session.
func (s *SessionInfo) PositionOf(at Spot) Position {
	return Position{
		Session: s, AgentID: at.AgentID, File: s.Files[at.File], Line: int(at.Line),
		Time: fromUnixMilli(at.UnixMilli), UUID: at.UUID, Version: at.Version,
	}
}

func fromUnixMilli(ms int64) time.Time {
	if ms == 0 {
		return time.Time{}
	}
	return time.UnixMilli(ms).UTC()
}
