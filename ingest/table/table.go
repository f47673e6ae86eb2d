// Package table builds Arrow records a row at a time, and reads them through typed columns.
// The facts of a scan and the tables of an export are both made with it.
//
// Cells are appended straight to the buffers that become the arrays, since Arrow's own
// builders cost several times as much. The garbage collector owns those buffers and nothing
// overwrites them, so no record needs releasing and every string stays valid.
package table

import (
	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// A Table is declared column by column, each with the cell that a Row has in it.
// Rows are added, and then it is sealed and read through those columns.
type Table[Row any] struct {
	Capacity int // the rows to make room for

	fields  []arrow.Field
	columns []column
	cells   []func(*Row) // each appends to its column
	row     Row          // being added; held here so that it does not escape
	rows    int32
}

type column interface {
	build() arrow.Array
	open(arrow.Array)
}

func (t *Table[Row]) declare(name string, kind arrow.DataType, c column, cell func(*Row)) {
	t.fields = append(t.fields, arrow.Field{Name: name, Type: kind, Nullable: true})
	t.columns, t.cells = append(t.columns, c), append(t.cells, cell)
}

// DescriptionKey holds a column's meaning in its field's metadata.
const DescriptionKey = "description"

// Describe gives the meaning of the column that was declared last.
func (t *Table[Row]) Describe(description string) {
	t.fields[len(t.fields)-1].Metadata = arrow.NewMetadata([]string{DescriptionKey}, []string{description})
}

// Schema describes the columns.
func (t *Table[Row]) Schema() *arrow.Schema { return arrow.NewSchema(t.fields, nil) }

// Rows is the number of rows.
func (t *Table[Row]) Rows() int32 { return t.rows }

// Add appends a row, and returns its index.
func (t *Table[Row]) Add(row Row) int32 {
	t.row = row
	for _, cell := range t.cells {
		cell(&t.row)
	}
	t.rows++
	return t.rows - 1
}

// Seal makes the record, from which the columns read hereafter.
func (t *Table[Row]) Seal() arrow.Record {
	arrays := make([]arrow.Array, len(t.columns))
	for i, c := range t.columns {
		arrays[i] = c.build()
	}
	record := array.NewRecord(t.Schema(), arrays, int64(t.rows))
	for i, c := range t.columns {
		c.open(record.Column(i))
	}
	return record
}

// arrayOver makes an array out of buffers, without copying them. The first is the validity bitmap, or nil.
func arrayOver(kind arrow.DataType, length, nulls int, buffers ...[]byte) arrow.Array {
	wrapped := make([]*memory.Buffer, len(buffers))
	for i, buffer := range buffers {
		if i > 0 || buffer != nil {
			wrapped[i] = memory.NewBufferBytes(buffer)
		}
	}
	return array.MakeFromData(array.NewData(kind, length, wrapped, nil, nulls, 0))
}
