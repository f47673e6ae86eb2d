package export

import (
	"bytes"
	"io"
	"strconv"
	"sync"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
)

// A lineFormat spells a table as text, one row a line.
type lineFormat struct {
	leads      []string // before each cell
	end, null  string
	appendText func([]byte, string) []byte

	dateLayout, timeLayout string
	zone                   *time.Location
}

func (t *Table) writeLines(w io.Writer, format *lineFormat) error {
	buffers := sync.Pool{New: func() any { return new(bytes.Buffer) }}
	return inOrder(t, func(batch arrow.Record) *bytes.Buffer {
		lines := buffers.Get().(*bytes.Buffer)
		format.encode(lines, batch)
		return lines
	}, func(lines *bytes.Buffer) error {
		defer buffers.Put(lines)
		_, err := lines.WriteTo(w)
		return err
	})
}

func (f *lineFormat) encode(lines *bytes.Buffer, batch arrow.Record) {
	cells := make([]cellAppender, batch.NumCols())
	for i, values := range batch.Columns() {
		cells[i] = f.appenderFor(values)
	}
	var line []byte
	for row := range int(batch.NumRows()) {
		line = line[:0]
		for i, appendCell := range cells {
			line = appendCell(append(line, f.leads[i]...), row)
		}
		line = append(line, f.end...)
		lines.Write(line)
	}
}

type cellAppender func(b []byte, row int) []byte

func (f *lineFormat) appenderFor(values arrow.Array) cellAppender {
	var appendValue cellAppender
	switch values := values.(type) {
	case *array.String:
		var cell string // most cells repeat the one above
		spelled := f.appendText(nil, cell)
		appendValue = func(b []byte, row int) []byte {
			if next := values.Value(row); next != cell {
				cell, spelled = next, f.appendText(spelled[:0], next)
			}
			return append(b, spelled...)
		}
	case *array.Int64:
		appendValue = func(b []byte, row int) []byte { return strconv.AppendInt(b, values.Value(row), 10) }
	case *array.Float64:
		appendValue = func(b []byte, row int) []byte { return strconv.AppendFloat(b, values.Value(row), 'f', -1, 64) }
	case *array.Boolean:
		appendValue = func(b []byte, row int) []byte { return strconv.AppendBool(b, values.Value(row)) }
	case *array.Date32:
		appendValue = func(b []byte, row int) []byte { return values.Value(row).ToTime().AppendFormat(b, f.dateLayout) }
	case *array.Timestamp:
		appendValue = func(b []byte, row int) []byte {
			return time.UnixMilli(int64(values.Value(row))).In(f.zone).AppendFormat(b, f.timeLayout)
		}
	}
	if values.NullN() == 0 {
		return appendValue
	}
	return func(b []byte, row int) []byte {
		if values.IsNull(row) {
			return append(b, f.null...)
		}
		return appendValue(b, row)
	}
}
