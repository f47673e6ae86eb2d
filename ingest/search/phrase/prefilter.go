package phrase

import (
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// A prefilter is a cheap test that all text with a match passes, escaped or not.
type prefilter interface{ passes(text string) bool }

type (
	allOf []prefilter // if empty, everything passes
	anyOf []prefilter
)

func (all allOf) passes(text string) bool {
	return !slices.ContainsFunc(all, func(s prefilter) bool { return !s.passes(text) })
}

func (some anyOf) passes(text string) bool {
	return slices.ContainsFunc(some, func(s prefilter) bool { return s.passes(text) })
}

// prefilterOf asks for the literals without which an expression cannot match.
func prefilterOf(re *syntax.Regexp) prefilter {
	parts := make([]prefilter, len(re.Sub))
	for i, sub := range re.Sub {
		parts[i] = prefilterOf(sub)
	}
	switch {
	case re.Op == syntax.OpLiteral:
		return wordsOf(string(re.Rune))
	case re.Op == syntax.OpAlternate:
		return anyOf(parts)
	case re.Op == syntax.OpConcat, re.Op == syntax.OpCapture, re.Op == syntax.OpPlus, re.Op == syntax.OpRepeat && re.Min > 0:
		return allOf(parts)
	}
	return allOf{}
}

// More or longer words would rule out little more, and each costs a pass.
const (
	maxWords     = 4
	maxWordRunes = 16
)

// wordsOf asks for the longest words of a literal. They end at any character
// that JSON has a short escape for, or that decoding may have put in.
func wordsOf(literal string) prefilter {
	words := strings.FieldsFunc(literal, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(`"\/`, r) || r == utf8.RuneError
	})
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	var all allOf
	for _, text := range words[:min(len(words), maxWords)] {
		runes := []rune(text)
		all = append(all, newWord(runes[:min(len(runes), maxWordRunes)]))
	}
	return all
}

// A word passes text that has it in any ASCII case, or has one of its characters in disguise.
type word struct {
	text       string
	otherCases []string // those that differ by more than the ASCII case bit
	escapes    []rune   // what a \u escape of any of its characters begins with
}

func newWord(runes []rune) *word {
	w := &word{text: strings.Map(unicode.ToLower, string(runes))}
	for _, r := range runes {
		lower := unicode.ToLower(r)
		for _, other := range casesOf(r) {
			if other != lower && max(other, lower) >= utf8.RuneSelf && !slices.Contains(w.otherCases, string(other)) {
				w.otherCases = append(w.otherCases, string(other))
			}
			w.escapes = append(w.escapes, rune(utf16.AppendRune(nil, other)[0]))
		}
	}
	return w
}

func (w *word) passes(text string) bool {
	return indexLoosely(text, w.text) >= 0 || w.isEscapedIn(text) ||
		slices.ContainsFunc(w.otherCases, func(other string) bool { return strings.Contains(text, other) })
}

func (w *word) isEscapedIn(text string) bool {
	for {
		at := indexLoosely(text, `\u`)
		if at < 0 {
			return false
		}
		text = text[at+len(`\u`):]
		code, err := strconv.ParseUint(text[:min(len(text), 4)], 16, 16)
		if err == nil && slices.Contains(w.escapes, rune(code)) {
			return true
		}
	}
}
