package script

import (
	"slices"
	"strings"
)

// The operators, from the loosest to the tightest.
const (
	assigning = iota
	defining
	looping
	listing
	choosing
	either
	both
	negating
	comparing
	adding
	dividing
	operand // no operator
)

func (t token) level() int {
	if t.kind != wordToken {
		return operand
	}
	switch t.text {
	case "=", "+=", "-=", ":=", "++":
		return assigning
	case "=>", "lambda":
		return defining
	case "for":
		return looping
	case ",":
		return listing
	case "if", "?", ":":
		return choosing
	case "or", "||", "??":
		return either
	case "and", "&&":
		return both
	case "not", "!":
		return negating
	case "==", "!=", "===", "!==", "<", ">", "<=", ">=", "in", "is":
		return comparing
	case "+", "-", "|", "&":
		return adding
	case "/", "%", "*":
		return dividing
	}
	return operand
}

// loosest finds the operator that is applied last: the leftmost of its level, or in arithmetic the rightmost.
func (c code) loosest() (at, level int) {
	level = operand
	for i, t := range c {
		if l := t.level(); l < level || l == level && l >= adding {
			at, level = i, l
		}
	}
	return at, level
}

// eval follows an expression and returns as much of its value as is known.
func (in *interpreter) eval(c code) value {
	if len(c) == 0 || in.jump != "" || !in.descend(len(c)) {
		return value{}
	}
	defer in.ascend()
	if v := in.apply(c); in.host.Spend(v.size()) {
		return v
	}
	return value{}
}

func (in *interpreter) apply(c code) value {
	at, level := c.loosest()
	left, op, right := c[:at], c[at].text, c[at+1:]
	switch level {
	case assigning:
		return in.assign(left, op, right)
	case defining:
		if op == "lambda" {
			left, right, _ = right.cut(":")
		} else if left.last().opens("(") {
			left = left.last().inner
		}
		return in.define(left, right)
	case looping:
		return listOf(in.comprehend(left, right)...)
	case listing:
		return listOf(in.evalItems(c)...)
	case choosing:
		return in.choose(left, op, right)
	case either, both:
		return in.evalLogic(in.eval(left), level == either, right)
	case operand:
		return in.evalOperand(c[:len(c)-1], c.last())
	}
	return operate(op, in.eval(left), in.eval(right))
}

// evalOperand applies a call, an index or an attribute to what stands before it. A word such as await is passed over.
func (in *interpreter) evalOperand(before code, last token) value {
	switch applies := before.last().endsValue(); {
	case before.last().is("."):
		return in.index(in.eval(before[:len(before)-1]), stringOf(last.text))
	case applies && last.opens("("):
		return in.evalCall(before, last.inner)
	case applies && last.opens("["):
		if from, to, isSlice := last.inner.cut(":"); isSlice && len(to) == 0 {
			return tail(in.eval(before), in.eval(from))
		}
		return in.index(in.eval(before), in.eval(last.inner))
	case last.opens("{") && before.last().opens("("):
		return in.define(before.last().inner, code{last})
	case last.opens("`"):
		return in.evalString(before, last.inner)
	case last.opens("("):
		return in.eval(last.inner)
	case last.opens("["):
		return listOf(in.evalItems(last.inner)...)
	case last.opens("{"):
		return in.evalDict(last.inner.withoutLines())
	case last.kind == stringToken:
		return stringOf(last.text)
	}
	if v, ok := in.frame.get(last.text); ok {
		return v
	}
	return in.constant(last.text)
}

// evalString joins the pieces of a string, and a string that stands right before it.
func (in *interpreter) evalString(before, pieces code) value {
	var parts []string
	if before.last().opens("`") {
		parts = append(parts, in.eval(before).String())
	}
	for i := range pieces {
		parts = append(parts, in.eval(pieces[i:i+1]).String())
	}
	return stringOf(strings.Join(parts, ""))
}

func (in *interpreter) evalItems(c code) (items []value) {
	if element, loop, ok := c.cut("for"); ok {
		return in.comprehend(element, loop)
	}
	for _, item := range c.items() {
		if item[0].is("*", "...") { // a spread
			items = append(items, in.eval(item[1:]).elements()...)
		} else {
			items = append(items, in.eval(item))
		}
	}
	return items
}

// comprehend follows "element for loop", where loop may end in a condition.
func (in *interpreter) comprehend(element, loop code) (items []value) {
	loop, inner, nested := loop.cut("for")
	loop, condition, _ := loop.cut("if")
	in.loop(loop, func() {
		switch holds, known := in.eval(condition).truth(); {
		case known && !holds:
		case nested && in.descend(len(inner)):
			items = append(items, in.comprehend(element, inner)...)
			in.ascend()
		default:
			items = append(items, in.eval(element))
		}
	})
	return items
}

// evalDict also takes a Python set, as a dictionary of its members.
func (in *interpreter) evalDict(c code) value {
	dict := newDict()
	if _, _, isComprehension := c.cut("for"); isComprehension {
		for _, pair := range in.evalItems(c) {
			dict.put(in.index(pair, numberOf(0)), in.index(pair, numberOf(1)))
		}
		return dict
	}
	for _, field := range c.items() {
		key, item, hasItem := field.cut(":")
		if !hasItem {
			item = key
		}
		if in.lang == JavaScript && key.last().kind == wordToken {
			dict.put(stringOf(key.last().text), in.eval(item))
		} else {
			dict.put(in.eval(key), in.eval(item))
		}
	}
	return dict
}

// choose follows a conditional expression. A colon that is no part of one makes a pair.
func (in *interpreter) choose(left code, op string, right code) value {
	if op == ":" {
		return listOf(in.eval(left), in.eval(right))
	}
	then := left
	condition, otherwise, _ := right.cut("else")
	if op == "?" {
		condition = left
		then, otherwise, _ = right.cut(":")
	}
	switch holds, known := in.eval(condition).truth(); {
	case known && holds:
		return in.eval(then)
	case known:
		return in.eval(otherwise)
	}
	defer in.doubting()()
	first, _ := in.eval(then), in.eval(otherwise)
	if first.kind == stringValue {
		return stringOf(Unknown + first.text) // no path, but enough to tell a file's mode
	}
	return value{}
}

func (in *interpreter) evalLogic(left value, isOr bool, right code) value {
	switch holds, known := left.truth(); {
	case known && holds == isOr:
		return left
	case known:
		return in.eval(right)
	}
	defer in.doubting()()
	if fallback := in.eval(right); isOr && fallback.isText() && fallback.text != "" {
		return fallback // as in env.OUT || "out.txt", it is the best guess there is
	}
	return value{}
}

func operate(op string, left, right value) value {
	switch {
	case op == "+" && (left.kind == listValue || right.kind == listValue):
		return listOf(slices.Concat(left.elements(), right.elements())...)
	case op == "+" && (left.isText() || right.isText()):
		return stringOf(left.String() + right.String())
	case op == "/" && (left.isText() || right.isText()):
		return pathOf(joinPaths(left, right))
	case op == "%" && left.kind == stringValue:
		return fill(left.text, "%s", asList(right).items)
	case (op == "not" || op == "!") && right.isConstant():
		holds, _ := right.truth()
		return boolOf(!holds)
	case op == "in" && right.kind == listValue && left.isConstant() && !slices.ContainsFunc(right.elements(), value.varies):
		return boolOf(slices.Contains(texts(right.items), left.text))
	case (op == "==" || op == "===" || op == "!=" || op == "!==") && left.isConstant() && right.isConstant():
		return boolOf((left.text == right.text) == (op[0] == '='))
	}
	return value{}
}

// fill puts values into the holes of a format. From a hole of another form on, the text is unknown.
func fill(format, hole string, values []value) value {
	pieces := strings.Split(format, hole[:1])
	for i, piece := range pieces[1:] {
		rest, isPlain := strings.CutPrefix(piece, hole[1:])
		if !isPlain {
			return stringOf(strings.Join(pieces[:i+1], "") + Unknown)
		}
		pieces[i+1] = itemAt(values, i).String() + rest
	}
	return stringOf(strings.Join(pieces, ""))
}
