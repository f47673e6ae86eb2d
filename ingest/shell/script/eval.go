package script

import "strings"

type interpreter struct {
	lang   Language
	host   Host
	argv   []string
	frame  *frame
	depth  int
	mocked bool // open has been replaced by a mock
	flow
}

// flow is the state of control within one function call.
type flow struct {
	doubt    int    // how many enclosing branches may not be taken
	jump     string // the break, continue, return or raise under way
	returned value
	yielded  []value
}

// eval follows a node and returns as much of its value as is known.
func (in *interpreter) eval(n *node) value {
	if n == nil || in.jump != "" {
		return value{}
	}
	if in.depth > 2*maxDepth || !in.host.Spend(32) {
		in.host.Opaque()
		return value{}
	}
	in.depth++
	v := in.evalKind(n)
	in.depth--
	if !in.host.Spend(v.size()) {
		return value{}
	}
	return v
}

func (in *interpreter) evalKind(n *node) value {
	switch n.kind {
	case stringNode:
		return stringOf(n.text)
	case numberNode:
		return value{kind: numberValue, text: n.text}
	case nameNode:
		return in.variable(n.text)
	case moduleNode:
		return in.load(n.text)
	case templateNode:
		return stringOf(strings.Join(texts(in.evalItems(n.kids)), ""))
	case listNode:
		list := listOf(in.evalItems(n.kids)...)
		list.altered = len(n.kids) == 1 && n.kids[0].is(spreadNode) && n.kids[0].kids[0].is(forNode)
		return list
	case dictNode:
		return in.evalDict(n)
	case pairNode:
		return listOf(in.eval(n.kids[0]), in.eval(n.kids[1]))
	case attrNode:
		return in.attribute(in.eval(n.kids[0]), n.text)
	case indexNode:
		return in.index(in.eval(n.kids[0]), in.eval(n.kids[1]))
	case sliceNode:
		return slice(in.eval(n.kids[0]), in.bound(n.kids[1]), in.bound(n.kids[2]))
	case callNode:
		return in.evalCall(n)
	case notNode:
		if truth, known := in.eval(n.kids[0]).truth(); known {
			return boolOf(!truth)
		}
	case binaryNode:
		return in.evalBinary(n)
	case assignNode:
		return in.evalAssign(n)
	case funcNode:
		f := value{kind: funcValue, object: &object{function: n, closure: in.frame}}
		in.frame.set(n.text, f)
		return f
	case globalNode:
		in.frame.share(n.text)
	case regexpNode:
		return value{kind: regexpValue, text: n.text}
	case classNode:
		in.defineClass(n)
	case formatNode:
		return stringOf(in.eval(n.kids[0]).format(n.text))
	case maybeNode:
		return in.maybe(n.kids[0])
	case ifNode:
		return in.evalIf(n)
	case forNode:
		return in.evalFor(n)
	case jumpNode:
		in.evalJump(n)
	default:
		for _, kid := range n.kids {
			in.eval(kid)
		}
	}
	return value{}
}

func (in *interpreter) variable(name string) value {
	if v, ok := in.frame.get(name); ok {
		return v
	}
	return in.constant(name)
}

func (in *interpreter) bound(n *node) value {
	if n == nil {
		return value{kind: noneValue}
	}
	return in.eval(n)
}

func (in *interpreter) evalItems(nodes []*node) []value {
	items := make([]value, 0, len(nodes))
	for _, n := range nodes {
		if n.is(spreadNode) {
			items = append(items, in.spread(n.kids[0]).elements()...)
		} else {
			items = append(items, in.eval(n))
		}
	}
	return items
}

// spread evaluates what is spread, which for a comprehension is all that it yields.
func (in *interpreter) spread(n *node) value {
	if !n.is(forNode) {
		return in.eval(n)
	}
	outer := in.yielded
	in.yielded = nil
	in.eval(n)
	items := in.yielded
	in.yielded = outer
	return listOf(items...)
}

// evalDict also takes a Python set, as a dictionary without values.
func (in *interpreter) evalDict(n *node) value {
	dict := value{kind: dictValue, object: &object{}}
	for _, kid := range n.kids {
		switch {
		case in.lang == JavaScript && kid.is(nameNode):
			dict.put(stringOf(kid.text), in.eval(kid))
		case in.lang == JavaScript && kid.is(pairNode) && kid.kids[0].is(nameNode):
			dict.put(stringOf(kid.kids[0].text), in.eval(kid.kids[1]))
		case in.lang == JavaScript && kid.is(pairNode) && kid.kids[0].is(listNode):
			dict.put(in.eval(kid.kids[0]).elements()[0], in.eval(kid.kids[1]))
		default:
			for _, item := range in.evalItems([]*node{kid}) {
				if item.kind == listValue && len(item.items) == 2 {
					dict.put(item.items[0], item.items[1])
				} else {
					dict.put(item, value{})
				}
			}
		}
	}
	return dict
}

func (in *interpreter) evalAssign(n *node) value {
	v := in.eval(n.kids[1])
	if n.text != "=" && n.text != ":=" {
		v = operate(n.text[:1], in.eval(n.kids[0]), v)
	}
	// A flag or a counter that is set in a branch can no longer settle a condition.
	if target := n.kids[0]; in.doubt > 0 && target.is(nameNode) && (v.kind == numberValue || v.kind == noneValue) {
		if _, isSet := in.frame.get(target.text); isSet {
			v = value{}
		}
	}
	in.bind(n.kids[0], v)
	return v
}

func (in *interpreter) bind(target *node, v value) {
	if target == nil || !in.host.Spend(32) {
		return
	}
	switch target.kind {
	case nameNode:
		in.frame.set(target.text, v)
	case listNode:
		for i, kid := range target.kids {
			in.bind(kid, in.index(v, numberOf(i)))
		}
	case dictNode:
		for _, kid := range target.kids {
			if kid.is(pairNode) && kid.kids[0] != nil {
				in.bind(kid.kids[1], in.attribute(v, kid.kids[0].text))
			} else {
				in.bind(kid, in.attribute(v, kid.text))
			}
		}
	case spreadNode:
		in.bind(target.kids[0], value{})
	case indexNode:
		if dict := in.eval(target.kids[0]); dict.kind == dictValue {
			dict.put(in.eval(target.kids[1]), v)
		}
	case attrNode:
		if dict := in.eval(target.kids[0]); dict.kind == dictValue || dict.kind == instanceValue {
			dict.put(stringOf(target.text), v)
		}
	}
}

func (in *interpreter) maybe(n *node) value {
	in.doubt++
	v := in.eval(n)
	in.doubt--
	return v
}

func (in *interpreter) evalIf(n *node) value {
	truth, known := in.eval(n.kids[0]).truth()
	switch {
	case known && truth:
		return in.eval(n.kids[1])
	case known:
		return in.eval(n.kids[2])
	}
	then, otherwise := in.maybe(n.kids[1]), in.maybe(n.kids[2])
	switch {
	case then == otherwise:
		return then
	case then.kind == stringValue && otherwise.kind == stringValue:
		return value{kind: eitherValue, text: then.text}
	}
	return value{}
}

func (in *interpreter) evalFor(n *node) value {
	items := in.eval(n.kids[1])
	if items.object == nil {
		in.doubt++
		defer func() { in.doubt-- }()
	}
	for _, item := range items.elements() {
		if in.jump != "" {
			break
		}
		in.bind(n.kids[0], item)
		in.eval(n.kids[2])
		if in.jump == "continue" {
			in.jump = ""
		}
	}
	if in.jump == "break" {
		in.jump = ""
	}
	return value{}
}

// evalJump ignores a jump that may not be reached, so that the code after it is followed too.
func (in *interpreter) evalJump(n *node) {
	v := in.eval(n.kids[0])
	switch {
	case n.text == "yield":
		in.yielded = append(in.yielded, v)
		return
	case n.text != "return":
	case in.doubt > 0 && !v.isText() || in.returned.kind == libraryValue && !v.isText():
		in.returned = library(Unknown) // one of several results, which settles no condition
	default:
		in.returned = v
	}
	if in.doubt == 0 && n.text != "raise" && n.text != "throw" {
		in.jump = n.text
	}
}
