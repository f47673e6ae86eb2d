package ingest

import (
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// A table is one Arrow record batch: appended to through its columns, then
// sealed and read through the same columns.
//
// Cells are appended straight to the buffers that become the arrays. Arrow's own
// builders cost several times as much, and cannot reuse their memory.
type table struct {
	capacity int // the rows to make room for
	names    []string
	columns  []anyColumn
	rows     int32
	sealed   arrow.Record
}

type anyColumn interface {
	seal() arrow.Array
	reset()
}

// addRow counts the row whose cells were just appended and returns its index.
func (t *table) addRow() int32 {
	t.rows++
	return t.rows - 1
}

// seal panics if a column is shorter than the table.
func (t *table) seal() {
	fields, arrays := make([]arrow.Field, len(t.columns)), make([]arrow.Array, len(t.columns))
	for i, c := range t.columns {
		arrays[i] = c.seal()
		defer arrays[i].Release() // the record keeps its own reference
		fields[i] = arrow.Field{Name: t.names[i], Type: arrays[i].DataType()}
	}
	t.sealed = array.NewRecord(arrow.NewSchema(fields, nil), arrays, int64(t.rows))
}

// reset releases the record, and empties the table for the next batch.
func (t *table) reset() {
	t.sealed.Release()
	t.rows = 0
	for _, c := range t.columns {
		c.reset()
	}
}

func declare[C anyColumn](t *table, name string, c C) C {
	t.names, t.columns = append(t.names, name), append(t.columns, c)
	return c
}

// arrayOver makes an array with no nulls out of buffers, without copying them.
func arrayOver(dataType arrow.DataType, length int, buffers ...[]byte) arrow.Array {
	wrapped := []*memory.Buffer{nil} // no validity bitmap
	for _, buffer := range buffers {
		wrapped = append(wrapped, memory.NewBufferBytes(buffer))
	}
	data := array.NewData(dataType, length, wrapped, nil, 0, 0)
	defer data.Release()
	return array.MakeFromData(data)
}

type number interface {
	uint8 | int32 | int64 | float64
}

// A column is a typed handle on one Arrow array of numbers.
type column[T number] struct {
	buffer []T
	values []T // the sealed array's
}

func numbers[T number](t *table, name string) *column[T] {
	return declare(t, name, &column[T]{buffer: make([]T, 0, t.capacity)})
}

func (c *column[T]) add(v T)        { c.buffer = append(c.buffer, v) }
func (c *column[T]) at(row int32) T { return c.values[row] }
func (c *column[T]) reset()         { c.buffer, c.values = c.buffer[:0], nil }

func (c *column[T]) seal() arrow.Array {
	sealed := arrayOver(arrow.GetDataType[T](), len(c.buffer), arrow.GetBytes(c.buffer))
	c.values = arrow.GetValues[T](sealed.Data(), 1)
	return sealed
}

func (t *table) enum(name string) *column[uint8]    { return numbers[uint8](t, name) }
func (t *table) int32(name string) *column[int32]   { return numbers[int32](t, name) }
func (t *table) int64(name string) *column[int64]   { return numbers[int64](t, name) }
func (t *table) float(name string) *column[float64] { return numbers[float64](t, name) }

// A flagColumn is a typed handle on one Arrow array of booleans.
type flagColumn struct {
	builder *array.BooleanBuilder
	values  *array.Boolean
}

func (t *table) flag(name string) *flagColumn {
	return declare(t, name, &flagColumn{builder: array.NewBooleanBuilder(memory.DefaultAllocator)})
}

func (c *flagColumn) add(v bool)        { c.builder.Append(v) }
func (c *flagColumn) at(row int32) bool { return c.values.Value(int(row)) }
func (c *flagColumn) reset()            { c.values = nil }

func (c *flagColumn) seal() arrow.Array {
	c.values = c.builder.NewBooleanArray()
	return c.values
}

// A textColumn is a typed handle on one Arrow array of strings. Its offsets
// have 64 bits, since 32-bit ones overflow silently at 2 GiB.
type textColumn struct {
	offsets []int64
	bytes   []byte
	values  *array.LargeString
}

func (t *table) text(name string) *textColumn {
	return declare(t, name, &textColumn{offsets: make([]int64, 1, t.capacity+1)})
}

func (c *textColumn) add(text string) {
	if len(text) > cap(c.bytes)-len(c.bytes) {
		c.bytes = slices.Grow(c.bytes, max(len(text), len(c.bytes))) // append would grow by only a quarter
	}
	c.bytes = append(c.bytes, text...)
	c.offsets = append(c.offsets, int64(len(c.bytes)))
}

func (c *textColumn) at(row int32) string { return c.values.Value(int(row)) }

// unsealed reads a cell back while the column is still being built.
func (c *textColumn) unsealed(row int32) string {
	return alias(c.bytes[c.offsets[row]:c.offsets[row+1]])
}

// reset wipes the text, so a string kept past its batch is wrong at once, in every test.
func (c *textColumn) reset() {
	clear(c.bytes)
	c.offsets, c.bytes, c.values = c.offsets[:1], c.bytes[:0], nil
}

func (c *textColumn) seal() arrow.Array {
	c.values = arrayOver(arrow.BinaryTypes.LargeString, len(c.offsets)-1, arrow.GetBytes(c.offsets), c.bytes).(*array.LargeString)
	return c.values
}
