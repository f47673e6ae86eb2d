// Package grammar matches sentences against named rules that are written as data.
//
// A rule is a name and a colon, then one alternative per indented line:
//
//	# A comment.
//	promise:
//		^ (i will | let me) <adverb>* <work>
//
// An alternative is a sequence of these:
//
//	word     that word, or those Japanese characters, as the tokenizer reads them
//	<name>   a rule defined above; <name:ing> and <name:ed> inflect a plain list of English verbs
//	(a | b)  either
//	x? x*    x at most once, or any number of times
//	!x       x does not come next
//	_        any one token
//	-ed -ing any English word with that ending
//	.. ...   any tokens within the clause, or within the sentence
//	^ $      the start or end of the sentence
//
// CODE, FILE, QUOTE, NUMBER, ASIDE (an opening parenthesis), TICK and ASK (a question mark) name those kinds of token.
//
// All phrases share one trie, so a sentence is scanned once, and a rule then advances every candidate position at
// the same time. Nothing backtracks.
package grammar

import (
	"fmt"
	"slices"
	"strings"
)

// Grammar is the compiled rules of one language. It is safe for concurrent use.
type Grammar struct {
	rules map[string]*node
	vocabulary
}

type operator uint8

const (
	phrases operator = iota
	sequence
	either
	optional
	repeated
	notNext
	anyToken
	edWord
	ingWord
	clauseGap
	sentenceGap
	atStart
	atEnd
)

type node struct {
	op       operator
	indexed  bool
	children []*node
	phrases  []string // of a phrases node
	list     int      // the number of those phrases in the vocabulary
	needs    []int    // lists of which a sentence must hold one for the node to match; nil if there are none
}

// Compile reads rules in the notation that the package describes.
func Compile(source string) (*Grammar, error) {
	g := &Grammar{rules: map[string]*node{}, vocabulary: newVocabulary()}
	for _, d := range definitions(source) {
		p := parser{rules: g.rules, rest: strings.Fields(spacer.Replace(strings.Join(d.lines, " | ")))}
		rule := p.either()
		if len(p.rest) > 0 {
			p.fail("a ) has no (")
		}
		if g.rules[d.name] != nil {
			p.fail("it is defined twice")
		}
		if p.err != nil {
			return nil, fmt.Errorf("rule %s: %w", d.name, p.err)
		}
		g.rules[d.name] = rule
		g.index(rule)
	}
	if len(g.lists) >= maxLists {
		return nil, fmt.Errorf("%d lists of phrases are too many: raise maxLists", len(g.lists))
	}
	return g, nil
}

// index enters a node's phrases in the vocabulary and works out what it needs.
func (g *Grammar) index(n *node) {
	if n.indexed {
		return
	}
	n.indexed = true
	for _, child := range n.children {
		g.index(child)
	}
	switch n.op {
	case phrases:
		n.list = g.addList(n.phrases)
		n.needs = []int{n.list}
	case sequence:
		// The last word is the best guess at the rarest: sequences open with connectives and pronouns.
		for _, child := range n.children {
			if child.needs != nil {
				n.needs = child.needs
			}
		}
	case either:
		if !slices.ContainsFunc(n.children, func(child *node) bool { return child.needs == nil }) {
			for _, child := range n.children {
				n.needs = append(n.needs, child.needs...)
			}
		}
	}
}
