package script

import (
	"slices"
	"strings"
)

// code is a run of tokens at one level of brackets: a block, a statement or an expression.
type code []token

func (t token) is(words ...string) bool   { return t.kind == wordToken && slices.Contains(words, t.text) }
func (t token) opens(bracket string) bool { return t.kind == groupToken && t.text == bracket }

// endsValue tells whether a bracket or a slash after the token applies to it, or else begins a value.
func (t token) endsValue() bool {
	return t.kind == groupToken || nameLength(t.text) > 0 && !t.is("await", "async", "const", "let", "var", "return")
}

func (c code) at(i int) token {
	if 0 <= i && i < len(c) {
		return c[i]
	}
	return token{}
}

func (c code) last() token     { return c.at(len(c) - 1) }
func (c code) from(i int) code { return c[min(i, len(c)):] }

// cut splits at the first of these words.
func (c code) cut(words ...string) (before, after code, found bool) {
	if i := slices.IndexFunc(c, func(t token) bool { return t.is(words...) }); i >= 0 {
		return c[:i], c[i+1:], true
	}
	return c, nil, false
}

// items lists what stands between the commas.
func (c code) items() (items []code) {
	for len(c) > 0 {
		var item code
		if item, c, _ = c.cut(","); len(item) > 0 {
			items = append(items, item)
		}
	}
	return items
}

// spelled joins the words of a dotted name.
func (c code) spelled() string {
	var name strings.Builder
	for _, t := range c {
		name.WriteString(t.text)
	}
	return name.String()
}

func (c code) withoutLines() code {
	return slices.DeleteFunc(slices.Clone(c), func(t token) bool { return t.kind == lineToken })
}

// A statement's head is what follows its keyword, or all of it if it has none.
type statement struct {
	keyword    string
	head, body code
}

var (
	blockKeywords = []string{"if", "elif", "else", "for", "while", "try", "except", "catch", "finally", "with", "def", "function", "class"}
	lineKeywords  = []string{"return", "break", "continue", "import", "from", "global"}
)

// cutPython cuts off the first statement, which stands on a line with that indentation.
func (c code) cutPython(indent string) (statement, code) {
	if !c[0].is(blockKeywords...) {
		return c.cutSimple(func(int) bool { return true })
	}
	end := slices.IndexFunc(c, func(t token) bool { return t.kind == lineToken && len(t.text) <= len(indent) })
	if end < 0 {
		end = len(c)
	}
	head, body, _ := c[1:end].cut(":")
	return statement{c[0].text, head, body}, c[end:]
}

func (c code) cutJavaScript() (s statement, rest code) {
	switch {
	case c[0].is("else") && c.at(1).is("if"):
		s.keyword, c = "elif", c[2:]
	case c[0].is(blockKeywords...):
		s.keyword, c = c[0].text, c[1:]
	default:
		return c.cutSimple(func(i int) bool { return c.at(i-1).endsValue() && !c.at(i+1).is(".", "+", "?", ":", "&&", "||") })
	}
	if s.keyword == "function" {
		s.head, c = c[:min(2, len(c))], c.from(2)
	} else if c.at(0).opens("(") {
		s.head, c = c[0].inner, c[1:]
	}
	if c.at(0).opens("{") {
		s.body = c[0].inner
		return s, c[1:]
	}
	_, rest = c.cutSimple(func(i int) bool { return i > 0 })
	s.body = c[:len(c)-len(rest)]
	return s, rest
}

// cutSimple cuts at a semicolon, or at a line break that ends the statement.
func (c code) cutSimple(endsAt func(i int) bool) (statement, code) {
	end := 0
	for end < len(c) && !c[end].is(";") && (c[end].kind != lineToken || !endsAt(end) && !c.at(end-1).is("return", "++")) {
		end++
	}
	head := c[:end].withoutLines()
	if head.at(0).is(lineKeywords...) {
		return statement{keyword: head[0].text, head: head[1:]}, c[end:]
	}
	return statement{head: head}, c[end:]
}
