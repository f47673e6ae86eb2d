package redact

import (
	"strings"
	"sync"
)

const (
	mask = "[masked]"

	// lookahead is the most that a rule reads before it decides, which keeps the scan linear.
	lookahead = 256
)

// A rule is tried wherever its lead occurs. The lead is text[start:end]; find returns the secret there, or an empty span.
type rule struct {
	lead string
	find finder
}

type finder func(text string, start, end int) span

type span struct{ from, to int }

// ruleIndex finds rules by the first two bytes of their lead, so that most positions cost one table look-up.
type ruleIndex struct {
	bucketOf [1 << 14]uint8
	buckets  [][]rule // bucket 0 is empty
}

func pair(a, b byte) int { return int(a&0x7f)<<7 | int(b&0x7f) }

var rules = sync.OnceValue(func() *ruleIndex {
	index := &ruleIndex{buckets: make([][]rule, 1)}
	for _, r := range append(tokenRules(), contextRules()...) {
		index.add(r)
	}
	return index
})

// add files a rule. A one-byte lead claims every pair that begins with it, so no other lead may begin with that byte.
func (x *ruleIndex) add(r rule) {
	first, last := pair(r.lead[0], 0), pair(r.lead[0], 0x7f)
	if len(r.lead) > 1 {
		first = pair(r.lead[0], r.lead[1])
		last = first
	}
	bucket := x.bucketOf[first]
	if bucket == 0 {
		bucket = uint8(len(x.buckets))
		x.buckets = append(x.buckets, nil)
	}
	x.buckets[bucket] = append(x.buckets[bucket], r)
	for key := first; key <= last; key++ {
		x.bucketOf[key] = bucket
	}
}

// Secrets replaces keys, tokens, passwords, private keys and URL credentials with "[masked]".
// It is idempotent, and returns clean text without allocating.
func Secrets(text string) string {
	for {
		// A mask can bring a lead within reach of its secret, so repeat until nothing is left.
		masked, changed := rules().maskOnce(text)
		if !changed {
			return text
		}
		text = masked
	}
}

func (x *ruleIndex) maskOnce(text string) (masked string, changed bool) {
	var out strings.Builder
	kept := 0
	for i := 0; i+1 < len(text); i++ {
		bucket := x.bucketOf[pair(text[i], text[i+1])]
		if bucket == 0 {
			continue
		}
		if secret := firstMatch(x.buckets[bucket], text, i); secret.to > 0 {
			out.WriteString(text[kept:secret.from])
			out.WriteString(mask)
			kept, i = secret.to, secret.to-1
		}
	}
	if kept == 0 {
		return text, false
	}
	out.WriteString(text[kept:])
	return out.String(), true
}

func firstMatch(candidates []rule, text string, at int) span {
	for _, r := range candidates {
		if !strings.HasPrefix(text[at:], r.lead) {
			continue
		}
		if s := r.find(text, at, at+len(r.lead)); s.to > s.from && text[s.from:s.to] != mask {
			return s
		}
	}
	return span{}
}

// ahead is the part of text from at that a rule may read before it decides.
func ahead(text string, at int) string { return text[at:min(len(text), at+lookahead)] }

func runLen(s string, in func(byte) bool) int {
	n := 0
	for n < len(s) && in(s[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isUpper(c byte) bool     { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool    { return isUpper(c &^ 0x20) }
func isAlnum(c byte) bool     { return isLetter(c) || isDigit(c) }
func isBlank(c byte) bool     { return c == ' ' || c == '\t' }
func isQuote(c byte) bool     { return c == '"' || c == '\'' || c == '`' }
func isBase64URL(c byte) bool { return isAlnum(c) || c == '_' || c == '-' }
func isDotted(c byte) bool    { return isBase64URL(c) || c == '.' }
func isBase64(c byte) bool    { return isAlnum(c) || c == '+' || c == '/' || c == '=' }
func isWordByte(c byte) bool  { return c > ' ' && !isQuote(c) }

// looksRandom tells generated strings from words, paths and numbers: somewhere in it, letters and digits mix for 12 bytes,
// or run on for 24.
func looksRandom(s string) bool {
	for s != "" {
		n := runLen(s, isAlnum)
		if n >= 24 || n >= 12 && runLen(s, isLetter) < n && runLen(s, isDigit) < n {
			return true
		}
		s = s[min(n+1, len(s)):]
	}
	return false
}
