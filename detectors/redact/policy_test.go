package redact

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestInert(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"plain", "日本語 👩\u200d💻\nnext", "日本語 👩\u200d💻\nnext"},
		{"colour", "\x1b[1;31mred\x1b[0m", "red"},
		{"cursor", "a\x1b[2J\x1b(B\x1bcb\u009b2Kc", "abc"},
		{"title", "a\x1b]0;title\ab", "ab"},
		{"link", "\x1b]8;;https://example.com\x1b\\text\x1b]8;;\x1b\\", "text"},
		{"open control string", "a\x1b]0;rest", "a0;rest"},
		{"controls", "a\x00\b\x7f\u0090b\x1b", "ab"},
		{"line ends and tabs", "a\r\nb\rc\td", "a\nb\nc d"},
		{"bidi", "a\u202eb\u2066c", "abc"},
		{"invalid UTF-8", "a\xffb\x9b", "a\ufffdb\ufffd"},
	} {
		if got := Inert(c.text); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPolicies(t *testing.T) {
	text := "a\n " + githubToken[:9] + "\x1b[0m" + githubToken[9:]
	for _, c := range []struct {
		policy             Policy
		name, quote, block Text
	}{
		{Mask, "a  [masked]", "a [masked]", "a\n [masked]"},
		{Reveal, "a  " + Text(githubToken), "a " + Text(githubToken), "a\n " + Text(githubToken)},
		{Withhold, "a  [masked]", withheld, withheld},
	} {
		got := [...]Text{c.policy.Name(text), c.policy.Quote(text, 80), c.policy.Block(text), c.policy.Quote("", 80), c.policy.Block("")}
		if want := [...]Text{c.name, c.quote, c.block, "", ""}; got != want {
			t.Errorf("policy %d: got %q, want %q", c.policy, got, want)
		}
	}
}

func TestANameIsNotMaskedForLookingRandom(t *testing.T) {
	for name, want := range map[string]Text{random: random, "gateway-" + random: "gateway-" + random, "a " + random: "a " + mask, "x/" + githubToken: "x/" + mask} {
		if got := Mask.Name(name); got != want {
			t.Errorf("Name(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestQuoteCuts(t *testing.T) {
	for _, c := range []struct {
		text  string
		limit int
		want  string
	}{
		{"日本語です", 5, "日本語です"},
		{"日本語です。", 5, "日本語で…"},
		{" one  two three ", 9, "one two…"},
		{"key " + githubToken, 12, "key [masked]"},
		{strings.Repeat("あ", 1<<20), 3, "ああ…"},
		{"start" + strings.Repeat(" ", 1<<20) + "end", 20, "start…"},
	} {
		if got := string(Mask.Quote(c.text, c.limit)); got != c.want {
			t.Errorf("Quote(%.20q, %d) = %q, want %q", c.text, c.limit, got, c.want)
		}
	}
}

func TestQuoteShowsNoPartOfASecretWhereverItStopsReading(t *testing.T) {
	for indent := range 2000 {
		if got := Mask.Quote(strings.Repeat(" ", indent)+"https://bob:hunter2@example.com", 40); strings.Contains(string(got), ":h") {
			t.Fatalf("indent %d: %q", indent, got)
		}
	}
}

func FuzzQuote(f *testing.F) {
	f.Add("a\x1b[31m\tb\r\n\u202e\xff password=x", uint8(9))
	f.Fuzz(func(t *testing.T, text string, limit uint8) {
		got := Mask.Quote(text, int(limit))
		unsafe := func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
		if !utf8.ValidString(string(got)) || strings.ContainsFunc(string(got), unsafe) || utf8.RuneCountInString(string(got)) > max(int(limit), 1) {
			t.Errorf("Quote(%q, %d) = %q", text, limit, got)
		}
	})
}
