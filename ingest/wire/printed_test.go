package wire

import (
	"slices"
	"strings"
	"testing"
)

func TestPrintedLines(t *testing.T) {
	for content, want := range map[string][]string{
		`"all is well"`: nil,
		`"FAIL"`:        {"FAIL"},
		`"ok a\nnot ok b\nc\nFAIL d FAIL not ok\n"`:         {"not ok b", "FAIL d FAIL not ok"},
		`"a\r\nC:\\new \"x\" FAIL C:\\now\r\nb"`:            {`C:\new "x" FAIL C:\now`},
		`"ends in \\\n\u3042 FAIL \\"`:                      {`あ FAIL \`},
		`[{"type":"text","text":"a"},{"text":"FAIL b\nc"}]`: {"FAIL b"},
	} {
		if got := (Printed{value(content)}).Lines("FAIL", "not ok"); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", content, got, want)
		}
	}
}

func TestPrintedLinesKeepsTheLast(t *testing.T) {
	lines := Printed{value(`"` + strings.Repeat(`FAIL\n`, 1000) + `FAIL last"`)}.Lines("FAIL")
	if len(lines) != maxLines || lines[maxLines-1] != "FAIL last" {
		t.Errorf("got %d lines, ending in %q", len(lines), lines[len(lines)-1])
	}
}
