package grammar

import (
	"errors"
	"strings"
)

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
