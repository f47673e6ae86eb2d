package script

// parser never fails: it steps over what it does not understand.
type parser struct {
	lexer
	host  Host
	depth int
}

func newParser(lang Language, code string, depth int, host Host) *parser {
	p := &parser{lexer{lang: lang, rest: code}, host, depth}
	p.next()
	return p
}

// descend enters a level of nesting. When that is too deep or too costly, it ends the input.
func (p *parser) descend() {
	if p.depth++; p.depth > maxDepth || !p.host.Spend(16) {
		p.host.Opaque()
		p.rest = ""
		p.next()
	}
}

func (p *parser) ascend() { p.depth-- }

func (p *parser) at(text string) bool {
	return p.tok.text == text && (p.tok.kind == symbolToken || p.tok.kind == nameToken)
}

func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.next()
	}
	return found
}

// continues accepts text only on the line under way.
func (p *parser) continues(text string) bool { return !p.tok.starts && p.accept(text) }

func (p *parser) done() bool { return p.tok.kind == endToken }

func (p *parser) word() string {
	text := p.tok.text
	p.next()
	return text
}

// expression parses anything up to a comma.
func (p *parser) expression() *node {
	p.descend()
	defer p.ascend()
	n := p.binary(0)
	switch {
	case p.lang == Python && p.continues("if"):
		condition := p.binary(0)
		if p.accept("else") {
			return newNode(ifNode, "", condition, n, p.expression())
		}
		return newNode(ifNode, "", condition, n, nil)
	case p.lang != Python && p.accept("?"):
		then := p.expression()
		p.accept(":")
		return newNode(ifNode, "", n, then, p.expression())
	case p.lang == JavaScript && p.accept("=>"):
		return p.arrow(n)
	case p.at(":=") || p.lang != Python && p.atAssignment():
		return newNode(assignNode, p.word(), n, p.expression())
	}
	return n
}

func (p *parser) atAssignment() bool {
	return p.at("=") || p.at("+=") || p.at("-=") || p.at("*=") || p.at("/=") || p.at("|=")
}

func (p *parser) arrow(params *node) *node {
	if !params.is(listNode) || params.text != "(" {
		params = newNode(listNode, "", params)
	}
	if p.at("{") {
		return newNode(funcNode, "", params, p.statement())
	}
	return newNode(funcNode, "", params, newNode(jumpNode, "return", p.expression()))
}

const comparison = 3

// precedence returns how tightly the current token binds as an operator, or 0.
func (p *parser) precedence() int {
	if p.tok.kind != symbolToken && p.tok.kind != nameToken || p.tok.starts && p.lang != JavaScript {
		return 0
	}
	switch p.tok.text {
	case "or", "||", "??":
		return 1
	case "and", "&&":
		return 2
	case "==", "!=", "===", "!==", "<", ">", "<=", ">=", "=~", "in", "is", "not", "instanceof":
		return comparison
	case "+", "-", "|", "&", "^", "<<", ">>":
		return 4
	case "*", "/", "%", "//", "**":
		return 5
	}
	return 0
}

func (p *parser) binary(above int) *node {
	n := p.unary()
	for level := p.precedence(); level > above; level = p.precedence() {
		op := p.word()
		if op == "not" && p.accept("in") || op == "is" && p.accept("not") {
			op = "not"
		}
		n = newNode(binaryNode, op, n, p.binary(level))
	}
	return n
}

func (p *parser) unary() *node {
	p.descend()
	defer p.ascend()
	switch {
	case p.accept("not"):
		return newNode(notNode, "", p.binary(comparison-1))
	case p.accept("!"):
		return newNode(notNode, "", p.unary())
	case p.accept("*") || p.accept("**") || p.accept("..."):
		return newNode(spreadNode, "", p.unary())
	case p.accept("-"):
		return newNode(binaryNode, "-", newNode(numberNode, "0"), p.unary())
	case p.accept("await") || p.lang != Python && p.acceptModifier():
		return p.unary()
	}
	return p.postfix(p.primary())
}

func (p *parser) acceptModifier() bool {
	return p.accept("const") || p.accept("let") || p.accept("var") || p.accept("my") || p.accept("async") ||
		p.lang == JavaScript && p.accept("new")
}

func (p *parser) postfix(n *node) *node {
	for {
		switch {
		case p.accept(".") || p.accept("?."):
			n = p.attribute(n)
		case p.continues("("):
			n = newNode(callNode, "", append([]*node{n}, p.items(")")...)...)
		case p.continues("["):
			n = p.subscript(n)
		case p.lang != Python && (p.continues("++") || p.continues("--")):
			n = newNode(assignNode, "=", n, nil)
		default:
			return n
		}
	}
}

func (p *parser) attribute(object *node) *node {
	if p.lang == Perl {
		return newNode(binaryNode, "+", object, p.primary())
	}
	if p.tok.kind == symbolToken {
		return object
	}
	return newNode(attrNode, p.word(), object)
}

func (p *parser) subscript(object *node) *node {
	key := newNode(listNode, "", p.items("]")...)
	if len(key.kids) == 1 {
		key = key.kids[0]
	}
	if key.is(pairNode) {
		return newNode(sliceNode, "", object, key.kids[0], key.kids[1])
	}
	return newNode(indexNode, "", object, key)
}

func (p *parser) primary() *node {
	switch {
	case p.tok.kind == numberToken:
		return newNode(numberNode, p.word())
	case p.tok.kind == regexpToken:
		return newNode(regexpNode, p.word())
	case p.tok.kind == stringToken || p.tok.kind == templateToken:
		return p.stringLiteral()
	case p.lang == Python && p.accept("lambda"):
		return p.lambda()
	case p.lang == JavaScript && p.accept("function"):
		return p.function()
	case p.lang == Perl && (p.at("open") || p.at("unlink") || p.at("rename")):
		return p.bareCall()
	case p.tok.kind == nameToken:
		return newNode(nameNode, p.word())
	case p.accept("("):
		items := p.items(")")
		if len(items) == 1 && !items[0].is(spreadNode) {
			return items[0]
		}
		return newNode(listNode, "(", items...)
	case p.accept("["):
		return newNode(listNode, "", p.items("]")...)
	case p.accept("{"):
		return newNode(dictNode, "", p.items("}")...)
	}
	return nil
}

// bareCall parses a Perl call, whose parentheses are optional.
func (p *parser) bareCall() *node {
	name := newNode(nameNode, p.word())
	if p.tok.kind == symbolToken {
		return name
	}
	call := newNode(callNode, "", name, p.binary(comparison))
	for p.accept(",") {
		call.kids = append(call.kids, p.binary(comparison))
	}
	return call
}

func (p *parser) lambda() *node {
	params := newNode(listNode, "")
	for p.tok.kind == nameToken || p.at("*") {
		params.kids = append(params.kids, p.unary())
		p.accept(",")
	}
	p.accept(":")
	return newNode(funcNode, "", params, newNode(jumpNode, "return", p.expression()))
}

// items parses what stands between brackets. A comprehension becomes a spread loop.
func (p *parser) items(closer string) []*node {
	var items []*node
	for !p.done() && !p.accept(closer) {
		before := len(p.rest)
		item := p.item()
		if p.lang == Python && p.at("for") {
			item = newNode(spreadNode, "", p.comprehension(item))
		}
		if item != nil {
			items = append(items, item)
		}
		if p.accept(",") {
			if len(items) == 1 && p.at(closer) && !item.is(keywordNode) && !item.is(pairNode) && item != nil {
				items[0] = newNode(spreadNode, "", newNode(listNode, "", item)) // (x,) is a tuple
			}
		} else if len(p.rest) == before && !p.at(closer) {
			p.next()
		}
	}
	return items
}

func (p *parser) item() *node {
	n := p.expression()
	if p.accept(":") {
		n = newNode(pairNode, "", n, p.expression())
	}
	if p.lang == Python && p.accept("=") {
		if n.is(pairNode) { // a parameter with a type and a default
			n = n.kids[0]
		}
		if n != nil {
			return newNode(keywordNode, n.text, p.expression())
		}
	}
	return n
}

func (p *parser) comprehension(element *node) *node {
	p.descend()
	defer p.ascend()
	switch {
	case p.accept("for"):
		target := p.targets()
		return newNode(forNode, "", target, p.binary(0), p.comprehension(element))
	case p.accept("if"):
		return newNode(ifNode, "", p.binary(0), p.comprehension(element), nil)
	}
	return newNode(jumpNode, "yield", element)
}

// targets parses the variables of a Python loop, and the "in" after them.
func (p *parser) targets() *node {
	n := p.tuple(func() *node { return p.binary(comparison) })
	p.accept("in")
	return n
}

// tuple parses elements that commas alone join.
func (p *parser) tuple(element func() *node) *node {
	first := element()
	if !p.at(",") {
		return first
	}
	n := newNode(listNode, "", first)
	for p.continues(",") && !p.tok.starts {
		n.kids = append(n.kids, element())
	}
	return n
}
