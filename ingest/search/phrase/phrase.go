// Package phrase finds a phrase in text whatever its case, and rules out JSON
// that cannot hold it without decoding that JSON.
package phrase

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxBytes bounds the work at each place where a phrase may begin.
const maxBytes = 2000

// A Phrase is what to look for. It is safe for concurrent use.
type Phrase struct {
	prefilter prefilter
	pattern   *regexp.Regexp // nil for a literal
	runes     []rune         // of a literal, with one space for each run of white space
	begins    [256]bool      // the bytes that a literal may begin with
}

// Literal looks for text as it is, but for case and the kind and amount of white space.
func Literal(text string) (*Phrase, error) {
	if err := check(text); err != nil {
		return nil, err
	}
	p := &Phrase{prefilter: wordsOf(text), runes: []rune(strings.Join(strings.Fields(text), " "))}
	for _, r := range casesOf(p.runes[0]) {
		p.begins[string(r)[0]] = true
	}
	return p, nil
}

// Regexp looks for an RE2 expression, ignoring case unless it says otherwise.
func Regexp(expression string) (*Phrase, error) {
	if err := check(expression); err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(expression, syntax.Perl|syntax.FoldCase)
	if err != nil {
		return nil, err
	}
	pattern, err := regexp.Compile("(?i)" + expression)
	if err != nil {
		return nil, err
	}
	if pattern.MatchString("") {
		return nil, errors.New("the expression matches empty text, and so everything")
	}
	return &Phrase{prefilter: prefilterOf(tree), pattern: pattern}, nil
}

func check(text string) error {
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("the text to look for is empty")
	case len(text) > maxBytes:
		return fmt.Errorf("the text to look for is over %d bytes; use a telling part of it", maxBytes)
	case !utf8.ValidString(text):
		return errors.New("the text to look for is not UTF-8; check the terminal's encoding")
	}
	return nil
}

// MayBeIn reports false only if no string in the JSON holds the phrase, however it is escaped.
func (p *Phrase) MayBeIn(json string) bool { return p.prefilter.passes(json) }

// Find returns the place of the first match in plain text.
func (p *Phrase) Find(text string) (from, to int, found bool) {
	if !p.prefilter.passes(text) {
		return 0, 0, false
	}
	if p.pattern != nil {
		if at := p.pattern.FindStringIndex(text); at != nil {
			return at[0], at[1], true
		}
		return 0, 0, false
	}
	for i := range len(text) {
		if !p.begins[text[i]] {
			continue
		}
		if rest, ok := p.cutPrefix(text[i:]); ok {
			return i, len(text) - len(rest), true
		}
	}
	return 0, 0, false
}

func (p *Phrase) cutPrefix(text string) (rest string, ok bool) {
	for _, want := range p.runes {
		got, size := utf8.DecodeRuneInString(text)
		switch {
		case want == ' ' && unicode.IsSpace(got):
			text = strings.TrimLeftFunc(text, unicode.IsSpace)
		case size > 0 && sameLetter(want, got):
			text = text[size:]
		default:
			return "", false
		}
	}
	return text, true
}

func sameLetter(a, b rune) bool {
	for r := unicode.SimpleFold(a); r != b; r = unicode.SimpleFold(r) {
		if r == a {
			return false
		}
	}
	return true
}

// casesOf lists a character in every case, itself first.
func casesOf(r rune) []rune {
	cases := []rune{r}
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		cases = append(cases, other)
	}
	return cases
}
