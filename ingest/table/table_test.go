package table

import (
	"fmt"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"
)

func TestRowsReadBackFromTheRecordAndItsColumns(t *testing.T) {
	type level uint8
	var rows Table[int]
	text := rows.Text("text", func(n *int) string { return "abcdefghij"[:*n%3] })
	odd := rows.Flag("odd", func(n *int) bool { return *n%2 == 1 })
	levels := Of(&rows, "level", func(n *int) level { return level(*n) })
	Nullable(&rows, "half", arrow.PrimitiveTypes.Int64, func(n *int) (int64, bool) { return int64(*n / 2), *n%2 == 0 })
	for n := range 10 { // more than a byte of flags
		rows.Add(n)
	}
	levels.Set(0, 42)
	record := rows.Seal()
	for i, want := range []string{
		`["" "a" "ab" "" "a" "ab" "" "a" "ab" ""]`,
		"[false true false true false true false true false true]",
		"[42 1 2 3 4 5 6 7 8 9]",
		"[0 (null) 1 (null) 2 (null) 3 (null) 4 (null)]",
	} {
		if got := record.Column(i).String(); got != want {
			t.Errorf("%s: got %s, want %s", record.ColumnName(i), got, want)
		}
	}
	if got := fmt.Sprintln(text.At(8), odd.At(8), odd.At(9), levels.At(9)); got != "ab false true 9\n" {
		t.Errorf("the columns read %s", got)
	}
}
