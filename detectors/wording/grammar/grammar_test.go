package grammar

import (
	"strings"
	"testing"
)

func TestMatches(t *testing.T) {
	const words = "verb:\n\tfix | run | copy | take out\n# A comment.\nrule:\n\t"
	long := strings.Repeat("word ", 300)
	for _, c := range []struct {
		rule, text string
		want       bool
	}{
		{"i will <verb>", "So **I'll** FIX it.", true},
		{"i will <verb>", "I will prefix it.", false},
		{"will not | can not", "I won’t.", true},
		{"can not , do not , let us", "can't, don't, let's", true},
		{"<verb:ing> <verb:ing> <verb:ed>", "running taking out copied", true},
		{"^ a b? c* $", "a c c", true},
		{"^ a b? c* $", "a b b", false},
		{"a !(b | c) _ $", "a d", true},
		{"a !(b | c) _ $", "a c", false},
		{"a !b _", "a b a d", true},
		{"a .. z", "a b c z", true},
		{"a .. z", "a b, c z", false},
		{"a ... z", "a b, c z", true},
		{"z ... a", "a b, c z", false},
		{"^ a .. z $", "a " + long + "z", true},
		{"fix", "`fix` \"fix\" 「fix」 https://example.com/fix", false},
		{"^ FILE FILE CODE QUOTE NUMBER ASIDE TICK , ASK $", "a/b.go `Makefile` `f(x.y)` “q” 1.5 (✅)?", true},
		{"直し (ます | ました) $", "バグを直しました。", true},
		{"pr を", "PRを作る", true},
		{"i -ed it , -ing", "I nudged it, hoping", true},
		{"-ed | -ing", "I need a red thing, or something", false},
		{"^ FILE TICK $", "`.env.example` 🎉", true},
	} {
		g, err := Compile(words + c.rule)
		if err != nil {
			t.Fatal(err)
		}
		var s Sentence
		s.Read(g, c.text)
		if got := s.Matches("rule"); got != c.want {
			t.Errorf("%s matches %.40q: %t", c.rule, c.text, got)
		}
	}
}

func TestCompileNamesTheFault(t *testing.T) {
	for source, want := range map[string]string{
		"a:\n\t(x | y":           "rule a: a ( has no )",
		"a:\n\tx)":               "rule a: a ) has no (",
		"a:\n\tx |":              "rule a: an alternative is empty",
		"a:\n\tx !":              "rule a: it ends too soon",
		"a:\n\t<b>":              "rule a: <b> is not defined above",
		"a:\n\tx\na:\n\ty":       "rule a: it is defined twice",
		"a:\n\tx?\nb:\n\t<a:ed>": "rule b: <a> is no plain list, so it cannot be inflected",
	} {
		if _, err := Compile(source); err == nil || err.Error() != want {
			t.Errorf("Compile(%q) = %v, want %s", source, err, want)
		}
	}
}

func TestIsJapanese(t *testing.T) {
	for text, want := range map[string]bool{
		"`a.go` を直します":             true,
		"It prints `完了` — and 「了」": false,
	} {
		if got := IsJapanese(text); got != want {
			t.Errorf("IsJapanese(%q) = %t", text, got)
		}
	}
}
