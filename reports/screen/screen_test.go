package screen

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"hushlint/detectors/redact"
)

func TestWidth(t *testing.T) {
	for text, want := range map[redact.Text]int{
		"": 0, "abc": 3, "日本語": 6, "ｱｲ": 2, "e\u0301": 1, "→…×": 3, "\x1b[1;31m日本\x1b[0m!": 5,
	} {
		if got := Width(text); got != want {
			t.Errorf("Width(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestClip(t *testing.T) {
	for text, want := range map[redact.Text]redact.Text{"abcdef": "abcdef", "abcdefg": "abcde…", "日本語": "日本語", "日本語だ": "日本…"} {
		if got := Clip(text, 6); got != want {
			t.Errorf("Clip(%q, 6) = %q, want %q", text, got, want)
		}
	}
}

func TestWrap(t *testing.T) {
	for text, want := range map[redact.Text][]redact.Text{
		"":                   {""},
		"one two three":      {"one two", "three"},
		"  spaced \n out ":   {"spaced", "out"},
		"abcdefghijklmno pq": {"abcdefg", "hijklmn", "o pq"},
		"日本語の文です":            {"日本語", "の文で", "す"},
		"ab 日本語の文":           {"ab 日本", "語の文"},
	} {
		if got := Wrap(text, 7); !slices.Equal(got, want) {
			t.Errorf("Wrap(%q, 7) = %q, want %q", text, got, want)
		}
	}
}

func TestTextHangsUnderItsLead(t *testing.T) {
	for color, want := range map[bool]redact.Text{
		false: "修正: one two three four\n      five\n",
		true:  "修正: \x1b[32mone two three four\x1b[0m\n      \x1b[32mfive\x1b[0m\n",
	} {
		var out strings.Builder
		New(&out, Style{Width: 26, Color: color}).Painted(Green, "修正: ", "one two three four five")
		if out.String() != string(want) {
			t.Errorf("got %q, want %q", out.String(), want)
		}
	}
}

func TestTable(t *testing.T) {
	columns := []Column{{Title: "project", Elastic: true}, {Title: "tokens", Number: true}, {Title: "note", Optional: true}}
	rows := [][]redact.Text{{"請求システムの改修と移行", "1,234,567,890", "new"}, {"app", "7", ""}}
	for _, c := range []struct {
		name  string
		width int
		want  string
	}{
		{"all fits", 47, `
  project                          tokens  note
  請求システムの改修と移行  1,234,567,890  new
  app                                   7
`},
		{"text is clipped first", 42, `
  project                     tokens  note
  請求システムの改修…  1,234,567,890  new
  app                              7
`},
		{"a column goes, but no number is cut", 20, `
  project                 tokens
  請求システムの…  1,234,567,890
  app                          7
`},
	} {
		for _, color := range []bool{false, true} {
			var out strings.Builder
			New(&out, Style{Width: c.width, Color: color}).Table(columns, rows)
			if got := strings.NewReplacer("\x1b[2m", "", "\x1b[0m", "").Replace("\n" + out.String()); got != c.want {
				t.Errorf("%s, colour %v: got%swant%s", c.name, color, got, c.want)
			}
		}
	}
}

type fullDisk struct{ writes int }

var errFull = errors.New("disk full")

func (d *fullDisk) Write([]byte) (int, error) {
	d.writes++
	return 0, errFull
}

func TestFailedWriteEndsOutput(t *testing.T) {
	var disk fullDisk
	s := New(&disk, Style{Width: 80})
	s.Heading("Cost")
	s.Table([]Column{{Title: "kind"}}, [][]redact.Text{{"input"}})
	if !errors.Is(s.Err(), errFull) || disk.writes != 1 {
		t.Errorf("error %v after %d writes", s.Err(), disk.writes)
	}
}
