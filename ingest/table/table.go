// Package table builds Arrow records a cell at a time, and reads them through typed columns.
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

// A Table is appended to through its columns, then sealed and read through the same columns.
type Table struct {
	Capacity int // the rows to make room for

	fields  []arrow.Field
	columns []column
	rows    int32
}

type column interface {
	build() arrow.Array
	open(arrow.Array)
}

func declare[C column](t *Table, name string, kind arrow.DataType, c C) C {
	t.fields, t.columns = append(t.fields, arrow.Field{Name: name, Type: kind, Nullable: true}), append(t.columns, c)
	return c
}

// DescriptionKey holds a column's meaning in its field's metadata.
const DescriptionKey = "description"

// Describe gives the meaning of the column that was declared last.
func (t *Table) Describe(description string) {
	t.fields[len(t.fields)-1].Metadata = arrow.NewMetadata([]string{DescriptionKey}, []string{description})
}

// Schema describes the columns.
func (t *Table) Schema() *arrow.Schema { return arrow.NewSchema(t.fields, nil) }

// Rows is the number of rows.
func (t *Table) Rows() int32 { return t.rows }

// EndRow counts the row whose cells were just appended, and returns its index.
func (t *Table) EndRow() int32 {
	t.rows++
	return t.rows - 1
}

// Seal makes the record, from which the columns read hereafter. It panics if a column is short of a cell.
func (t *Table) Seal() arrow.Record {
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
