// Package redact makes transcript text fit to show: secrets masked, and nothing left that a terminal would act on.
package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Policy says how much transcript text an output may disclose.
type Policy uint8

// The policies. The zero value is the default.
const (
	Mask     Policy = iota // quote text with its secrets masked
	Reveal                 // quote text as it is
	Withhold               // quote no text
)

const withheld = "[withheld]"

// Name prepares an identifier (a person, project, file, model or tool), which stays even under Withhold. It is one line.
func (p Policy) Name(s string) Text {
	const longestPath = 4096 // no real name is longer, and a report may repeat one on every row
	if p != Reveal && isOneWord(s) {
		return shorten(markedSecrets(s), longestPath) // whatever an id or a path looks like, it is needed whole
	}
	return shorten(strings.ReplaceAll(p.clean(s), "\n", " "), longestPath)
}

// Block prepares transcript text whole, with its lines.
func (p Policy) Block(s string) Text {
	if p == Withhold && s != "" {
		return withheld
	}
	return Text(p.clean(s))
}

// Quote prepares transcript text as one line of at most limit runes, the last of them "…" if it was cut.
// Secrets are masked before the cut, and the cost depends on limit, not on the length of s.
func (p Policy) Quote(s string, limit int) Text {
	if p == Withhold && s != "" {
		return withheld
	}
	// The slack leaves room for indentation and for secrets, which shrink.
	const slack = 4 * lookahead
	limit = max(limit, 1)
	if (len(s)-slack)/utf8.UTFMax <= limit {
		return shorten(strings.Clone(foldSpace(p.clean(s))), limit) // or a kept quote would keep the text that s is part of
	}
	head := p.clean(s[:limit*utf8.UTFMax+slack])
	return shorten(foldSpace(dropUnjudgedEnd(head))+"…", limit)
}

// Tail is the last n runes of text. It comes after masking, since half a secret is not recognised.
func Tail[S ~string](text S, n int) S {
	start := len(text)
	for ; n > 0 && start > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(string(text[:start]))
		start -= size
	}
	return text[start:]
}

// clean removes escapes first, so that one in the middle of a secret cannot hide it.
func (p Policy) clean(s string) string {
	if p == Reveal {
		return Inert(s)
	}
	return Secrets(Inert(s))
}

// isOneWord reports whether s is printable ASCII with no space, and no URL or setting.
func isOneWord(s string) bool {
	return all(s, func(c byte) bool { return '!' <= c && c <= '~' && c != '=' }) && !strings.Contains(s, "://")
}

// dropUnjudgedEnd removes the last word of a text that was cut, since it may be a secret too short to recognise.
func dropUnjudgedEnd(s string) string {
	end := max(strings.LastIndexAny(s, " \n"), len(s)-lookahead, 0)
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end]
}

func foldSpace(s string) string {
	afterSpace := true
	for _, r := range s {
		space := unicode.IsSpace(r)
		if space && (afterSpace || r != ' ') {
			return strings.Join(strings.Fields(s), " ")
		}
		afterSpace = space
	}
	return strings.TrimSuffix(s, " ")
}

func shorten(s string, limit int) Text {
	if len(s) <= limit {
		return Text(s)
	}
	count, last := 0, 0
	for i := range s {
		if count == limit {
			return Text(strings.TrimSuffix(s[:last], " ")) + "…"
		}
		count, last = count+1, i
	}
	return Text(s)
}
