package table

import (
	"iter"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/bitutil"
)

// A Run is some rows of a sealed table.
type Run[Row any] struct {
	Table    *Table[Row]
	From, To int32
}

// Texts yields the cells that the run has in columns of [Texts], column by column.
func (r Run[Row]) Texts() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, c := range r.Table.columns {
			texts, isText := c.(*Texts)
			for row := r.From; isText && row < r.To; row++ {
				if !yield(texts.At(row)) {
					return
				}
			}
		}
	}
}

// Join seals an empty table with the rows of tables that were declared alike, and have no nulls. It leaves no spare room.
func (t *Table[Row]) Join(runs []Run[Row]) arrow.Record {
	for _, run := range runs {
		t.rows += run.To - run.From
	}
	pieces := make([]piece, len(runs))
	for i, c := range t.columns {
		for j, run := range runs {
			pieces[j] = piece{run.Table.columns[i], run.From, run.To}
		}
		c.(joiner).join(pieces, int(t.rows))
	}
	return t.Seal()
}

// Open makes an empty table read from a record that one which was declared alike has sealed.
func (t *Table[Row]) Open(record arrow.Record) {
	t.rows = int32(record.NumRows())
	for i, c := range t.columns {
		c.open(record.Column(i))
	}
}

// A piece is the cells that a run has in one column.
type piece struct {
	column   column
	from, to int32
}

// A joiner is a column that can be filled from pieces of its own type, with so many rows in all.
type joiner interface {
	join(pieces []piece, rows int)
}

func (c *Numbers[T]) join(pieces []piece, rows int) {
	c.values = make([]T, 0, rows)
	for _, p := range pieces {
		c.values = append(c.values, p.column.(*Numbers[T]).values[p.from:p.to]...)
	}
}

func (c *Flags) join(pieces []piece, rows int) {
	c.bits = make([]byte, bitutil.BytesForBits(int64(rows)))
	for _, p := range pieces {
		for row := p.from; row < p.to; row++ {
			bitutil.SetBitTo(c.bits, c.length, p.column.(*Flags).At(row))
			c.length++
		}
	}
}

func (c *Strings[O]) join(pieces []piece, rows int) {
	var size O
	for _, p := range pieces {
		offsets := p.column.(*Strings[O]).offsets
		size += offsets[p.to] - offsets[p.from]
	}
	c.offsets, c.bytes = make([]O, 1, rows+1), make([]byte, 0, size)
	for _, p := range pieces {
		from := p.column.(*Strings[O])
		shift := O(len(c.bytes)) - from.offsets[p.from]
		for _, end := range from.offsets[p.from+1 : p.to+1] {
			c.offsets = append(c.offsets, end+shift)
		}
		c.bytes = append(c.bytes, from.bytes[from.offsets[p.from]:from.offsets[p.to]]...)
	}
}
