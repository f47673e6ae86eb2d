package markdown

import (
	"strings"
	"testing"
)

func TestKindAt(t *testing.T) {
	for source, want := range map[string]Kind{
		"see @":                            Prose,
		"`a` @ `b`":                        Prose,
		"an odd ` @":                       Prose,
		"``a ` @``":                        Span,
		"```\n@":                           Fenced,
		"\ufeff```\r\n@\r\n```":            Fenced,
		"```\r\na\r\n```\r\n@":             Prose,
		"```\n```\n@":                      Prose,
		"````\n```\n@\n````":               Fenced,
		"~~~ @\n~~~":                       Fenced,
		"> ```\n> @\n> ```":                Fenced,
		"1. a\n\n    ```\n    @\n    ```":  Fenced,
		"<task>\n```\n@\n```\n</task>":     Fenced,
		"a\n\n    @":                       Indented,
		"a\n    @":                         Prose,
		"- a\n\n    @":                     Prose,
		"- a\n  ```\n  b\nthe list ends @": Prose,
	} {
		if got := FindCode(source).KindAt(strings.Index(source, "@")); got != want {
			t.Errorf("%q: got kind %d, want %d", source, got, want)
		}
	}
}

func TestDeepNestingIsText(t *testing.T) {
	for _, marker := range []string{"> ", "- "} {
		if code := FindCode(strings.Repeat(marker, 1000) + "~~~ a"); code != nil {
			t.Errorf("%q: got %v", marker, code)
		}
	}
}

func FuzzFindCode(f *testing.F) {
	f.Add("- a `b`\n\t```\n> c\n\n     d")
	f.Fuzz(func(_ *testing.T, source string) { FindCode(source) })
}
