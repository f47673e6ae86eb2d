package ingest

import (
	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// A table is one Arrow record batch: appended to through its columns, then
// sealed and read through the same columns.
type table struct {
	memory  memory.Allocator
	fields  []arrow.Field
	columns []sealer
	rows    int32
	sealed  arrow.Record
	lasting bool // it outlives its batch
}

type sealer interface {
	seal(lasting bool) arrow.Array
}

// addRow counts the row whose cells were just appended and returns its index.
func (t *table) addRow() int32 {
	t.rows++
	return t.rows - 1
}

func (t *table) seal() {
	arrays := make([]arrow.Array, len(t.columns))
	for i, c := range t.columns {
		arrays[i] = c.seal(t.lasting)
		defer arrays[i].Release() // the record keeps its own reference
	}
	t.sealed = array.NewRecord(arrow.NewSchema(t.fields, nil), arrays, int64(t.rows))
}

func (t *table) allocateFrom(from memory.Allocator) { t.memory = from }

func (t *table) release() { t.sealed.Release() }

type builderOf[T any] interface {
	array.Builder
	Append(T)
}

type arrayOf[T any] interface {
	arrow.Array
	Value(int) T
}

// A column is a typed handle on one Arrow array.
type column[T any] struct {
	builder builderOf[T]
	values  arrayOf[T]
}

func newColumn[T any](t *table, name string, builder builderOf[T]) *column[T] {
	c := &column[T]{builder: builder}
	t.fields = append(t.fields, arrow.Field{Name: name, Type: builder.Type()})
	t.columns = append(t.columns, c)
	return c
}

func (c *column[T]) add(v T)        { c.builder.Append(v) }
func (c *column[T]) at(row int32) T { return c.values.Value(int(row)) }

func (c *column[T]) seal(lasting bool) arrow.Array {
	values := c.builder.NewArray()
	if lasting {
		// A builder's buffers are up to twice too large: keep a copy that fits, and let them be reused.
		defer values.Release()
		values, _ = array.Concatenate([]arrow.Array{values}, memory.DefaultAllocator) // one array cannot mismatch or overflow
	}
	c.values = values.(arrayOf[T])
	c.builder.Release()
	c.builder = nil
	return c.values
}

// text has 64-bit offsets, since 32-bit ones overflow silently at 2 GiB.
func (t *table) text(name string) *column[string] {
	return newColumn(t, name, array.NewLargeStringBuilder(t.memory))
}

func (t *table) flag(name string) *column[bool] {
	return newColumn(t, name, array.NewBooleanBuilder(t.memory))
}

func (t *table) enum(name string) *column[uint8] {
	return newColumn(t, name, array.NewUint8Builder(t.memory))
}

func (t *table) int32(name string) *column[int32] {
	return newColumn(t, name, array.NewInt32Builder(t.memory))
}

func (t *table) int64(name string) *column[int64] {
	return newColumn(t, name, array.NewInt64Builder(t.memory))
}

func (t *table) float(name string) *column[float64] {
	return newColumn(t, name, array.NewFloat64Builder(t.memory))
}

// unsealedText reads back a cell of a text column that is still being built.
func unsealedText(c *column[string], row int32) string {
	return c.builder.(*array.LargeStringBuilder).Value(int(row))
}
