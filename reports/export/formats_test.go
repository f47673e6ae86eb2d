package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"

	"hushlint/reports"
)

type sample struct {
	at   time.Time
	name string
	n    int
	usd  float64
}

func sampleTable(rows ...sample) *Table {
	columns := append(eventTime("", func(s *sample) time.Time { return s.at }),
		name("name", "", func(s *sample) string { return s.name }),
		integer("n", "", func(s *sample) int { return s.n }),
		decimal("usd", "", func(s *sample) float64 { return s.usd }),
		boolean("odd", "", func(s *sample) bool { return s.n%2 != 0 }),
	)
	return newTable(&reports.Input{Zone: time.FixedZone("Tokyo", 9*60*60)}, columns, slices.Values(rows), func(s sample) sample { return s })
}

func csvOf(t *Table) func(io.Writer) error {
	return func(w io.Writer) error { return t.WriteCSV(w, false) }
}

func written(tb testing.TB, write func(io.Writer) error) string {
	tb.Helper()
	var out strings.Builder // which, like a pipe, cannot seek
	if err := write(&out); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

func TestTextFormats(t *testing.T) {
	table := sampleTable(sample{time.Date(2026, 12, 1, 16, 30, 5, 25e7, time.UTC), "=請求\x1b[31m書\n\xff\"", -1234567, 1e-7 + 2e-7}, sample{})
	want := `date,time,name,n,usd,odd
2026-12-02,2026-12-02 01:30:05,"'=請求書 �""",-1234567,0.0000003,true
,,,0,0,false
`
	if got := written(t, csvOf(table)); got != want {
		t.Errorf("CSV:\n%s\nwant:\n%s", got, want)
	}
	want = `{"date":"2026-12-02","time":"2026-12-01T16:30:05.250Z","name":"=請求書 �\"","n":-1234567,"usd":0.0000003,"odd":true}
{"date":null,"time":null,"name":"","n":0,"usd":0,"odd":false}
`
	if got := written(t, table.WriteJSONL); got != want {
		t.Errorf("JSONL:\n%s\nwant:\n%s", got, want)
	}
}

func TestNoCellIsAFormula(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-rf": "'-rf", "@SUM(1)": "'@SUM(1)",
		"  =1": "'  =1", "\u3000=1": "'\u3000=1", "\u00a0\u200d=1": "'\u00a0\u200d=1",
		"＝1": "'＝1", "＋1": "'＋1", "－1": "'－1", "＠a": "'＠a",
		`"=1"`: `"'""=1"""`, "a;=1": `"a;'=1"`, "a; @b": `"a;' @b"`,

		"a=1": "a=1", "a,=1": `"a,=1"`, // the sign begins no cell
		"ー長音":  "ー長音", // a letter that looks like a dash
		"a; b": `"a; b"`, "": "", " ": " ",
	} {
		if got := string(appendCSVText(nil, cell)); got != want {
			t.Errorf("%q is written %q, want %q", cell, got, want)
		}
	}
}

func TestJSONTextReadsBack(t *testing.T) {
	for _, cell := range []string{"", `"`, `C:\a\"b\\`, "a\nb\x00\x1f\"", "日本語"} {
		var got string
		if err := json.Unmarshal(appendJSONText(nil, cell), &got); err != nil || got != cell {
			t.Errorf("%q reads back as %q, %v", cell, got, err)
		}
	}
}

func numbered(n int) *Table {
	rows := make([]sample, n)
	for i := range rows {
		rows[i].n = i
	}
	return sampleTable(rows...)
}

func TestArrowFileHoldsEveryRowInOrder(t *testing.T) {
	for _, n := range []int{0, 1, batchRows, (maxUnderWay+2)*batchRows + 1} {
		file, err := ipc.NewFileReader(bytes.NewReader([]byte(written(t, numbered(n).WriteArrow))))
		if err != nil {
			t.Fatal(err)
		}
		var got []int64
		for i := range file.NumRecords() {
			batch, err := file.Record(i)
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, batch.Column(file.Schema().FieldIndices("n")[0]).(*array.Int64).Int64Values()...)
		}
		if !slices.IsSorted(got) || len(got) != n || len(slices.Compact(got)) != n {
			t.Errorf("%d rows read back as %d, or out of order", n, len(got))
		}
	}
}

var errFull = errors.New("disk full")

type fullDisk struct{ room int }

func (d *fullDisk) Write(p []byte) (int, error) {
	if d.room -= len(p); d.room < 0 {
		return 0, errFull
	}
	return len(p), nil
}

func TestAFailedWriteIsReported(t *testing.T) {
	table := numbered(3 * batchRows)
	for format, write := range map[string]func(io.Writer) error{"csv": csvOf(table), "jsonl": table.WriteJSONL, "arrow": table.WriteArrow} {
		size := len(written(t, write))
		for _, room := range []int{0, size / 2, size - 1} {
			if err := write(&fullDisk{room}); !errors.Is(err, errFull) {
				t.Errorf("%s with room for %d of %d bytes: error %v", format, room, size, err)
			}
		}
	}
}
