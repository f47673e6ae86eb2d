package shell

import (
	"slices"
	"strconv"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// parameter expands $name in all its forms.
func (a *Analyzer) parameter(p *syntax.ParamExp) []string {
	if p.Param == nil || p.Param.Value == "" || p.Length || !a.descend() {
		return []string{unknown}
	}
	defer a.ascend()
	name := p.Param.Value
	values, ok := a.lookup(name)
	switch {
	case p.Excl:
		values, ok = a.lookup(keysOf(name))
	case ok && name != "@" && name != "*":
		values = a.index(name, values, p.Index)
	}
	if p.Exp != nil && isDefault(p.Exp.Op) && (!ok || len(values) == 0 || values[0] == "") {
		fallback := a.text(p.Exp.Word)
		if p.Exp.Op == syntax.AssignUnset || p.Exp.Op == syntax.AssignUnsetOrNull {
			a.scope.set(name, fallback)
		}
		return []string{fallback}
	}
	if !ok {
		// The name tells one unknown from another, so that writing $a and removing $b do not cancel.
		values = []string{unknown + name}
	}
	results := make([]string, len(values))
	for i, v := range values {
		if !a.spend(len(v) + 16) {
			return []string{unknown}
		}
		results[i] = a.transform(v, p)
	}
	return results
}

func isDefault(op syntax.ParExpOperator) bool {
	return op == syntax.DefaultUnset || op == syntax.DefaultUnsetOrNull || op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull
}

func (a *Analyzer) index(name string, values []string, index syntax.ArithmExpr) []string {
	if index == nil {
		return values[:min(1, len(values))]
	}
	if word, ok := index.(*syntax.Word); ok {
		key := a.text(word)
		if key == "@" || key == "*" {
			return values
		}
		n, err := strconv.Atoi(key)
		if keys := a.scope.variables[keysOf(name)]; keys != nil && a.spend(len(keys)) {
			n, err = slices.Index(keys, key), nil
		}
		if err == nil && 0 <= n && n < len(values) {
			return values[n : n+1]
		}
	}
	return []string{unknown}
}

// transform applies the operator of ${name%x}, ${name/x/y} and the like to value.
func (a *Analyzer) transform(value string, p *syntax.ParamExp) string {
	const maxOperand, patternCost = 512, 8 << 10
	size := len(value)
	operand := func(word *syntax.Word) *syntax.Word {
		s := a.text(word)
		size = max(size, len(s))
		return &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: s}}}
	}
	var flat syntax.ParamExp
	switch {
	case p.Exp != nil:
		flat.Exp = &syntax.Expansion{Op: p.Exp.Op, Word: operand(p.Exp.Word)}
	case p.Repl != nil:
		flat.Repl = &syntax.Replace{All: p.Repl.All, Orig: operand(p.Repl.Orig), With: operand(p.Repl.With)}
	case p.Slice != nil:
		return a.substring(value, p.Slice)
	default:
		return value
	}
	if size > maxOperand || flat.Exp != nil && flat.Exp.Op == syntax.OtherParamOps || !a.spend(patternCost+size*size) {
		return unknown
	}
	flat.Param = &syntax.Lit{Value: "v"}
	config := expand.Config{Env: expand.FuncEnviron(func(string) string { return value })}
	out, err := expand.Literal(&config, &syntax.Word{Parts: []syntax.WordPart{&flat}})
	if err != nil || isHidden(value) && !isHidden(out) {
		return unknown
	}
	return out
}

func (a *Analyzer) substring(value string, slice *syntax.Slice) string {
	start, known := a.arithmetic(slice.Offset)
	if !known || isHidden(value) || start < 0 || start > len(value) {
		return unknown
	}
	if slice.Length == nil {
		return value[start:]
	}
	length, known := a.arithmetic(slice.Length)
	if !known || length < 0 {
		return unknown
	}
	return value[start:][:min(length, len(value)-start)]
}
