package table

import (
	"iter"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/bitutil"
)

// A Run is some rows of a sealed table.
type Run[Row any] struct {
	Table    *Table[Row]
	From, To int32
}

// Texts yields the run's texts column by column, without those that repeat the row before.
func (r Run[Row]) Texts() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, c := range r.Table.columns {
			texts, ok := c.(interface{ At(int32) string })
			for row, last := r.From, ""; ok && row < r.To; row++ {
				text := texts.At(row)
				if text != last && !yield(text) {
					return
				}
				last = text
			}
		}
	}
}

// Join seals an empty table with the rows of tables that were declared alike, and have no nulls.
func (t *Table[Row]) Join(runs []Run[Row]) arrow.Record {
	for _, run := range runs {
		t.rows += run.To - run.From
	}
	for i, c := range t.columns {
		for _, run := range runs {
			c.(extensible).extend(run.Table.columns[i], run.From, run.To, int(t.rows))
		}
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

// An extensible column takes cells from another of its type, on its way to so many rows.
type extensible interface {
	extend(other column, from, to int32, rows int)
}

func (c *Numbers[T]) extend(other column, from, to int32, rows int) {
	c.values = append(slices.Grow(c.values, rows-len(c.values)), other.(*Numbers[T]).values[from:to]...)
}

func (c *Flags) extend(other column, from, to int32, rows int) {
	if c.bits == nil {
		c.bits = make([]byte, bitutil.BytesForBits(int64(rows)))
	}
	for row := from; row < to; row++ {
		bitutil.SetBitTo(c.bits, c.length, other.(*Flags).At(row))
		c.length++
	}
}

func (c *Strings[O]) extend(other column, from, to int32, rows int) {
	c.offsets = slices.Grow(c.offsets, rows+1-len(c.offsets))
	for row := from; row < to; row++ {
		text := other.(*Strings[O]).At(row)
		if len(text) > cap(c.bytes)-len(c.bytes) { // the cells of a column are much alike
			c.bytes = slices.Grow(c.bytes, max(len(text), min(len(text), usualTextBytes)*(rows+1-len(c.offsets))))
		}
		c.bytes = append(c.bytes, text...)
		c.offsets = append(c.offsets, O(len(c.bytes)))
	}
}

const usualTextBytes = 64
