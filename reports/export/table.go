// Package export writes tidy tables for spreadsheets and data tools. A table's
// columns are defined once and become Arrow record batches, which every format reads.
package export

import (
	"iter"
	"runtime"
	"slices"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"hushlint/ingest/table"
	"hushlint/reports"
)

// batchRows is fixed, so that a file's bytes do not depend on the machine.
const batchRows = 2048

// A Table is rows that are ready to be written in any format.
type Table struct {
	schema *arrow.Schema
	zone   *time.Location

	// batches yields a builder for each batch, so that they can run side by side.
	batches iter.Seq[func() arrow.Record]
}

func newBatch[Row any](in *reports.Input, columns []column[Row], rows int) *table.Table[Row] {
	batch := &table.Table[Row]{Capacity: rows}
	for _, c := range columns {
		c.declare(batch, in)
		batch.Describe(c.description)
	}
	return batch
}

func schemaOf[Row any](columns []column[Row]) *arrow.Schema {
	return newBatch(nil, columns, 0).Schema()
}

// newTable makes a row of each item, a batch at a time.
func newTable[Item, Row any](in *reports.Input, columns []column[Row], items iter.Seq[Item], rowOf func(Item) Row) *Table {
	return &Table{schemaOf(columns), in.Zone, func(yield func(func() arrow.Record) bool) {
		for chunk := range chunks(items) {
			build := func() arrow.Record {
				batch := newBatch(in, columns, len(chunk))
				for _, item := range chunk {
					batch.Add(rowOf(item))
				}
				return batch.Seal()
			}
			if !yield(build) {
				return
			}
		}
	}}
}

func chunks[Item any](items iter.Seq[Item]) iter.Seq[[]Item] {
	return func(yield func([]Item) bool) {
		var chunk []Item
		for item := range items {
			chunk = append(slices.Grow(chunk, batchRows-len(chunk)), item)
			if len(chunk) == batchRows {
				if !yield(chunk) {
					return
				}
				chunk = nil
			}
		}
		if len(chunk) > 0 {
			yield(chunk)
		}
	}
}

// inOrder builds and encodes the batches on all cores, and hands them to write in order.
func inOrder[T any](t *Table, encode func(arrow.Record) T, write func(T) error) error {
	var underWay []chan T
	drainTo := func(keep int) error {
		for ; len(underWay) > keep; underWay = underWay[1:] {
			if err := write(<-underWay[0]); err != nil {
				return err
			}
		}
		return nil
	}
	for build := range t.batches {
		done := make(chan T, 1)
		go func() { done <- encode(build()) }()
		underWay = append(underWay, done)
		if err := drainTo(min(runtime.GOMAXPROCS(0), maxUnderWay)); err != nil {
			return err
		}
	}
	return drainTo(0)
}

// maxUnderWay bounds the memory on a machine with many cores.
const maxUnderWay = 8
