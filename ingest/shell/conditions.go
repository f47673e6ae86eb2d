package shell

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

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
