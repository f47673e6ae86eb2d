package shell

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (a *Analyzer) runFor(clause *syntax.ForClause, ctx context) result {
	a.effects.Shapes |= Loop
	ctx.last = false
	iter, ok := clause.Loop.(*syntax.WordIter)
	if !ok {
		return a.runCounted(clause.Loop.(*syntax.CStyleLoop), clause.Do, ctx)
	}
	var items []string
	if !iter.InPos.IsValid() {
		items = a.scope.params
	}
	for _, word := range iter.Items {
		items = a.appendFields(items, word)
	}
	var r result
	for _, item := range items {
		a.scope.set(iter.Name.Value, item)
		r = a.then(r, a.runList(clause.Do, ctx), ctx)
		if !a.nextRound() {
			break
		}
	}
	return result{out: r.out}
}

// runWhile follows "while read" line by line. Any other loop is walked once.
func (a *Analyzer) runWhile(clause *syntax.WhileClause, ctx context) result {
	a.effects.Shapes |= Loop
	var r result
	for input := ctx.stdin; ; {
		line := input
		line.text, input.text = firstLine(input.text)
		read := a.runList(clause.Cond, context{stdin: line})
		if read.status != succeeds || line.text == "" {
			return a.then(r, a.runUncounted(clause.Do, context{captured: ctx.captured}), ctx)
		}
		r = a.then(r, a.runList(clause.Do, context{captured: ctx.captured}), ctx)
		if !a.nextRound() || input.text == "" {
			return result{out: r.out}
		}
	}
}

// runUncounted walks the body of a loop that runs an unknown number of times.
func (a *Analyzer) runUncounted(body []*syntax.Stmt, ctx context) result {
	a.doubt++
	r := a.runList(body, ctx)
	a.doubt--
	return result{out: r.out}
}

// nextRound settles a break or continue, and reports whether the loop goes on.
func (a *Analyzer) nextRound() bool {
	goesOn := a.jump <= continueLoop
	if a.jump <= breakLoop {
		a.jump = noJump
	}
	return goesOn && a.spend(statementCost)
}

// runCounted follows for ((...)) for as long as its condition is known and the count is modest.
func (a *Analyzer) runCounted(loop *syntax.CStyleLoop, body []*syntax.Stmt, ctx context) result {
	var r result
	a.arithmetic(loop.Init)
	for range maxRounds {
		holds, known := a.arithmetic(loop.Cond)
		if !known {
			break
		}
		if holds == 0 {
			return result{out: r.out}
		}
		if r = a.then(r, a.runList(body, ctx), ctx); !a.nextRound() {
			return result{out: r.out}
		}
		a.arithmetic(loop.Post)
	}
	if init, ok := loop.Init.(*syntax.BinaryArithm); ok {
		a.setNumber(init.X, 0, false)
	}
	return a.then(r, a.runUncounted(body, ctx), ctx)
}

// test settles [[ ... ]] when it compares known strings.
func (a *Analyzer) test(expr syntax.TestExpr) status {
	if binary, ok := expr.(*syntax.BinaryTest); ok {
		left, isWord := binary.X.(*syntax.Word)
		right, isAlsoWord := binary.Y.(*syntax.Word)
		if isWord && isAlsoWord {
			return compare(binary.Op.String(), a.matches(a.text(left), a.text(right)))
		}
	}
	if unary, ok := expr.(*syntax.UnaryTest); ok {
		if word, isWord := unary.X.(*syntax.Word); isWord {
			return a.testOne(unary.Op.String(), a.text(word))
		}
	}
	a.scan(expr)
	return either
}

// runTest settles test and [ ... ] when they compare known strings.
func runTest(c *call) {
	c.print("")
	args := c.args
	if c.name == "[" && len(args) > 0 {
		args = args[:len(args)-1]
	}
	if len(args) == 2 {
		c.status = c.testOne(args[0], args[1])
	}
	if len(args) == 3 && !isHidden(args[0]) && !isHidden(args[2]) {
		c.status = compare(args[1], statusOf(args[0] == args[2]))
	}
}

// testOne settles whether a known string is empty, or a file that the command wrote exists.
func (a *Analyzer) testOne(operator, operand string) status {
	switch {
	case isHidden(operand):
	case operator == "-n" || operator == "-z":
		return statusOf((operand == "") == (operator == "-z"))
	case listed("-e -f", operator) && a.ledger.file(a.abs(operand)) != nil:
		return succeeds
	}
	return either
}

func compare(operator string, equal status) status {
	switch operator {
	case "=", "==", "-eq":
		return equal
	case "!=", "-ne":
		return equal.not()
	}
	return either
}

// matches reports whether subject fits a shell pattern, in which * also spans slashes.
func (a *Analyzer) matches(subject, pattern string) status {
	if isHidden(subject) || !isKnown(pattern) || !a.spend(len(subject)*len(pattern)) {
		return either
	}
	ok, err := path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(subject, "/", "\x00"))
	if err != nil {
		return either
	}
	return statusOf(ok)
}
