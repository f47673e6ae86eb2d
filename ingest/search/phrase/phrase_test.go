package phrase

import (
	"encoding/json"
	"flag"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"
)

func compile(text string, regex bool) (*Phrase, error) {
	if regex {
		return Regexp(text)
	}
	return Literal(text)
}

func TestFind(t *testing.T) {
	tests := []struct {
		name, phrase, text, want string
		regex                    bool
	}{
		{name: "other case", phrase: "last-plum", text: "the LAST-Plum.", want: "LAST-Plum"},
		{name: "Japanese", phrase: "和暦", text: "日付を和暦で", want: "和暦"},
		{name: "Cyrillic case", phrase: "пароль", text: "это ПАРОЛЬ", want: "ПАРОЛЬ"},
		{name: "final sigma", phrase: "ΛΌΓΟΣ", text: "ο λόγος", want: "λόγος"},
		{name: "Kelvin sign", phrase: "300k", text: "at 300\u212a", want: "300\u212a"},
		{name: "wrapped", phrase: "rate limit", text: "the rate\n   limit is", want: "rate\n   limit"},
		{name: "only punctuation", phrase: `"\"`, text: `a "\" b`, want: `"\"`},
		{name: "a literal has no wildcards", phrase: "a.c", text: "abc"},
		{name: "words out of order", phrase: "rate limit", text: "limit the rate"},
		{name: "the case bit folds only letters", phrase: "a[b", text: "a{b"},
		{name: "cut short", phrase: "ab cd", text: "cd ab "},
		{name: "alternatives", phrase: "throttl|rate.?limit", text: "a RateLimit", want: "RateLimit", regex: true},
		{name: "optional part", phrase: "(very )?long", text: "LONG", want: "LONG", regex: true},
		{name: "no literal", phrase: `\d{3}`, text: "a 500", want: "500", regex: true},
		{name: "case turned on", phrase: "(?-i)Plum", text: "plum", regex: true},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			p, err := compile(tt.phrase, tt.regex)
			if err != nil {
				t.Fatal(err)
			}
			if from, to, _ := p.Find(tt.text); tt.text[from:to] != tt.want {
				t.Errorf("found %q, want %q", tt.text[from:to], tt.want)
			}
		})
	}
}

func TestRefusesWhatCannotBeSearched(t *testing.T) {
	for _, text := range []string{"", " \n", "\xff", strings.Repeat("a", maxBytes+1)} {
		if _, err := Literal(text); err == nil {
			t.Errorf("Literal(%.10q) gave no error", text)
		}
	}
	for _, expression := range []string{"a(", "a*", "a|"} {
		if _, err := Regexp(expression); err == nil {
			t.Errorf("Regexp(%q) gave no error", expression)
		}
	}
}

func TestRulesOutOtherJSON(t *testing.T) {
	const line = `{"text":"a purple \u003cplum\u003e\n紫の花 and a long tail of other words"}`
	for text, regex := range map[string]bool{"purple swordfish": false, "セイウチ": false, "fox|hedgehog": true} {
		if p, _ := compile(text, regex); p.MayBeIn(line) {
			t.Errorf("%q was not ruled out", text)
		}
	}
}

// Whatever case a text is in and however JSON escapes it, no part of it is ruled out.
func TestNeverMissesEscapedText(t *testing.T) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "2000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	letters := rapid.SampledFrom([]rune("abkKsSu\u212aſİıßẞσςΣéÉжЖ日本😀𐐀𐐨 \n\t\"\\/<&[{0-\u2028\x01"))
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SliceOfN(letters, 1, 60).Draw(t, "text")
		from := rapid.IntRange(0, len(text)-1).Draw(t, "from")
		part := string(text[from:rapid.IntRange(from+1, len(text)).Draw(t, "to")])
		regex := rapid.Bool().Draw(t, "regex")
		if strings.TrimSpace(part) == "" {
			return
		}
		if regex {
			part = regexp.QuoteMeta(part)
		}
		p, err := compile(part, regex)
		if err != nil {
			t.Fatal(err)
		}
		var encoded strings.Builder
		for i, r := range text {
			text[i] = rapid.SampledFrom(casesOf(r)).Draw(t, "case")
			encoded.WriteString(rapid.SampledFrom(spellings(text[i])).Draw(t, "spelling"))
		}
		if _, _, found := p.Find(string(text)); !found || !p.MayBeIn(encoded.String()) {
			t.Fatalf("%q in %s: found %v", part, encoded.String(), found)
		}
	})
}

func spellings(r rune) []string {
	quoted, _ := json.Marshal(string(r))
	plain, lower, upper := string(quoted[1:len(quoted)-1]), "", ""
	for _, unit := range utf16.AppendRune(nil, r) {
		lower, upper = lower+fmt.Sprintf(`\u%04x`, unit), upper+fmt.Sprintf(`\u%04X`, unit)
	}
	return []string{plain, plain, plain, strings.ReplaceAll(plain, "/", `\/`), lower, upper}
}

func TestIndexLooselyAtEveryOffset(t *testing.T) {
	for size := range 3 * block {
		for at := range size + 1 {
			text := strings.Repeat("p", at) + "PluM" + strings.Repeat("m", size-at)
			if got := indexLoosely(text, "plum"); got != at {
				t.Fatalf("indexLoosely(%q) = %d, want %d", text, got, at)
			}
		}
	}
}
