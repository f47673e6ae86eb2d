package redact

import (
	"iter"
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
	kind string // of credential, if the rule can be sure of one
}

type finder func(text string, start, end int) span

type span struct{ from, to int }

// ruleIndex finds rules by the first two bytes of their lead, so that most positions cost one table look-up.
type ruleIndex struct {
	bucketOf [1 << 16]uint8
	buckets  [][]rule // bucket 0 is empty
}

func pair(a, b byte) int { return int(a)<<8 | int(b) }

var rules = sync.OnceValue(func() *ruleIndex {
	index := &ruleIndex{buckets: make([][]rule, 1)}
	for _, r := range append(tokenRules(), contextRules()...) {
		index.add(r)
	}
	return index
})

// add files a rule. A one-byte lead claims every pair that begins with it, so no other lead may begin with that byte.
func (x *ruleIndex) add(r rule) {
	first, last := pair(r.lead[0], 0), pair(r.lead[0], 0xff)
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

// Secrets replaces keys, tokens, passwords, private keys and URL credentials with "[masked]". It knows them by a prefix or
// a name that marks them, or else by their looks. It is idempotent, and returns clean text without allocating.
func Secrets(text string) string {
	for {
		text = markedSecrets(text)
		m := masker{text: text}
		m.guess()
		if m.kept == 0 {
			return text
		}
		text = m.result()
	}
}

// markedSecrets is Secrets with no guessing, for ids and paths, which look random by nature.
func markedSecrets(text string) string {
	// A mask can bring a lead within reach of its secret, so repeat until nothing is left.
	for {
		m := masker{text: text}
		for _, secret := range rules().matches(text) {
			m.hide(secret)
		}
		if m.kept == 0 {
			return text
		}
		text = m.result()
	}
}

// A masker copies its text with some spans hidden.
type masker struct {
	text string
	out  []byte
	kept int // how much of text has gone into out
}

// hide passes over a span that begins before the last one's end; the next round sees to it.
func (m *masker) hide(secret span) {
	if secret.from >= m.kept {
		m.out = append(append(m.out, m.text[m.kept:secret.from]...), mask...)
		m.kept = secret.to
	}
}

func (m *masker) result() string { return string(append(m.out, m.text[m.kept:]...)) }

// matches yields each secret that a rule finds, from left to right.
func (x *ruleIndex) matches(text string) iter.Seq2[*rule, span] {
	return func(yield func(*rule, span) bool) {
		for at := 0; ; {
			r, secret := x.next(text, at)
			if r == nil || !yield(r, secret) {
				return
			}
			at = secret.to
		}
	}
}

func (x *ruleIndex) next(text string, at int) (*rule, span) {
	for ; at+1 < len(text); at++ {
		bucket := x.bucketOf[pair(text[at], text[at+1])]
		if bucket == 0 {
			continue
		}
		for i := range x.buckets[bucket] {
			r := &x.buckets[bucket][i]
			if !strings.HasPrefix(text[at:], r.lead) {
				continue
			}
			if s := r.find(text, at, at+len(r.lead)); s.to > s.from && text[s.from:s.to] != mask {
				return r, s
			}
		}
	}
	return nil, span{}
}

// ahead is the part of text from at that a rule may read before it decides.
func ahead(text string, at int) string { return text[at:min(len(text), at+lookahead)] }
