package ingest

import "hushlint/ingest/prices"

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
	responses []response // they get a table of their own, which outlives the batch
}

type batchTable interface {
	declare()
	seal()
	reset()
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
	return b.records.rows >= maxRecords || len(b.messages.body.bytes)+len(b.deliveries.body.bytes) >= maxTextBytes
}

func (b *batch) seal(list *prices.List) {
	for _, t := range b.tables() {
		t.seal()
	}
	responses := newResponseTable(len(b.responses))
	for _, session := range b.sessions {
		responses.addSession(session.SessionInfo, b.responses, list)
	}
	responses.seal()
}

// reset keeps the batch's memory for the next: fresh pages cost more than filling them.
func (b *batch) reset() {
	for _, t := range b.tables() {
		t.reset()
	}
	b.threads, b.sessions, b.responses = nil, nil, b.responses[:0]
}

// A factTable's rows each come from one record, and are in record order.
type factTable struct {
	table
	record *column[int32]
}

func (t *factTable) declareRecord() { t.record = t.int32("record") }

// addFact completes a row whose other cells were just appended.
func (t *factTable) addFact(record int32) int32 {
	t.record.add(record)
	return t.addRow()
}

// A fact is one row of a factTable, with the record it came from.
type fact struct {
	Record
	row int32
}

func (t *factTable) fact(b *batch, row int32) fact {
	return fact{Record{b, t.record.at(row)}, row}
}
