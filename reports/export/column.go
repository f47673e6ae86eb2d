package export

import (
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/ingest/table"
	"hushlint/reports"
)

// A column says what one field of an export means, and which cell a row has in it.
type column[Row any] struct {
	description string
	declare     func(*table.Table[Row], *reports.Input)
}

// name is a column of identifiers, which stay under --no-evidence.
func name[Row any](title, description string, value func(*Row) string) column[Row] {
	return stringColumn(title, description, value, redact.Policy.Name)
}

// excerptRunes keeps a whole prompt or script out of an export.
const excerptRunes = 200

// excerpt is a column of transcript text.
func excerpt[Row any](title, description string, value func(*Row) string) column[Row] {
	return stringColumn(title, description, value, func(p redact.Policy, s string) redact.Text { return p.Quote(s, excerptRunes) })
}

// text is a column of our own words, or of text that has been masked already.
func text[Row any](title, description string, value func(*Row) redact.Text) column[Row] {
	return stringColumn(title, description, value, func(_ redact.Policy, s redact.Text) redact.Text { return s })
}

func stringColumn[Row any, S ~string](title, description string, value func(*Row) S, clean func(redact.Policy, S) redact.Text) column[Row] {
	return column[Row]{description, func(t *table.Table[Row], in *reports.Input) {
		var raw S // most cells repeat the one above
		var cleaned redact.Text
		t.ShortText(title, func(r *Row) string {
			if s := value(r); s != raw {
				raw, cleaned = s, clean(in.Policy, s)
			}
			return string(cleaned)
		})
	}}
}

func boolean[Row any](title, description string, value func(*Row) bool) column[Row] {
	return column[Row]{description, func(t *table.Table[Row], _ *reports.Input) { t.Flag(title, value) }}
}

// nullable is a column of numbers, null where value reports false.
func nullable[Row any, N table.Number](title, description string, kind arrow.DataType, value func(*Row) (N, bool)) column[Row] {
	return column[Row]{description, func(t *table.Table[Row], _ *reports.Input) { table.Nullable(t, title, kind, value) }}
}

func integer[Row any, N int | int64](title, description string, value func(*Row) N) column[Row] {
	return nullable(title, description, arrow.PrimitiveTypes.Int64, func(r *Row) (int64, bool) { return int64(value(r)), true })
}

func decimal[Row any, N ~float64](title, description string, value func(*Row) N) column[Row] {
	return optionalDecimal(title, description, func(r *Row) (float64, bool) { return float64(value(r)), true })
}

func optionalDecimal[Row any](title, description string, value func(*Row) (float64, bool)) column[Row] {
	return nullable(title, description, arrow.PrimitiveTypes.Float64, func(r *Row) (float64, bool) {
		x, known := value(r)
		return spend.Round(x), known
	})
}

// moment is a column of times, null where the time is unknown.
func moment[Row any](title, description string, value func(*Row) time.Time) column[Row] {
	return nullable(title, description, &arrow.TimestampType{Unit: arrow.Millisecond, TimeZone: "UTC"}, func(r *Row) (int64, bool) {
		t := value(r)
		return t.UnixMilli(), !t.IsZero()
	})
}

// date is a column of days in the report's zone. Every spreadsheet reads one, and can pivot on it.
func date[Row any](description string, value func(*Row) time.Time) column[Row] {
	return column[Row]{description, func(t *table.Table[Row], in *reports.Input) {
		table.Nullable(t, "date", arrow.FixedWidthTypes.Date32, func(r *Row) (arrow.Date32, bool) {
			at := value(r)
			year, month, day := at.In(in.Zone).Date()
			return arrow.Date32FromTime(time.Date(year, month, day, 0, 0, 0, 0, time.UTC)), !at.IsZero()
		})
	}}
}

// eventTime is the columns that say when an event happened.
func eventTime[Row any](description string, value func(*Row) time.Time) []column[Row] {
	return []column[Row]{date("The day of `time` in the `--tz` zone.", value), moment("time", description, value)}
}
