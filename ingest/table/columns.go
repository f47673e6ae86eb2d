package table

import (
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/bitutil"
)

// Number is a value of fixed size.
type Number interface {
	~uint8 | ~int32 | ~int64 | ~uint64 | ~float64
}

// Numbers is a column of numbers, enumerations or times.
type Numbers[T Number] struct {
	kind   arrow.DataType
	values []T
	nulls  []int
}

// NewNumbers declares a column of that Arrow type, which must be as wide as T.
func NewNumbers[T Number](t *Table, name string, kind arrow.DataType) *Numbers[T] {
	return declare(t, name, kind, &Numbers[T]{kind: kind, values: make([]T, 0, t.Capacity)})
}

// Enum declares a column of an enumeration.
func Enum[T ~uint8](t *Table, name string) *Numbers[T] {
	return NewNumbers[T](t, name, arrow.PrimitiveTypes.Uint8)
}

// Int32 declares a column.
func (t *Table) Int32(name string) *Numbers[int32] {
	return NewNumbers[int32](t, name, arrow.PrimitiveTypes.Int32)
}

// Int64 declares a column.
func (t *Table) Int64(name string) *Numbers[int64] {
	return NewNumbers[int64](t, name, arrow.PrimitiveTypes.Int64)
}

// Float declares a column.
func (t *Table) Float(name string) *Numbers[float64] {
	return NewNumbers[float64](t, name, arrow.PrimitiveTypes.Float64)
}

// Add appends a cell.
func (c *Numbers[T]) Add(v T) { c.values = append(c.values, v) }

// AddNull appends a cell with no value.
func (c *Numbers[T]) AddNull() {
	c.nulls, c.values = append(c.nulls, len(c.values)), append(c.values, 0)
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
func (t *Table) Flag(name string) *Flags {
	return declare(t, name, arrow.FixedWidthTypes.Boolean, &Flags{})
}

// Add appends a cell.
func (c *Flags) Add(v bool) {
	if c.length%8 == 0 {
		c.bits = append(c.bits, 0)
	}
	bitutil.SetBitTo(c.bits, c.length, v)
	c.length++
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
func (t *Table) Text(name string) *Texts {
	return newStrings[int64](t, name, arrow.BinaryTypes.LargeString)
}

// ShortText declares a column of the type that more tools read. It overflows silently at 2 GiB.
func (t *Table) ShortText(name string) *Strings[int32] {
	return newStrings[int32](t, name, arrow.BinaryTypes.String)
}

func newStrings[O int32 | int64](t *Table, name string, kind arrow.DataType) *Strings[O] {
	return declare(t, name, kind, &Strings[O]{kind: kind, offsets: make([]O, 1, t.Capacity+1)})
}

// Add appends a cell.
func (c *Strings[O]) Add(text string) {
	if len(text) > cap(c.bytes)-len(c.bytes) {
		c.bytes = slices.Grow(c.bytes, max(len(text), len(c.bytes))) // append would grow by only a quarter
	}
	c.bytes = append(c.bytes, text...)
	c.offsets = append(c.offsets, O(len(c.bytes)))
}

// At reads a cell of a sealed table. Like any substring, it keeps the whole column alive.
func (c *Strings[O]) At(row int32) string { return c.values.Value(int(row)) }

// Size is the bytes of text appended.
func (c *Strings[O]) Size() int { return len(c.bytes) }

func (c *Strings[O]) build() arrow.Array {
	return arrayOver(c.kind, len(c.offsets)-1, 0, nil, arrow.GetBytes(c.offsets), c.bytes)
}

func (c *Strings[O]) open(a arrow.Array) { c.values = a.(array.StringLike) }
