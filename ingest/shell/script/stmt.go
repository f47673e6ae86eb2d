package script

import "strings"

func parse(lang Language, code string, host Host) *node {
	p := newParser(lang, code, 0, host)
	return p.block(func() bool { return false })
}

// block parses statements until it is over. JavaScript's functions are declared before the rest runs.
func (p *parser) block(over func() bool) *node {
	var functions, statements []*node
	for !p.done() && !over() {
		before := len(p.rest)
		switch n := p.statement(); {
		case n.is(funcNode) && p.lang == JavaScript:
			functions = append(functions, n)
		case n != nil:
			statements = append(statements, n)
		}
		if len(p.rest) == before && !over() {
			p.next()
		}
	}
	return newNode(blockNode, "", append(functions, statements...)...)
}

func (p *parser) statement() *node {
	p.descend()
	defer p.ascend()
	switch {
	case p.at("return") || p.at("raise") || p.at("throw") || p.at("continue") || p.at("break") || p.at("yield"):
		n := newNode(jumpNode, p.word(), nil)
		if !p.tok.starts {
			n.kids[0] = p.tuple(p.expression)
		}
		return n
	case p.lang == Python:
		return p.pythonStatement()
	}
	return p.bracedStatement()
}

func (p *parser) pythonStatement() *node {
	indent := p.tok.indent
	p.accept("async")
	switch {
	case p.accept("import"):
		return p.pythonImports("")
	case p.accept("from"):
		module := p.dottedName()
		p.accept("import")
		return p.pythonImports(module + ".")
	case p.accept("def"):
		name := p.word()
		p.accept("(")
		return newNode(funcNode, name, newNode(listNode, "", p.items(")")...), p.suite(indent))
	case p.accept("if"):
		return p.pythonIf(indent)
	case p.accept("for"):
		return newNode(forNode, "", p.targets(), p.tuple(p.expression), p.suite(indent))
	case p.accept("while"):
		return newNode(forNode, "", nil, newNode(unknownNode, "", p.expression()), p.suite(indent))
	case p.accept("with"):
		return p.pythonWith(indent)
	case p.accept("try") || p.accept("finally"):
		return p.suite(indent)
	case p.accept("except"):
		p.suite(indent)
		return nil
	case p.accept("else"):
		return newNode(maybeNode, "", p.suite(indent))
	case p.accept("class"):
		return newNode(classNode, p.word(), p.suite(indent))
	case p.accept("global") || p.accept("nonlocal"):
		n := newNode(blockNode, "")
		for more := true; more; more = p.accept(",") {
			n.kids = append(n.kids, newNode(globalNode, p.word()))
		}
		return n
	case p.accept("assert") || p.accept("del"):
		return p.tuple(p.expression)
	}
	return p.pythonAssignment()
}

func (p *parser) pythonAssignment() *node {
	p.descend()
	defer p.ascend()
	n := p.tuple(p.expression)
	if p.continues(":") {
		p.expression() // a type
	}
	if p.atAssignment() {
		return newNode(assignNode, p.word(), n, p.pythonAssignment())
	}
	return n
}

// suite skips what is left of a header and parses the body under it.
func (p *parser) suite(indent int) *node {
	for !p.tok.starts && !p.accept(":") {
		p.next()
	}
	return p.block(func() bool { return p.tok.starts && p.tok.indent <= indent })
}

func (p *parser) pythonIf(indent int) *node {
	p.descend()
	defer p.ascend()
	n := newNode(ifNode, "", p.expression(), p.suite(indent), nil)
	switch {
	case p.tok.indent != indent:
	case p.accept("elif"):
		n.kids[2] = p.pythonIf(indent)
	case p.accept("else"):
		n.kids[2] = p.suite(indent)
	}
	return n
}

func (p *parser) pythonWith(indent int) *node {
	n := newNode(blockNode, "")
	for more := true; more; more = p.accept(",") {
		item := p.expression()
		if p.accept("as") {
			item = newNode(assignNode, "=", p.unary(), item)
		}
		n.kids = append(n.kids, item)
	}
	n.kids = append(n.kids, p.suite(indent))
	return n
}

func (p *parser) dottedName() string {
	var name strings.Builder
	name.WriteString(p.word())
	for p.continues(".") {
		name.WriteString("." + p.word())
	}
	return name.String()
}

// pythonImports turns imports into assignments. A name that is never assigned stands for itself,
// so "import os" needs none.
func (p *parser) pythonImports(prefix string) *node {
	n := newNode(blockNode, "")
	p.accept("(")
	for more := true; more && !p.at(")") && p.host.Spend(nodeCost+len(prefix)); more = p.accept(",") {
		name := p.dottedName()
		module := newNode(moduleNode, prefix+name)
		if p.accept("as") {
			name = p.word()
		}
		n.kids = append(n.kids, newNode(assignNode, "=", newNode(nameNode, name), module))
	}
	return n
}

func (p *parser) bracedStatement() *node {
	switch {
	case p.accept("{"):
		n := p.block(func() bool { return p.at("}") })
		p.accept("}")
		return n
	case p.lang != JavaScript:
	case p.accept("if"):
		n := newNode(ifNode, "", p.primary(), p.statement(), nil)
		if p.accept(";"); p.accept("else") {
			n.kids[2] = p.statement()
		}
		return n
	case p.accept("for"):
		return p.bracedFor()
	case p.accept("while") || p.accept("switch"):
		return newNode(forNode, "", nil, newNode(unknownNode, "", p.primary()), p.statement())
	case p.accept("try") || p.accept("finally") || p.accept("do") || p.accept("export"):
		return p.statement()
	case p.accept("catch"):
		if p.at("(") {
			p.primary()
		}
		p.statement()
		return nil
	case p.accept("import"):
		return p.bracedImport()
	}
	return p.tuple(p.expression)
}

func (p *parser) bracedFor() *node {
	p.accept("await")
	p.accept("(")
	target := p.binary(comparison)
	if !p.accept("of") && !p.accept("in") {
		return newNode(forNode, "", target, p.countedRange(), p.statement())
	}
	items := p.expression()
	p.accept(")")
	return newNode(forNode, "", target, items, p.statement())
}

// countedRange turns what is left of for (let i = 0; i < n; i++) into range(0, n).
func (p *parser) countedRange() *node {
	p.accept("=")
	parts := p.items(")")
	if len(parts) != 3 || !parts[1].is(binaryNode) || !strings.HasPrefix(parts[1].text, "<") || parts[2].text != "=" {
		return newNode(unknownNode, "", parts...)
	}
	end := parts[1].kids[1]
	if parts[1].text == "<=" {
		end = newNode(binaryNode, "+", end, newNode(numberNode, "1"))
	}
	return newNode(callNode, "", newNode(nameNode, "range"), parts[0], end)
}

// bracedImport turns an import into the assignment that require would need.
func (p *parser) bracedImport() *node {
	require := newNode(nameNode, "require")
	if p.at("(") {
		return p.postfix(require)
	}
	var targets []*node
	for p.tok.kind != stringToken && !p.done() && !p.accept("from") && p.host.Spend(nodeCost) {
		switch {
		case p.accept("{"):
			targets = append(targets, p.importedNames())
		case p.tok.kind == nameToken && !p.at("as"):
			targets = append(targets, p.primary())
		default:
			p.next()
		}
	}
	module := newNode(callNode, "", require, p.primary())
	n := newNode(blockNode, "", module)
	for _, target := range targets {
		n.kids = append(n.kids, newNode(assignNode, "=", target, module))
	}
	return n
}

func (p *parser) importedNames() *node {
	pattern := newNode(dictNode, "")
	for !p.done() && !p.accept("}") {
		name := newNode(nameNode, p.word())
		if p.accept("as") {
			name = newNode(pairNode, "", name, newNode(nameNode, p.word()))
		}
		pattern.kids = append(pattern.kids, name)
		p.accept(",")
	}
	return pattern
}

func (p *parser) function() *node {
	name := ""
	if p.accept("*"); !p.at("(") {
		name = p.word()
	}
	p.accept("(")
	return newNode(funcNode, name, newNode(listNode, "", p.items(")")...), p.statement())
}
