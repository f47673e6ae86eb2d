package script

import (
	"strconv"
	"strings"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	numberToken
	stringToken
	templateToken // a string with holes
	regexpToken
	symbolToken
)

type token struct {
	kind   tokenKind
	starts bool // it is the first on its line
	indent int  // of its line
	text   string
}

// endsValue tells whether a slash after the token divides, or else starts a regular expression.
func (t token) endsValue() bool {
	switch t.text {
	case ")", "]", "}":
		return true
	case "return", "if", "unless", "and", "or", "split", "grep":
		return t.kind != nameToken
	}
	return t.kind != endToken && t.kind != symbolToken
}

// lexer yields one token at a time, without comments. A copy of it is a place to come back to.
type lexer struct {
	lang     Language
	rest     string
	tok      token
	brackets int // open ones, in which a Python line does not end
}

func (l *lexer) next() {
	afterValue := l.lang != Python && l.tok.endsValue()
	l.tok.starts = false
	l.skipBlanks()
	if l.rest == "" {
		l.tok = token{starts: true, indent: -1}
		return
	}
	switch c := l.rest[0]; {
	case isQuote(c):
		l.lexString("")
	case isNameByte(c):
		l.lexName()
	case c == '/' && l.lang != Python && !afterValue:
		l.take(regexpToken, regexpLength(l.rest))
	default:
		l.lexSymbol()
	}
}

func (l *lexer) take(kind tokenKind, n int) {
	l.tok.kind, l.tok.text, l.rest = kind, l.rest[:n], l.rest[n:]
}

func (l *lexer) skipBlanks() {
	for l.rest != "" {
		switch c := l.rest[0]; {
		case c == '\n' && (l.lang != Python || l.brackets == 0):
			line := strings.TrimLeft(l.rest[1:], " \t")
			l.tok.starts, l.tok.indent, l.rest = true, len(l.rest)-1-len(line), line
		case c == ' ' || c == '\t' || c == '\r' || c == '\n':
			l.rest = l.rest[1:]
		case c == '\\' && strings.HasPrefix(l.rest, "\\\n"):
			l.rest = l.rest[2:]
		case c == '#' && l.lang != JavaScript, l.lang == JavaScript && (strings.HasPrefix(l.rest, "//") || strings.HasPrefix(l.rest, "#!")):
			line, _, _ := strings.Cut(l.rest, "\n")
			l.rest = l.rest[len(line):]
		case l.lang == JavaScript && strings.HasPrefix(l.rest, "/*"):
			_, l.rest, _ = strings.Cut(l.rest, "*/")
		default:
			return
		}
	}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c >= 0x80 || c == Unknown[0]
}

func nameLength(s string) int {
	n := 0
	for n < len(s) && isNameByte(s[n]) {
		n++
	}
	return n
}

func (l *lexer) lexName() {
	l.take(nameToken, nameLength(l.rest))
	switch name := l.tok.text; {
	case isDigit(name[0]):
		l.tok.kind = numberToken
	case l.lang == Python && l.rest != "" && isQuote(l.rest[0]) && len(name) <= 2 && strings.Trim(name, "rbfuRBFU") == "":
		l.lexString(strings.ToLower(name))
	case l.lang == Perl && name == "s" && l.rest != "" && strings.IndexByte("/|#!{", l.rest[0]) >= 0:
		l.skipSubstitution()
	}
}

// skipSubstitution steps over the rest of Perl's s/old/new/, which is text and not code.
func (l *lexer) skipSubstitution() {
	closer := l.rest[0]
	if closer == '{' {
		closer = '}'
	}
	end := 1
	for parts := 0; parts < 2 && end < len(l.rest); end++ {
		switch l.rest[end] {
		case '\\':
			end++
		case closer:
			parts++
		}
	}
	l.rest = l.rest[min(end, len(l.rest)):]
}

func (l *lexer) lexSymbol() {
	n := 1
	switch c := l.rest[0]; c {
	case '(', '[', '{':
		l.brackets++
	case ')', ']', '}':
		l.brackets = max(0, l.brackets-1)
	case ',', ';':
	default:
		n = symbolLength(l.rest)
	}
	l.take(symbolToken, n)
}

func symbolLength(s string) int {
	switch s[:min(3, len(s))] {
	case "===", "!==", "...":
		return 3
	}
	switch s[:min(2, len(s))] {
	case "==", "!=", "<=", ">=", "=>", "->", "+=", "-=", "*=", "/=", "|=", ":=", "=~", "&&", "||", "??", "?.", "++", "--", "**", "//", "<<", ">>":
		return 2
	}
	return 1
}

// regexpLength measures the /.../flags literal that s starts with.
func regexpLength(s string) int {
	inClass := false
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '[', ']':
			inClass = s[i] == '['
		case '\n':
			return i
		case '/':
			if !inClass {
				return i + 1 + nameLength(s[i+1:])
			}
		}
	}
	return len(s)
}

func (l *lexer) lexString(prefix string) {
	quote := l.rest[:1]
	if l.lang == Python && len(l.rest) > 2 && l.rest[1] == quote[0] && l.rest[2] == quote[0] {
		quote = l.rest[:3]
	}
	body := l.rest[len(quote):]
	end := 0
	for end < len(body) && (body[end] != quote[0] || !strings.HasPrefix(body[end:], quote)) {
		if body[end] == '\\' {
			end++
		}
		end++
	}
	l.tok.kind, l.tok.text, l.rest = stringToken, body[:min(end, len(body))], body[min(end+len(quote), len(body)):]
	if !strings.Contains(prefix, "r") {
		l.tok.text = unescape(l.tok.text)
	}
	if strings.Contains(prefix, "f") || quote == "`" || quote == `"` && l.lang >= Ruby {
		l.tok.kind = templateToken
	}
}

// unescape resolves the escapes that the four languages share and keeps any other.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	out := make([]byte, 0, len(s))
	for {
		i := strings.IndexByte(s, '\\')
		if i < 0 || i == len(s)-1 {
			return string(append(out, s...))
		}
		out = append(out, s[:i]...)
		if c := s[i+1]; isQuote(c) {
			out, s = append(out, c), s[i+2:]
		} else if r, _, tail, err := strconv.UnquoteChar(s[i:], 0); err == nil {
			out, s = append(out, string(r)...), tail
		} else {
			out, s = append(out, '\\'), s[i+1:]
		}
	}
}
