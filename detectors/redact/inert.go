package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	escape = '\x1b'
	csi    = '\u009b' // the one-character form of ESC [
)

// Inert returns text as valid UTF-8 with no control character, escape sequence, bidirectional override or invisible filler.
// Every kind of line break becomes "\n", and a tab a space.
func Inert(text string) string {
	var out strings.Builder
	kept := 0
	for i := 0; i < len(text); {
		if c := text[i]; ' ' <= c && c <= '~' || c == '\n' {
			i++
			continue
		}
		size, replacement, harmless := judgeRune(text[i:])
		if !harmless {
			out.WriteString(text[kept:i])
			out.WriteString(replacement)
			kept = i + size
		}
		i += size
	}
	if kept == 0 {
		return text
	}
	out.WriteString(text[kept:])
	return out.String()
}

// judgeRune measures the character or escape sequence that s begins with, and says what stands in for it.
func judgeRune(s string) (size int, replacement string, harmless bool) {
	r, size := utf8.DecodeRuneInString(s)
	switch r {
	case escape:
		return size + escapeLen(s[size:]), "", false
	case csi:
		return size + controlSequenceLen(s[size:]), "", false
	case '\t':
		return size, " ", false
	case '\r', '\v', '\f', '\u0085', '\u2028', '\u2029':
		if strings.HasPrefix(s[size:], "\n") {
			size++
		}
		return size, "\n", false
	case utf8.RuneError:
		return size, "\ufffd", size > 1
	}
	return size, "", !unicode.IsControl(r) && !isInvisible(r)
}

// isInvisible leaves out the joiners U+200C and U+200D, which emoji and several scripts need.
func isInvisible(r rune) bool {
	switch r {
	case '\u00ad', '\u061c', '\u200b', '\u200e', '\u200f', '\ufeff':
		return true
	}
	return '\u202a' <= r && r <= '\u202e' || '\u2060' <= r && r <= '\u2069' || 0xe0000 <= r && r <= 0xe007f
}

// escapeLen measures what follows ESC in a sequence (ECMA-48).
func escapeLen(s string) int {
	switch {
	case s == "":
		return 0
	case s[0] == '[':
		return 1 + controlSequenceLen(s[1:])
	case strings.IndexByte("]PX^_", s[0]) >= 0:
		// A control string runs to BEL or to the ESC of its terminator. Left open, it is shown as text.
		if end := strings.IndexAny(s, "\a\x1b\n"); end >= 0 && s[end] != '\n' {
			return end
		}
		return 1
	}
	return withFinalByte(s, '/')
}

func controlSequenceLen(s string) int { return withFinalByte(s, '?') }

// withFinalByte measures a run of bytes from space to last, and the printable byte that closes it.
func withFinalByte(s string, last byte) int {
	n := runLen(s, func(c byte) bool { return ' ' <= c && c <= last })
	if n < len(s) && last < s[n] && s[n] <= '~' {
		n++
	}
	return n
}
