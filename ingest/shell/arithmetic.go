package shell

import (
	"strconv"

	"mvdan.cc/sh/v3/syntax"
)

// arithmetic works out the sums and comparisons that counters use, and makes their assignments.
// Unlike the shell, it does not take a variable it knows nothing of for zero.
func (a *Analyzer) arithmetic(expr syntax.ArithmExpr) (n int, known bool) {
	if !a.spend(16) || !a.descend() {
		return 0, false
	}
	defer a.ascend()
	switch expr := expr.(type) {
	case *syntax.Word:
		text := a.text(expr)
		if values := a.scope.variables[text]; len(values) == 1 {
			text = values[0]
		}
		n, err := strconv.Atoi(text)
		return n, err == nil
	case *syntax.ParenArithm:
		return a.arithmetic(expr.X)
	case *syntax.UnaryArithm:
		n, known := a.arithmetic(expr.X)
		if expr.Op == syntax.Inc || expr.Op == syntax.Dec {
			a.setNumber(expr.X, n+1, known && expr.Op == syntax.Inc)
		}
		return -n, known && expr.Op == syntax.Minus
	case *syntax.BinaryArithm:
		return a.binaryArithmetic(expr)
	}
	return 0, false
}

func (a *Analyzer) binaryArithmetic(expr *syntax.BinaryArithm) (int, bool) {
	x, knowsX := a.arithmetic(expr.X)
	y, knowsY := a.arithmetic(expr.Y)
	known := knowsX && knowsY
	switch expr.Op {
	case syntax.Assgn:
		a.setNumber(expr.X, y, knowsY)
	case syntax.AddAssgn:
		a.setNumber(expr.X, x+y, known)
	case syntax.SubAssgn:
		a.setNumber(expr.X, x-y, known)
	case syntax.Add:
		return x + y, known
	case syntax.Sub:
		return x - y, known
	case syntax.Mul:
		return x * y, known
	case syntax.Lss:
		return min(max(y-x, 0), 1), known
	case syntax.Leq:
		return min(max(y-x+1, 0), 1), known
	}
	return 0, false
}

func (a *Analyzer) setNumber(variable syntax.ArithmExpr, n int, known bool) {
	if word, ok := variable.(*syntax.Word); ok {
		a.scope.set(word.Lit(), numberText(n, known))
	}
}

func numberText(n int, known bool) string {
	if !known {
		return unknown
	}
	return strconv.Itoa(n)
}
