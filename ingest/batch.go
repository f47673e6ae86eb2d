package ingest

import "github.com/apache/arrow/go/v17/arrow/memory"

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
	responses *responseTable // outlives the batch
}

type batchTable interface {
	allocateFrom(memory.Allocator)
	declare()
	seal()
	release()
}

func (b *batch) tables() []batchTable {
	return []batchTable{
		&b.records, &b.messages, &b.calls, &b.results, &b.changes, &b.reads,
		&b.cuts, &b.hooks, &b.deliveries, &b.checkpoints, &b.tasks, &b.jobs,
	}
}

func newBatch(from memory.Allocator) *batch {
	b := &batch{responses: newResponseTable(from)}
	for _, t := range b.tables() {
		t.allocateFrom(from)
		t.declare()
	}
	return b
}

func (b *batch) seal() {
	for _, t := range b.tables() {
		t.seal()
	}
	b.responses.seal()
}

func (b *batch) release() {
	for _, t := range b.tables() {
		t.release()
	}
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
