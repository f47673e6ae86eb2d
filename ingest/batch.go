package ingest

import (
	"github.com/apache/arrow/go/v17/arrow"

	"hushlint/ingest/prices"
	"hushlint/ingest/table"
)

// noRow fills a column that refers to another table when there is no such row.
const noRow = -1

// A batch holds the facts of whole sessions, one table for each kind of fact.
type batch struct {
	records     recordTable
	messages    messageTable
	calls       callTable
	results     resultTable
	changes     changeTable
	reads       readTable
	cuts        cutTable
	hooks       hookTable
	deliveries  deliveryTable
	checkpoints checkpointTable
	tasks       taskTable
	jobs        jobTable

	threads   []*Thread
	sessions  []*Session
	responses []response // they get a table of their own, which is kept when the scan ends
}

type batchTable interface {
	declare()
	Seal() arrow.Record
}

func (b *batch) tables() []batchTable {
	return []batchTable{
		&b.records, &b.messages, &b.calls, &b.results, &b.changes, &b.reads,
		&b.cuts, &b.hooks, &b.deliveries, &b.checkpoints, &b.tasks, &b.jobs,
	}
}

func newBatch() *batch {
	b := &batch{}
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

func (b *batch) seal(list *prices.List) {
	for _, t := range b.tables() {
		t.Seal()
	}
	responses := newResponseTable(len(b.responses))
	for _, session := range b.sessions {
		responses.addSession(session.SessionInfo, b.responses, list)
	}
	responses.Seal()
}

// A factTable's rows each come from one record, and are in record order.
type factTable struct {
	table.Table
	record *table.Numbers[int32]
}

func (t *factTable) declareRecord() { t.record = t.Int32("record") }

// addFact completes a row whose other cells were just appended.
func (t *factTable) addFact(record int32) int32 {
	t.record.Add(record)
	return t.EndRow()
}

// A fact is one row of a factTable, with the record it came from.
type fact struct {
	Record
	row int32
}

func (t *factTable) fact(b *batch, row int32) fact {
	return fact{Record{b, t.record.At(row)}, row}
}
