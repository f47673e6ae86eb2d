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
	"errors"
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

type definition struct {
	name  string
	lines []string
}

func definitions(source string) []definition {
	var all []definition
	for line := range strings.Lines(source) {
		switch text := strings.TrimSpace(line); {
		case text == "" || text[0] == '#':
		case line[0] == text[0] || all == nil:
			all = append(all, definition{name: strings.TrimSuffix(text, ":")})
		default:
			last := &all[len(all)-1]
			last.lines = append(last.lines, text)
		}
	}
	return all
}

var spacer = strings.NewReplacer("(", " ( ", ")", " ) ", "|", " | ", "?", " ? ", "*", " * ", "!", " ! ", "<", " <", ">", "> ")

type parser struct {
	rules map[string]*node
	rest  []string
	err   error
}

func (p *parser) fail(problem string) {
	if p.err == nil {
		p.err = errors.New(problem)
	}
	p.rest = nil
}

func (p *parser) accept(symbol string) bool {
	if len(p.rest) == 0 || p.rest[0] != symbol {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

// either gathers the plain alternatives into one list, which costs a single step to match.
func (p *parser) either() *node {
	plain, n := &node{op: phrases}, &node{op: either}
	for more := true; more; more = p.accept("|") {
		if phrase, ok := p.plainChoice(); ok {
			plain.phrases = append(plain.phrases, phrase)
		} else if choice := p.sequence(); choice.op == phrases {
			plain.phrases = append(plain.phrases, choice.phrases...)
		} else {
			n.children = append(n.children, choice)
		}
	}
	if plain.phrases != nil {
		n.children = append(n.children, plain)
	}
	return n.simplest()
}

// plainChoice takes an alternative that is only words. Most are, and they need no node of their own.
func (p *parser) plainChoice() (phrase string, ok bool) {
	end := 0
	for ; end < len(p.rest) && p.rest[end] != "|" && p.rest[end] != ")"; end++ {
		if strings.IndexByte("(<?*!_.^$-", p.rest[end][0]) >= 0 {
			return "", false
		}
	}
	phrase, p.rest = strings.Join(p.rest[:end], " "), p.rest[end:]
	return phrase, end > 0
}

func (p *parser) sequence() *node {
	n := &node{op: sequence}
	for len(p.rest) > 0 && p.rest[0] != "|" && p.rest[0] != ")" {
		step := p.step()
		if last := len(n.children) - 1; last >= 0 && len(step.phrases) == 1 && len(n.children[last].phrases) == 1 {
			n.children[last] = &node{phrases: []string{n.children[last].phrases[0] + " " + step.phrases[0]}}
		} else {
			n.children = append(n.children, step)
		}
	}
	if n.children == nil {
		p.fail("an alternative is empty")
	}
	return n.simplest()
}

func (n *node) simplest() *node {
	if len(n.children) == 1 {
		return n.children[0]
	}
	return n
}

func (p *parser) step() *node {
	if p.accept("!") {
		return &node{op: notNext, children: []*node{p.step()}}
	}
	n := p.atom()
	switch {
	case p.accept("?"):
		return &node{op: optional, children: []*node{n}}
	case p.accept("*"):
		return &node{op: repeated, children: []*node{n}}
	}
	return n
}

func (p *parser) atom() *node {
	switch {
	case len(p.rest) == 0:
		p.fail("it ends too soon")
		return &node{}
	case p.accept("("):
		n := p.either()
		if !p.accept(")") {
			p.fail("a ( has no )")
		}
		return n
	case p.accept("_"):
		return &node{op: anyToken}
	case p.accept("-ed"):
		return &node{op: edWord}
	case p.accept("-ing"):
		return &node{op: ingWord}
	case p.accept(".."):
		return &node{op: clauseGap}
	case p.accept("..."):
		return &node{op: sentenceGap}
	case p.accept("^"):
		return &node{op: atStart}
	case p.accept("$"):
		return &node{op: atEnd}
	}
	word := p.rest[0]
	p.rest = p.rest[1:]
	if word[0] == '<' {
		return p.reference(strings.Trim(word, "<>"))
	}
	return &node{phrases: []string{word}}
}

func (p *parser) reference(name string) *node {
	base, suffix, inflected := strings.Cut(name, ":")
	rule := p.rules[base]
	switch {
	case rule == nil:
		p.fail("<" + base + "> is not defined above")
		return &node{}
	case !inflected:
		return rule
	case rule.op != phrases:
		p.fail("<" + base + "> is no plain list, so it cannot be inflected")
	case p.rules[name] == nil:
		p.rules[name] = &node{phrases: inflect(rule.phrases, suffix)}
	}
	if p.err != nil {
		return &node{}
	}
	return p.rules[name]
}

// inflect adds "ing" or "ed" to the first word of each verb. Whether a final consonant doubles depends on stress, so
// it gives both spellings; the wrong one never occurs.
func inflect(verbs []string, suffix string) []string {
	var forms []string
	for _, verb := range verbs {
		stem, _, _ := strings.Cut(verb, " ")
		ending, last := suffix+verb[len(stem):], stem[len(stem)-1:]
		forms = append(forms, strings.TrimSuffix(stem, "e")+ending)
		switch {
		case last == "y" && suffix == "ed":
			forms = append(forms, stem[:len(stem)-1]+"i"+ending)
		case strings.ContainsAny(last, "bgmnprt"):
			forms = append(forms, stem+last+ending)
		}
	}
	return forms
}
