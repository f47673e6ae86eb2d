package grammar

import (
	"math/bits"
	"slices"
)

// maxTokens is what fits a set of positions. A longer sentence keeps its start and its end, where both languages put
// the subject, tense and mood.
const maxTokens = 127

// Sentence is a sentence that has been scanned for a grammar's phrases. The zero value is ready for Read, and
// reading again reuses its memory.
type Sentence struct {
	grammar *Grammar
	tokens  []int32
	marks   []mark
	present listSet
	all     positions // before each token, and the end
	inner   positions // before each token that does not part two clauses
	ed, ing positions // before each word with that ending
}

// mark is a phrase found between two positions.
type mark struct {
	lists      *listSet
	start, end uint8
}

// Read replaces the sentence with text, read by g.
func (s *Sentence) Read(g *Grammar, text string) {
	*s = Sentence{grammar: g, tokens: s.tokens[:0], marks: s.marks[:0]}
	for t := (tokenizer{text: text}); t.next(); {
		s.noteEnding(t.token())
		s.tokens = append(s.tokens, g.tokens[string(t.token())])
	}
	if extra := len(s.tokens) - maxTokens; extra > 0 {
		s.tokens = slices.Delete(s.tokens, maxTokens/3, maxTokens/3+extra)
		s.ed, s.ing = s.ed.and(before(maxTokens/3)), s.ing.and(before(maxTokens/3))
	}
	for i, token := range s.tokens {
		if token == unknown || token > lastPause {
			s.inner = s.inner.or(only(i))
		}
		s.markPhrasesAt(i)
	}
	s.all = before(len(s.tokens) + 1)
}

// noteEnding looks at the word that is about to be added. Short words, such as "need" and "thing", only seem inflected.
func (s *Sentence) noteEnding(word []byte) {
	switch n := len(word); {
	case n > 4 && string(word[n-2:]) == "ed":
		s.ed = s.ed.or(only(len(s.tokens)))
	case n > 5 && string(word[n-3:]) == "ing" && string(word[n-5:]) != "thing":
		s.ing = s.ing.or(only(len(s.tokens)))
	}
}

func (s *Sentence) markPhrasesAt(start int) {
	for at, end := s.tokens[start], start+1; at != unknown; end++ {
		e := s.grammar.entries[at]
		if e.lists != nil {
			s.marks = append(s.marks, mark{e.lists, uint8(start), uint8(end)})
			for i, word := range e.lists[:len(s.grammar.lists)/64+1] {
				s.present[i] |= word
			}
		}
		if end == len(s.tokens) || e.followers&followerBit(s.tokens[end]) == 0 {
			return
		}
		at = s.grammar.longer[edge{at, s.tokens[end]}]
	}
}

// Matches reports whether the rule matches anywhere in the sentence. The rule must be defined.
func (s *Sentence) Matches(rule string) bool {
	return !s.advance(s.grammar.rules[rule], s.all).empty()
}

// advance returns the positions at which n can end, having begun at one of from.
func (s *Sentence) advance(n *node, from positions) (to positions) {
	switch n.op {
	case phrases:
		return s.pastPhrase(n.list, from)
	case sequence:
		return s.pastSequence(n, from)
	case either:
		for _, child := range n.children {
			if s.meets(child.needs) {
				to = to.or(s.advance(child, from))
			}
		}
	case optional:
		return from.or(s.advance(n.children[0], from))
	case repeated:
		for ; !from.empty(); from = s.advance(n.children[0], from).without(to) {
			to = to.or(from)
		}
	case notNext:
		return s.notBefore(n.children[0], from)
	case anyToken:
		return from.next().and(s.all)
	case edWord:
		return from.and(s.ed).next()
	case ingWord:
		return from.and(s.ing).next()
	case clauseGap:
		return from.spread(s.inner)
	case sentenceGap:
		return from.spread(before(len(s.tokens)))
	case atStart:
		return from.and(only(0))
	case atEnd:
		return from.and(only(len(s.tokens)))
	}
	return to
}

func (s *Sentence) pastPhrase(list int, from positions) (to positions) {
	if !s.present.has(list) {
		return to
	}
	for _, m := range s.marks {
		if m.lists.has(list) && !from.and(only(int(m.start))).empty() {
			to = to.or(only(int(m.end)))
		}
	}
	return to
}

// meets reports whether the sentence holds a phrase of one of the lists, or none is needed.
func (s *Sentence) meets(needs []int) bool {
	return needs == nil || slices.ContainsFunc(needs, s.present.has)
}

func (s *Sentence) pastSequence(n *node, from positions) positions {
	// Backwards, since sequences open with common words.
	for _, child := range slices.Backward(n.children) {
		if !s.meets(child.needs) {
			return positions{}
		}
	}
	for _, child := range n.children {
		if from = s.advance(child, from); from.empty() {
			break
		}
	}
	return from
}

func (s *Sentence) notBefore(n *node, from positions) positions {
	if s.advance(n, from).empty() {
		return from
	}
	for i := range len(s.tokens) + 1 {
		if at := from.and(only(i)); !at.empty() && !s.advance(n, at).empty() {
			from = from.without(at)
		}
	}
	return from
}

// positions is a set of places between tokens, as the bits of one 128-bit number.
type positions struct{ low, high uint64 }

func only(i int) positions { return positions{1 << uint(i), 1 << uint(i-64)} }

func before(i int) positions { return positions{1<<uint(i) - 1, 1<<uint(max(0, i-64)) - 1} }

func (p positions) empty() bool              { return p == positions{} }
func (p positions) or(q positions) positions { return positions{p.low | q.low, p.high | q.high} }

func (p positions) and(q positions) positions { return positions{p.low & q.low, p.high & q.high} }

func (p positions) without(q positions) positions { return positions{p.low &^ q.low, p.high &^ q.high} }

func (p positions) plus(q positions) positions {
	low, carry := bits.Add64(p.low, q.low, 0)
	return positions{low, p.high + q.high + carry}
}

func (p positions) next() positions { return p.plus(p) }

// spread adds the positions that p reaches by stepping over open tokens. The carry of an addition runs along a row
// of set bits in just that way.
func (p positions) spread(open positions) positions {
	sum := p.and(open).plus(open)
	return p.or(positions{sum.low ^ open.low, sum.high ^ open.high})
}
