package script

import "strings"

func (p *parser) stringLiteral() *node {
	n := newNode(templateNode, "")
	for {
		if p.tok.kind == templateToken {
			n.kids = p.appendPieces(n.kids, p.word())
		} else {
			n.kids = append(n.kids, newNode(stringNode, p.word()))
		}
		if p.lang != Python || p.tok.starts || p.tok.kind != stringToken && p.tok.kind != templateToken {
			return n
		}
	}
}

// appendPieces splits a template into its text and the expressions in its holes.
func (p *parser) appendPieces(pieces []*node, template string) []*node {
	opener := [...]string{Python: "{", JavaScript: "${", Ruby: "#{", Perl: "$"}[p.lang]
	for {
		text, rest, found := strings.Cut(template, opener)
		pieces = append(pieces, newNode(stringNode, text))
		switch {
		case !found || !p.host.Spend(nodeCost):
			return pieces
		case p.lang == Perl:
			n := nameLength(rest)
			pieces, template = append(pieces, newNode(nameNode, "$"+rest[:n])), rest[n:]
		case p.lang == Python && strings.HasPrefix(rest, "{"):
			pieces, template = append(pieces, newNode(stringNode, "{")), rest[1:]
		default:
			var code string
			code, template, _ = strings.Cut(rest, "}")
			pieces = append(pieces, p.hole(code))
		}
	}
}

// hole parses the expression in a template, and the format after it.
func (p *parser) hole(code string) *node {
	inner := newParser(p.lang, code, p.depth, p.host)
	n := inner.expression()
	if !inner.done() {
		return newNode(formatNode, inner.rest, n)
	}
	return n
}
