package shell

import (
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// plainParser builds the syntax tree of the commonest commands, without the general parser's
// allocations: words and quoted strings, joined by |, &&, || and ;. It declines anything else.
// The tree lives in buffers that the next parse reuses.
type plainParser struct {
	rest     string
	stmts    []syntax.Stmt
	calls    []syntax.CallExpr
	binaries []syntax.BinaryCmd
	words    []syntax.Word
	lits     []syntax.Lit
	quoted   []syntax.SglQuoted
	parts    []syntax.WordPart
	args     []*syntax.Word
	list     []*syntax.Stmt
}

// keep stores v in a buffer and returns where it lies.
func keep[T any](buffer *[]T, v T) *T {
	*buffer = append(*buffer, v)
	return &(*buffer)[len(*buffer)-1]
}

func (p *plainParser) parse(code string) ([]*syntax.Stmt, bool) {
	const maxPlain = 4 << 10 // keeps the buffers small
	if len(code) > maxPlain || strings.Contains(code, "\x00") || strings.Contains(code, "\r") || !utf8.ValidString(code) {
		return nil, false
	}
	*p = plainParser{code, p.stmts[:0], p.calls[:0], p.binaries[:0], p.words[:0], p.lits[:0], p.quoted[:0], p.parts[:0], p.args[:0], p.list[:0]}
	for {
		stmt := p.andOr()
		p.list = append(p.list, stmt)
		if stmt == nil || !p.accept(";") {
			return p.list, stmt != nil && p.rest == ""
		}
	}
}

func (p *plainParser) accept(prefix string) (ok bool) {
	p.rest, ok = strings.CutPrefix(p.rest, prefix)
	return ok
}

func (p *plainParser) andOr() *syntax.Stmt {
	stmt := p.pipeline()
	for {
		switch {
		case p.accept("&&"):
			stmt = p.join(syntax.AndStmt, stmt, p.pipeline())
		case p.accept("||"):
			stmt = p.join(syntax.OrStmt, stmt, p.pipeline())
		default:
			return stmt
		}
	}
}

func (p *plainParser) pipeline() *syntax.Stmt {
	stmt := p.call()
	for !strings.HasPrefix(p.rest, "||") && p.accept("|") {
		stmt = p.join(syntax.Pipe, stmt, p.call())
	}
	return stmt
}

func (p *plainParser) join(op syntax.BinCmdOperator, x, y *syntax.Stmt) *syntax.Stmt {
	if x == nil || y == nil {
		return nil
	}
	return keep(&p.stmts, syntax.Stmt{Cmd: keep(&p.binaries, syntax.BinaryCmd{Op: op, X: x, Y: y})})
}

func (p *plainParser) call() *syntax.Stmt {
	p.rest = strings.TrimLeft(p.rest, " ")
	if name := p.rest[:plainLength(p.rest)]; name == "" || strings.ContainsAny(name, "=@") || isKeyword(name) {
		return nil
	}
	first := len(p.args)
	for word := p.word(); word != nil; word = p.word() {
		p.args = append(p.args, word)
		for more := true; more; {
			more = p.skipSilencer() || p.accept(" ")
		}
	}
	return keep(&p.stmts, syntax.Stmt{Cmd: keep(&p.calls, syntax.CallExpr{Args: p.args[first:]})})
}

func isKeyword(name string) bool {
	switch name {
	case "elif", "let", "declare", "local", "export", "readonly", "typeset", "nameref":
		return true
	}
	return syntax.IsKeyword(name)
}

// skipSilencer steps over a redirect that involves no file.
func (p *plainParser) skipSilencer() bool {
	for _, silencer := range [...]string{" 2>&1", " 2>/dev/null", " >/dev/null"} {
		if rest, ok := strings.CutPrefix(p.rest, silencer); ok && (rest == "" || rest[0] == ' ' || rest[0] == ';') {
			p.rest = rest
			return true
		}
	}
	return false
}

func (p *plainParser) word() *syntax.Word {
	first := len(p.parts)
	for part := p.part(); part != nil; part = p.part() {
		p.parts = append(p.parts, part)
	}
	if len(p.parts) == first {
		return nil
	}
	return keep(&p.words, syntax.Word{Parts: p.parts[first:]})
}

func (p *plainParser) part() syntax.WordPart {
	if n := plainLength(p.rest); n > 0 {
		lit := keep(&p.lits, syntax.Lit{Value: p.rest[:n]})
		p.rest = p.rest[n:]
		return lit
	}
	if p.rest == "" || p.rest[0] != '\'' && p.rest[0] != '"' {
		return nil
	}
	text, rest, closed := strings.Cut(p.rest[1:], p.rest[:1])
	if !closed || strings.Contains(text, "\\\n") {
		return nil
	}
	if p.rest[0] == '"' {
		if strings.Contains(text, "$") || strings.Contains(text, "`") || strings.HasSuffix(text, `\`) {
			return nil
		}
		text = unescape(text, doubleQuoted)
	}
	p.rest = rest
	return keep(&p.quoted, syntax.SglQuoted{Value: text})
}

// plainLength counts the leading bytes that mean nothing to the parser.
func plainLength(s string) int {
	for i := range len(s) {
		if c := s[i]; !isLetter(c) && (c < '*' || c > ':') && c != '_' && c != '=' && c != '~' && c != '@' && c != '%' {
			return i
		}
	}
	return len(s)
}
