package shell

import (
	"cmp"
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// target is a file that a statement's output is redirected to.
type target struct {
	path   string
	op     Op
	stdout bool
}

// openRedirects connects a statement's input and returns the files that its output goes to.
func (a *Analyzer) openRedirects(stmt *syntax.Stmt, ctx *context) []target {
	var targets []target
	for _, r := range stmt.Redirs {
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			ctx.stdin = stream{a.heredoc(r), "cat", true}
		case syntax.WordHdoc:
			ctx.stdin = stream{a.text(r.Word) + "\n", "cat", true}
		case syntax.RdrIn:
			ctx.stdin = stream{a.input(r.Word), "cat", true}
		case syntax.DplIn, syntax.RdrInOut:
		default:
			if t, ok := a.target(r); ok {
				if splitsValue(stmt, r) {
					t.path = a.abs(unknown) // it may be the rest of a password
				}
				targets = append(targets, t)
				ctx.captured = true
			}
		}
	}
	return targets
}

// splitsValue reports a ">" in the middle of an option or a setting that lacks its quotes, as in "-pab>cd" and "KEY=ab>cd".
func splitsValue(stmt *syntax.Stmt, r *syntax.Redirect) (splits bool) {
	name := r.Word.Lit()
	if stmt.Cmd == nil || stmt.Cmd.Pos().After(r.Pos()) || r.Word.Pos().Offset() != r.OpPos.Offset()+uint(len(r.Op.String())) ||
		name == "" || strings.Contains(name, "/") || isExtension(path.Ext(name)) {
		return false
	}
	syntax.Walk(stmt.Cmd, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Assign:
			splits = splits || n.End().Offset() == r.Pos().Offset()
		case *syntax.Word:
			splits = splits || n.End().Offset() == r.Pos().Offset() && (strings.HasPrefix(n.Lit(), "-") || strings.ContainsAny(n.Lit(), "=:"))
		}
		return !splits
	})
	return splits
}

func isExtension(ext string) bool {
	return len(ext) > 1 && len(ext) <= len(".jsonl") && strings.Trim(ext[1:], "abcdefghijklmnopqrstuvwxyz") == ""
}

func (a *Analyzer) input(word *syntax.Word) string {
	if process, ok := word.Parts[0].(*syntax.ProcSubst); ok {
		return a.substitute(process.Stmts)
	}
	return a.read(a.text(word))
}

func (a *Analyzer) target(r *syntax.Redirect) (target, bool) {
	name := a.text(r.Word)
	if name == "" || name == "/dev/null" || a.shellMissed(name) || r.Op == syntax.DplOut && (name == "-" || isDigit(name[0]) || !isKnown(name)) {
		return target{}, false
	}
	t := target{path: a.abs(name), stdout: r.N == nil || r.N.Value == "1"}
	if strings.HasPrefix(name, unknown) {
		t.path = name // so that it is still known to be unplaced when it is written
	}
	if r.Op == syntax.AppOut || r.Op == syntax.AppAll {
		t.op = Modify
	}
	return t, true
}

func (a *Analyzer) heredoc(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	var body string
	if delimiter := r.Word.Lit(); delimiter != "" && !strings.Contains(delimiter, `\`) {
		body = a.textIn(r.Hdoc, inHeredoc)
	} else if body = r.Hdoc.Lit(); !a.spend(len(body)) {
		return unknown
	}
	if r.Op == syntax.Hdoc {
		return body
	}
	var stripped strings.Builder
	for line := range strings.Lines(body) {
		stripped.WriteString(strings.TrimLeft(line, "\t"))
	}
	return stripped.String()
}

// writeRedirects sends a statement's output to its targets and returns what is left to print.
func (a *Analyzer) writeRedirects(targets []target, r result, ctx context) result {
	for _, t := range targets {
		if !t.stdout {
			a.writeStream(t.path, t.op, stream{text: unknown, program: r.out.program}, false)
			continue
		}
		a.writeStream(t.path, t.op, r.out, ctx.last)
		r.out.text = ""
	}
	return r
}

// writeStream records that s ends up in a file. A program's output is written even when it fails.
func (a *Analyzer) writeStream(file string, op Op, s stream, last bool) {
	if file == "" {
		return
	}
	c := Change{Path: a.abs(file), Unplaced: a.isUnplaced(file), Op: op, Via: Output, Program: cmp.Or(s.program, "bash")}
	if s.authored {
		c.Via, c.Last = Content, last
	}
	if op == Modify && a.ledger.file(c.Path) != nil {
		s.text = a.textOf(c.Path) + s.text
	}
	isNew := a.ledger.byPath[c.Path] == nil && !a.wasRead(c.Path)
	if e := a.change(c); e != nil {
		e.text, e.appended = s.text, e.appended || isNew && op == Modify
	}
}

func firstLine(s string) (line, rest string) {
	if i := strings.IndexByte(s, '\n'); i >= 0 {
		return s[:i+1], s[i+1:]
	}
	return s, ""
}
