package settings

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// expand gives a word's fields, of which there is at least one.
func (l *launch) expand(word *syntax.Word) []string {
	defaulted := map[string]bool{}
	plain := true
	syntax.Walk(word, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.CmdSubst:
			return false
		case *syntax.ProcSubst, *syntax.ArithmExp, *syntax.ExtGlob:
			plain = false
		case *syntax.ParamExp: // only forms whose result stays small
			plain = plain && n.Param != nil && !n.Length && !n.Excl && n.Index == nil && n.Slice == nil && n.Repl == nil
			if plain && n.Exp != nil && (n.Exp.Op == syntax.DefaultUnsetOrNull || n.Exp.Op == syntax.DefaultUnset) {
				defaulted[n.Param.Value] = true
			}
		case *syntax.Lit:
			plain = plain && !strings.Contains(n.Value, "{")
		}
		return plain
	})
	if !plain {
		return []string{unknown}
	}
	fields, err := expand.Fields(&expand.Config{
		Env: expand.FuncEnviron(func(name string) string {
			if value, ok := l.lookUp(name); ok || defaulted[name] {
				return value
			}
			return unset(name)
		}),
		CmdSubst: l.substitute,
	}, word)
	const longestWord = 1 << 14 // so that a variable cannot double on every line
	if err != nil || len(fields) == 0 || len(strings.Join(fields, "")) > longestWord {
		return []string{unknown}
	}
	return fields
}

// substitute knows the substitutions by which hooks find their own files.
func (l *launch) substitute(output io.Writer, subst *syntax.CmdSubst) error {
	var words []string
	if len(subst.Stmts) == 1 && firstWord(subst.Stmts[0]) != "" {
		for _, arg := range subst.Stmts[0].Cmd.(*syntax.CallExpr).Args {
			words = append(words, l.expand(arg)...)
		}
	}
	var result string
	switch {
	case len(words) == 2 && words[0] == "dirname" && !strings.Contains(words[1], unknown):
		result = filepath.Dir(words[1])
	case slices.Equal(words, []string{"pwd"}):
		result = "."
	case strings.Join(words, " ") == "git rev-parse --show-toplevel":
		result = l.Root
	default:
		return errors.ErrUnsupported
	}
	_, err := io.WriteString(output, result)
	return err
}
