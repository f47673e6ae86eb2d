package ingest

import (
	"github.com/apache/arrow/go/v17/arrow"

	"hushlint/ingest/table"
)

// noRow fills a column that refers to another table when there is no such row.
const noRow = -1

// A batch holds the facts of whole sessions, one table for each kind of fact.
type batch struct {
	records    recordTable
	messages   messageTable
	calls      callTable
	results    resultTable
	changes    changeTable
	reads      readTable
	cuts       cutTable
	hooks      hookTable
	deliveries deliveryTable
	backups    backupTable
	tasks      taskTable
	jobs       jobTable

	responses *responseTable // apart, since it is kept when the scan ends
	threads   []*Thread
	sessions  []*Session
}

type batchTable interface {
	declare()
	Seal() arrow.Record
}

func (b *batch) tables() []batchTable {
	return []batchTable{
		&b.records, &b.messages, &b.calls, &b.results, &b.changes, &b.reads,
		&b.cuts, &b.hooks, &b.deliveries, &b.backups, &b.tasks, &b.jobs,
	}
}

func newBatch() *batch {
	b := &batch{responses: &responseTable{}}
	for _, t := range b.tables() {
		t.declare()
	}
	return b
}

// full is reached while the batch still fits a core's cache. Small sessions
// share one, since sealing a batch costs as much as reading a small session.
func (b *batch) full() bool {
	const maxRecords, maxTextBytes = 2048, 256 << 10
	return b.records.Rows() >= maxRecords || b.messages.body.Size()+b.deliveries.body.Size() >= maxTextBytes
}

// seal takes the responses last, so that their table, which stays until the run ends, has no spare room.
func (b *batch) seal(responses []response) {
	for _, t := range b.tables() {
		t.Seal()
	}
	b.responses.Capacity = len(responses)
	b.responses.declare()
	for i := range responses {
		b.responses.Add(responses[i])
	}
	b.responses.Seal()
}

// A factTable's rows each come from one record, and are in record order.
type factTable[Row any] struct {
	table.Table[Row]
	record  *table.Numbers[int32]
	current int32 // the record of the row being added
}

func (t *factTable[Row]) declareRecord() {
	t.record = table.Of(&t.Table, "record", func(*Row) int32 { return t.current })
}

func (t *factTable[Row]) add(record int32, row Row) int32 {
	t.current = record
	return t.Add(row)
}

// A fact is one row of a factTable, with the record it came from.
type fact struct {
	Record
	row int32
}
