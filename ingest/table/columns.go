package table

import (
	"reflect"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/bitutil"
)

// Number is a value of fixed size.
type Number interface {
	~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int32 | ~int64 | ~float64
}

// Numbers is a column of numbers, enumerations or times.
type Numbers[T Number] struct {
	kind   arrow.DataType
	values []T
	nulls  []int
}

// Nullable declares a column of an Arrow type as wide as T. A cell is null where it reports false.
func Nullable[Row any, T Number](t *Table[Row], name string, kind arrow.DataType, cell func(*Row) (T, bool)) *Numbers[T] {
	c := &Numbers[T]{kind: kind, values: make([]T, 0, t.Capacity)}
	t.declare(name, kind, c, func(row *Row) {
		value, known := cell(row)
		if !known {
			value, c.nulls = 0, append(c.nulls, len(c.values))
		}
		c.values = append(c.values, value)
	})
	return c
}

// Of declares a column of numbers or of an enumeration.
func Of[Row any, T Number](t *Table[Row], name string, cell func(*Row) T) *Numbers[T] {
	c := &Numbers[T]{kind: kinds[reflect.TypeFor[T]().Kind()], values: make([]T, 0, t.Capacity)}
	t.declare(name, c.kind, c, func(row *Row) { c.values = append(c.values, cell(row)) })
	return c
}

var kinds = [...]arrow.DataType{
	reflect.Uint8: arrow.PrimitiveTypes.Uint8, reflect.Uint16: arrow.PrimitiveTypes.Uint16, reflect.Uint32: arrow.PrimitiveTypes.Uint32,
	reflect.Uint64: arrow.PrimitiveTypes.Uint64, reflect.Int32: arrow.PrimitiveTypes.Int32, reflect.Int64: arrow.PrimitiveTypes.Int64,
	reflect.Float64: arrow.PrimitiveTypes.Float64,
}

// Set replaces a cell before the table is sealed.
func (c *Numbers[T]) Set(row int32, v T) { c.values[row] = v }

// At reads a cell.
func (c *Numbers[T]) At(row int32) T { return c.values[row] }

// Values is all the cells. It must not be changed.
func (c *Numbers[T]) Values() []T { return c.values }

func (c *Numbers[T]) build() arrow.Array {
	var valid []byte
	if len(c.nulls) > 0 {
		valid = make([]byte, bitutil.NextPowerOf2(max(len(c.values), 31))/8) // as long as Arrow's builders make it
		bitutil.SetBitsTo(valid, 0, int64(len(c.values)), true)
		for _, row := range c.nulls {
			bitutil.ClearBit(valid, row)
		}
	}
	return arrayOver(c.kind, len(c.values), len(c.nulls), valid, arrow.GetBytes(c.values))
}

func (c *Numbers[T]) open(a arrow.Array) { c.values = arrow.GetValues[T](a.Data(), 1) }

// Flags is a column of booleans.
type Flags struct {
	bits   []byte
	length int
	values *array.Boolean
}

// Flag declares a column.
func (t *Table[Row]) Flag(name string, cell func(*Row) bool) *Flags {
	c := &Flags{}
	t.declare(name, arrow.FixedWidthTypes.Boolean, c, func(row *Row) {
		if c.length%8 == 0 {
			c.bits = append(c.bits, 0)
		}
		bitutil.SetBitTo(c.bits, c.length, cell(row))
		c.length++
	})
	return c
}

// At reads a cell of a sealed table.
func (c *Flags) At(row int32) bool { return c.values.Value(int(row)) }

func (c *Flags) build() arrow.Array {
	return arrayOver(arrow.FixedWidthTypes.Boolean, c.length, 0, nil, c.bits)
}
func (c *Flags) open(a arrow.Array) { c.values = a.(*array.Boolean) }

// Strings is a column of text, with offsets of type O.
type Strings[O int32 | int64] struct {
	kind    arrow.DataType
	offsets []O
	bytes   []byte
	values  array.StringLike
}

// Texts is a column of text of any size.
type Texts = Strings[int64]

// Text declares a column.
func (t *Table[Row]) Text(name string, cell func(*Row) string) *Texts {
	return newStrings[int64](t, name, arrow.BinaryTypes.LargeString, cell)
}

// ShortText declares a column of the type that more tools read. It overflows silently at 2 GiB.
func (t *Table[Row]) ShortText(name string, cell func(*Row) string) *Strings[int32] {
	return newStrings[int32](t, name, arrow.BinaryTypes.String, cell)
}

func newStrings[O int32 | int64, Row any](t *Table[Row], name string, kind arrow.DataType, cell func(*Row) string) *Strings[O] {
	c := &Strings[O]{kind: kind, offsets: make([]O, 1, t.Capacity+1)}
	t.declare(name, kind, c, func(row *Row) {
		text := cell(row)
		if len(text) > cap(c.bytes)-len(c.bytes) {
			// Short texts, such as ids, are all about as long as each other. For the rest, append would grow by only a quarter.
			const short = 40
			rowsToCome := t.Capacity - int(t.rows)
			c.bytes = slices.Grow(c.bytes, max(len(text), len(c.bytes), rowsToCome*min(len(text), short)))
		}
		c.bytes = append(c.bytes, text...)
		c.offsets = append(c.offsets, O(len(c.bytes)))
	})
	return c
}

// At reads a cell of a sealed table. Like any substring, it keeps the whole column alive.
func (c *Strings[O]) At(row int32) string { return c.values.Value(int(row)) }

// Size is the bytes of text appended.
func (c *Strings[O]) Size() int { return len(c.bytes) }

func (c *Strings[O]) build() arrow.Array {
	return arrayOver(c.kind, len(c.offsets)-1, 0, nil, arrow.GetBytes(c.offsets), c.bytes)
}

func (c *Strings[O]) open(a arrow.Array) {
	c.values = a.(array.StringLike)
	c.offsets, c.bytes = arrow.GetOffsets[O](a.Data(), 1), a.(array.BinaryLike).ValueBytes()
}
