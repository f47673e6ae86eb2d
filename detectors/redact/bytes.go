package redact

import (
	"iter"
)

func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isUpper(c byte) bool     { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool     { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool    { return isLower(c | 0x20) }
func isAlnum(c byte) bool     { return isLetter(c) || isDigit(c) }
func isHexDigit(c byte) bool  { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isBlank(c byte) bool     { return c == ' ' || c == '\t' }
func isQuote(c byte) bool     { return c == '"' || c == '\'' || c == '`' }
func isBase64URL(c byte) bool { return isAlnum(c) || c == '_' || c == '-' }
func isDotted(c byte) bool    { return isBase64URL(c) || c == '.' }
func isBase64(c byte) bool    { return isAlnum(c) || c == '+' || c == '/' || c == '=' }
func isWordByte(c byte) bool  { return c > ' ' && !isQuote(c) }

func runLen(s string, in func(byte) bool) int {
	n := 0
	for n < len(s) && in(s[n]) {
		n++
	}
	return n
}

func all(s string, in func(byte) bool) bool { return runLen(s, in) == len(s) }

func has(s string, in func(byte) bool) bool {
	return !all(s, func(c byte) bool { return !in(c) })
}

func count(s string, in func(byte) bool) (n int) {
	for i := range len(s) {
		if in(s[i]) {
			n++
		}
	}
	return n
}

// runs yields the longest stretches of s whose bytes are all of one kind.
func runs(s string, in func(byte) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s != "" {
			n := runLen(s, in)
			if n > 0 && !yield(s[:n]) {
				return
			}
			s = s[max(n, 1):]
		}
	}
}

// nextWord splits the first word off a name in snake, kebab or camel case. The word is empty if no letter comes first.
func nextWord(name string) (word, rest string) {
	n := 0
	for n < len(name) && isLetter(name[n]) && (n == 0 || !isUpper(name[n]) || isUpper(name[n-1])) {
		n++
	}
	return name[:n], name[n+runLen(name[n:], func(c byte) bool { return !isLetter(c) }):]
}

func lastWord(name string) (word string) {
	for name != "" {
		word, name = nextWord(name)
	}
	return word
}
