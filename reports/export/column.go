package export

import (
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/reports"
)

// The garbage collector owns what this allocator makes, so nothing need be released.
var allocator = memory.NewGoAllocator()

// name is a column of identifiers, which stay under --no-evidence.
func name[Row any](title, description string, value func(*Row) string) column[Row] {
	return stringColumn(title, description, value, redact.Policy.Name)
}

// excerptRunes keeps a whole prompt or script out of an export.
const excerptRunes = 200

// excerpt is a column of transcript text.
func excerpt[Row any](title, description string, value func(*Row) string) column[Row] {
	return stringColumn(title, description, value, func(p redact.Policy, s string) string { return p.Quote(s, excerptRunes) })
}

// text is a column of our own words, or of text that has been masked already.
func text[Row any](title, description string, value func(*Row) string) column[Row] {
	return stringColumn(title, description, value, func(_ redact.Policy, s string) string { return s })
}

func stringColumn[Row any](title, description string, value func(*Row) string, clean func(redact.Policy, string) string) column[Row] {
	return column[Row]{newField(title, description, arrow.BinaryTypes.String), func(rows []Row, in *reports.Input) arrow.Array {
		cells, size := make([]string, len(rows)), 0
		var raw, cleaned string // most cells repeat the one above
		for i := range rows {
			if s := value(&rows[i]); s != raw {
				raw, cleaned = s, clean(in.Policy, s)
			}
			cells[i], size = cleaned, size+len(cleaned)
		}
		b := array.NewStringBuilder(allocator)
		b.ReserveData(size)
		b.AppendValues(cells, nil)
		return b.NewArray()
	}}
}

func integer[Row any, N int | int64](title, description string, value func(*Row) N) column[Row] {
	return nullable(title, description, array.NewInt64Builder, func(r *Row) (int64, bool) { return int64(value(r)), true })
}

func decimal[Row any, N ~float64](title, description string, value func(*Row) N) column[Row] {
	return optionalDecimal(title, description, func(r *Row) (float64, bool) { return float64(value(r)), true })
}

func optionalDecimal[Row any](title, description string, value func(*Row) (float64, bool)) column[Row] {
	return nullable(title, description, array.NewFloat64Builder, func(r *Row) (float64, bool) {
		x, known := value(r)
		return spend.Round(x), known
	})
}

func boolean[Row any](title, description string, value func(*Row) bool) column[Row] {
	return nullable(title, description, array.NewBooleanBuilder, func(r *Row) (bool, bool) { return value(r), true })
}

// moment is a column of times, null where the time is unknown.
func moment[Row any](title, description string, value func(*Row) time.Time) column[Row] {
	newBuilder := func(from memory.Allocator) *array.TimestampBuilder {
		return array.NewTimestampBuilder(from, &arrow.TimestampType{Unit: arrow.Millisecond, TimeZone: "UTC"})
	}
	return nullable(title, description, newBuilder, func(r *Row) (arrow.Timestamp, bool) {
		t := value(r)
		return arrow.Timestamp(t.UnixMilli()), !t.IsZero()
	})
}

// date is a column of days in the report's zone. Every spreadsheet reads one, and can pivot on it.
func date[Row any](description string, value func(*Row) time.Time) column[Row] {
	inZone := func(zone *time.Location) column[Row] {
		return nullable("date", description, array.NewDate32Builder, func(r *Row) (arrow.Date32, bool) {
			t := value(r)
			year, month, day := t.In(zone).Date()
			return arrow.Date32FromTime(time.Date(year, month, day, 0, 0, 0, 0, time.UTC)), !t.IsZero()
		})
	}
	return column[Row]{inZone(time.UTC).field, func(rows []Row, in *reports.Input) arrow.Array { return inZone(in.Zone).build(rows, in) }}
}

// eventTime is the columns that say when an event happened.
func eventTime[Row any](description string, value func(*Row) time.Time) []column[Row] {
	return []column[Row]{date("The day of `time` in the `--tz` zone.", value), moment("time", description, value)}
}

type builderOf[T any] interface {
	array.Builder
	UnsafeAppend(T)
}

// nullable is a column of fixed-size values, null where value reports false.
func nullable[Row, T any, B builderOf[T]](title, description string, newBuilder func(memory.Allocator) B, value func(*Row) (T, bool)) column[Row] {
	return column[Row]{newField(title, description, newBuilder(allocator).Type()), func(rows []Row, _ *reports.Input) arrow.Array {
		b := newBuilder(allocator)
		b.Reserve(len(rows))
		for i := range rows {
			if v, ok := value(&rows[i]); ok {
				b.UnsafeAppend(v)
			} else {
				b.AppendNull()
			}
		}
		return b.NewArray()
	}}
}
