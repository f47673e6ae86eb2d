// Package docsync lets a test keep a generated part of the manual in step with the code.
package docsync

import (
	"os"
	"strings"
	"testing"
)

// Check compares the text between a page's "<!-- begin NAME -->" and "<!-- end NAME -->"
// lines with want. With update it rewrites that text instead.
func Check(tb testing.TB, page, name, want string, update bool) {
	tb.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		tb.Fatal(err)
	}
	begin, end := "<!-- begin "+name+" -->\n", "<!-- end "+name+" -->\n"
	before, rest, _ := strings.Cut(string(text), begin)
	got, after, marked := strings.Cut(rest, end)
	switch {
	case !marked:
		tb.Fatalf("%s has no part between %q and %q", page, begin, end)
	case got == want:
	case !update:
		tb.Errorf("%s is out of date; run this test with -update. Its part %q should be:\n%s", page, name, want)
	default:
		if err := os.WriteFile(page, []byte(before+begin+want+end+after), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
}
