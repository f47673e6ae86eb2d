package script

import "cmp"

type interpreter struct {
	lang  Language
	host  Host
	argv  []string
	frame *frame
	depth int
	flow
}

// flow is the state of control within one function call.
type flow struct {
	doubt    int    // how many enclosing branches may not be taken
	jump     string // the break, continue or return under way
	returned value
}

// descend pays for a step over some tokens, and reports whether it may be taken. The caller then owes an ascend.
func (in *interpreter) descend(tokens int) bool {
	if in.depth > 2*maxDepth || !in.host.Spend(tokenCost+tokens) {
		in.host.Opaque()
		return false
	}
	in.depth++
	return true
}

func (in *interpreter) ascend() { in.depth-- }

// doubting enters code that may not run.
func (in *interpreter) doubting() (leave func()) {
	in.doubt++
	return func() { in.doubt-- }
}

// leave ignores a jump that may not be reached, so that the code after it is followed too.
func (in *interpreter) leave(jump string) {
	if in.doubt == 0 {
		in.jump = jump
	}
}

// run follows a block of statements.
func (in *interpreter) run(block code) {
	if !in.descend(len(block)) {
		return
	}
	defer in.ascend()
	var indent string
	var taken value // whether a branch of the last if was
	for len(block) > 0 && in.jump == "" && in.host.Spend(tokenCost) {
		var s statement
		switch {
		case block[0].kind == lineToken:
			indent, block = block[0].text, block[1:]
			continue
		case block[0].is(";", "async", "export"):
			block = block[1:]
			continue
		case in.lang == Python:
			s, block = block.cutPython(indent)
		default:
			s, block = block.cutJavaScript()
		}
		taken = in.execute(s, taken)
	}
}

// execute is told whether an earlier branch of the same if was taken, and answers that for the next.
func (in *interpreter) execute(s statement, taken value) value {
	switch s.keyword {
	case "if":
		return in.branch(s, boolOf(false))
	case "elif", "else":
		return in.branch(s, taken)
	case "for", "while":
		in.loop(s.head, func() { in.run(s.body) })
	case "with", "try", "finally":
		in.enter(s.head)
		in.run(s.body)
	case "def", "function":
		in.frame.set(s.head.at(0).text, in.define(s.head.at(1).inner, code{{groupToken, "{", s.body}}))
	case "return":
		// A result that may not be reached settles no condition, but as a path it is the best guess there is.
		if v := in.eval(s.head); v.isText() || in.doubt == 0 && in.returned == none {
			in.returned = v
		} else if in.returned == none {
			in.returned = value{}
		}
		in.leave(s.keyword)
	case "break", "continue":
		in.leave(s.keyword)
	case "import", "from":
		in.importNames(s)
	case "global":
		for _, name := range s.head {
			in.frame.shared[name.text] = true
		}
	case "class":
		in.host.Opaque()
	case "":
		if in.lang == JavaScript {
			in.evalItems(s.head) // its comma binds less tightly than an assignment
		} else {
			in.eval(s.head)
		}
	}
	return value{}
}

func (in *interpreter) branch(s statement, taken value) value {
	if taken == boolOf(true) {
		return taken
	}
	holds, known := in.eval(s.head).truth()
	if s.keyword == "else" {
		holds, known = true, true
	}
	if known && !holds {
		return taken
	}
	if !known || taken.varies() {
		defer in.doubting()()
	}
	if in.run(s.body); known {
		return boolOf(true)
	}
	return value{}
}

// loop follows a body once for each item that the head names, or once in all if it names none.
func (in *interpreter) loop(head code, body func()) {
	target, source, named := head.cut("in", "of")
	if !named {
		in.eval(head)
		target, _, _ = head.cut("=") // a counter
	}
	items := in.eval(source)
	if items.object == nil {
		defer in.doubting()()
	}
	for _, item := range items.elements() {
		if in.jump != "" || !in.host.Spend(tokenCost) {
			break
		}
		in.bind(target, item)
		if body(); in.jump == "continue" {
			in.jump = ""
		}
	}
	if in.jump == "break" {
		in.jump = ""
	}
}

// enter follows the head of a with statement.
func (in *interpreter) enter(head code) {
	if len(head) == 1 && head[0].opens("(") {
		head = head[0].inner
	}
	for _, item := range head.items() {
		source, target, _ := item.cut("as")
		in.bind(target, in.eval(source))
	}
}

func (in *interpreter) importNames(s statement) {
	if in.lang == JavaScript {
		target, module, _ := s.head.cut("from")
		in.bind(target, in.load(in.eval(module).String()))
		return
	}
	prefix, names := "", s.head
	if module, rest, found := s.head.cut("import"); found {
		if prefix, names = module.spelled()+".", rest; rest.at(0).opens("(") {
			names = rest[0].inner
		}
	}
	for _, item := range names.items() {
		if name, alias, _ := item.cut("as"); in.host.Spend(len(prefix)) {
			module := in.load(prefix + name.spelled())
			in.frame.set(cmp.Or(alias.spelled(), name.spelled()), module)
		}
	}
}

func (in *interpreter) assign(target code, op string, source code) value {
	v := in.eval(source)
	if op != "=" && op != ":=" {
		v = operate(op[:1], in.eval(target), v)
	}
	// A flag or a counter that is set in a branch can no longer settle a condition.
	if _, isSet := in.frame.get(target.last().text); isSet && in.doubt > 0 && (v.kind == numberValue || v == none) {
		v = value{}
	}
	in.bind(target, v)
	return v
}

func (in *interpreter) bind(target code, v value) {
	if !in.descend(len(target)) {
		return
	}
	defer in.ascend()
	target, _, _ = target.cut(":") // a type may follow
	before, last := target[:max(0, len(target)-1)], target.last()
	switch _, _, isTuple := target.cut(","); {
	case isTuple:
		in.bindItems(target, v)
	case last.opens("[") && before.last().endsValue():
		if dict := in.eval(before); dict.kind == dictValue {
			dict.put(in.eval(last.inner), v)
		}
	case last.opens("[") || last.opens("("):
		in.bindItems(last.inner, v)
	case last.opens("{"):
		for _, field := range last.inner.withoutLines().items() {
			in.bind(field[len(field)-1:], in.index(v, stringOf(field[0].text)))
		}
	case !before.last().is("."):
		in.frame.set(last.text, v)
	}
}

func (in *interpreter) bindItems(targets code, list value) {
	for i, target := range targets.items() {
		in.bind(target, in.index(list, numberOf(i)))
	}
}
