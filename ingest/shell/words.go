package shell

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"hushlint/ingest/slashpath"
)

// quoting says where a piece of a word stands.
type quoting uint8

const (
	bare quoting = iota
	doubleQuoted
	inHeredoc
)

// expansion gathers the fields that a word expands to.
type expansion struct {
	fields  []string
	split   bool   // whether unquoted values are split at blanks
	open    bool   // whether a field is under way
	first   string // its text, while that is one piece
	builder []byte // its text, once there are more
}

func (x *expansion) add(s string) {
	switch {
	case x.first == "" && len(x.builder) == 0:
		x.first = s
	case s != "":
		x.builder = append(append(x.builder, x.first...), s...)
		x.first = ""
	}
	x.open = true
}

// take returns the field under way and starts another.
func (x *expansion) take() string {
	s := x.first
	if len(x.builder) > 0 {
		s = string(x.builder)
	}
	x.open, x.first, x.builder = false, "", x.builder[:0]
	return s
}

func (x *expansion) endField() {
	if x.open {
		x.fields = append(x.fields, x.take())
	}
}

// addValues adds what a variable or a substitution gave.
func (x *expansion) addValues(q quoting, values ...string) {
	if !x.split {
		x.add(strings.Join(values, " "))
		return
	}
	if q == bare {
		values = strings.Fields(strings.Join(values, " "))
	}
	for i, v := range values {
		if i > 0 {
			x.endField()
		}
		x.add(v)
	}
}

// appendFields expands a word as a command's argument.
func (a *Analyzer) appendFields(fields []string, word *syntax.Word) []string {
	switch {
	case word == nil || !a.spend(fieldCost):
		return fields
	case hasBraces(word):
		return a.appendBraces(fields, *word)
	}
	return a.appendParts(fields, word.Parts)
}

func (a *Analyzer) appendParts(fields []string, parts []syntax.WordPart) []string {
	x := expansion{fields: fields, split: true}
	a.expandParts(&x, parts, bare)
	x.endField()
	a.spend(fieldCost * (len(x.fields) - len(fields)))
	return x.fields
}

// hasBraces leaves out words with so many braces or commas that splitting them would itself be slow.
func hasBraces(word *syntax.Word) bool {
	const maxBraces, maxCommas = 32, 1024
	braces, commas := 0, 0
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			braces += strings.Count(lit.Value, "{")
			commas += strings.Count(lit.Value, ",")
		}
	}
	return 0 < braces && braces <= maxBraces && commas <= maxCommas
}

// appendBraces takes a copy of the word because splitting it rewrites it.
func (a *Analyzer) appendBraces(fields []string, word syntax.Word) []string {
	const maxWords = 1024
	syntax.SplitBraces(&word)
	count := 0
	for w, err := range expand.BracesSeq(nil, &word) {
		if count++; err != nil || count > maxWords || !a.spend(statementCost*len(w.Parts)) {
			a.effects.Opaque = true
			break
		}
		fields = a.appendParts(fields, w.Parts)
	}
	return fields
}

// text expands a word as the value of an assignment.
func (a *Analyzer) text(word *syntax.Word) string { return a.textIn(word, bare) }

func (a *Analyzer) textIn(word *syntax.Word, q quoting) string {
	if word == nil {
		return ""
	}
	var x expansion
	a.expandParts(&x, word.Parts, q)
	return x.take()
}

func (a *Analyzer) expandParts(x *expansion, parts []syntax.WordPart, q quoting) {
	for i, part := range parts {
		if !a.spend(fieldCost) {
			x.add(unknown)
			return
		}
		switch part := part.(type) {
		case *syntax.Lit:
			x.add(a.literal(part.Value, q, i == 0))
		case *syntax.SglQuoted:
			x.add(a.singleQuoted(part))
		case *syntax.DblQuoted:
			if len(part.Parts) == 0 {
				x.add("")
			}
			a.expandParts(x, part.Parts, doubleQuoted)
		case *syntax.ParamExp:
			x.addValues(q, a.parameter(part)...)
		case *syntax.CmdSubst:
			x.addValues(q, strings.TrimRight(a.substitute(part.Stmts), "\n"))
		case *syntax.ProcSubst:
			a.substitute(part.Stmts)
			x.add("/dev/fd/63")
		case *syntax.ArithmExp:
			x.add(numberText(a.arithmetic(part.X)))
		default:
			a.scan(part)
			x.add(unknown)
		}
	}
}

// substitute runs the statements of a substitution and returns what they print.
func (a *Analyzer) substitute(stmts []*syntax.Stmt) string {
	a.effects.Shapes |= Substitution
	defer a.restore(a.scope.save())
	return a.runList(stmts, context{captured: true}).out.text
}

// scan runs the substitutions in a node whose own value is not worked out.
func (a *Analyzer) scan(node syntax.Node) {
	syntax.Walk(node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case nil:
			a.ascend()
			return true
		case *syntax.CmdSubst:
			a.substitute(n.Stmts)
			return false
		}
		return a.spend(8) && a.descend()
	})
}

func (a *Analyzer) singleQuoted(part *syntax.SglQuoted) string {
	if !a.spend(len(part.Value)) {
		return unknown
	}
	if part.Dollar {
		return unescapeC(part.Value)
	}
	return part.Value
}

// unescapeC resolves the backslash escapes of $'...' and echo -e.
func unescapeC(s string) string {
	out, _, err := expand.Format(&expand.Config{}, s, nil)
	if err != nil {
		return unknown
	}
	return out
}

func (a *Analyzer) literal(s string, q quoting, startsWord bool) string {
	if !a.spend(len(s) + 1) {
		return unknown
	}
	if q == bare && startsWord {
		if s == "~" || strings.HasPrefix(s, "~/") {
			return a.home() + unescape(s[1:], q)
		}
		if slashpath.HasDrive(s) && slashpath.HasDrive(a.env.Dir) && s[2] == '\\' {
			return s
		}
	}
	return unescape(s, q)
}

func unescape(s string, q quoting) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	out.Grow(len(s))
	for {
		before, after, _ := strings.Cut(s, `\`)
		out.WriteString(before)
		if after == "" {
			return out.String()
		}
		c := after[0]
		if q != bare && c != '$' && c != '`' && c != '\\' && (c != '"' || q == inHeredoc) {
			out.WriteByte('\\')
		}
		out.WriteByte(c)
		s = after[1:]
	}
}

// Quote spells text as one word of a command that a person can paste into Bash.
func Quote(text string) string {
	word, _ := syntax.Quote(text, syntax.LangBash) // only a NUL cannot be quoted, and no path or argument has one
	return word
}
