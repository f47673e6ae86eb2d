package script

import (
	"cmp"
	"strconv"
	"strings"
)

type tokenKind uint8

const (
	wordToken tokenKind = iota // a name, a number or a symbol
	lineToken                  // a line break, with the next line's indentation as its text
	stringToken
	groupToken // an opening bracket, or "`" for a string
)

type token struct {
	kind  tokenKind
	text  string
	inner code // of a group
}

// lexer never fails: what is left open ends with the program.
type lexer struct {
	lang  Language
	host  Host
	rest  string
	depth int
}

// read returns the tokens up to the next closing bracket, without comments.
func (l *lexer) read(keepLines bool) (c code) {
	if l.depth++; l.depth > maxDepth {
		l.host.Opaque()
		l.rest = ""
	}
	defer func() { l.depth-- }()
	for l.skipBlanks(); l.rest != "" && l.host.Spend(tokenCost); l.skipBlanks() {
		switch first, n := l.rest[0], nameLength(l.rest); {
		case first == '\n':
			indent := l.take(len(l.rest) - len(strings.TrimLeft(l.rest, " \t\r\n")))
			if keepLines {
				c = append(c, token{kind: lineToken, text: indent[strings.LastIndexByte(indent, '\n')+1:]})
			}
		case n <= 2 && n < len(l.rest) && isQuote(l.rest[n]) && strings.Trim(l.rest[:n], "rbfuRBFU") == "":
			c = append(c, l.readString(strings.ToLower(l.take(n))))
		case first == '(' || first == '[' || first == '{':
			c = append(c, token{groupToken, l.take(1), l.read(first == '{' && l.lang == JavaScript)})
		case first == ')' || first == ']' || first == '}':
			l.take(1)
			return c
		case first == '/' && l.lang == JavaScript && !c.last().endsValue():
			l.take(regexpLength(l.rest))
			c = append(c, token{kind: stringToken, text: Unknown})
		default:
			c = append(c, token{text: l.take(cmp.Or(n, symbolLength(l.rest)))})
		}
	}
	return c
}

func (l *lexer) take(n int) (text string) {
	text, l.rest = l.rest[:n], l.rest[n:]
	return text
}

func (l *lexer) skipBlanks() {
	for l.rest != "" {
		switch c := l.rest[0]; {
		case c == ' ' || c == '\t' || c == '\r':
			l.take(1)
		case strings.HasPrefix(l.rest, "\\\n"):
			l.take(2)
		case c == '#', l.lang == JavaScript && strings.HasPrefix(l.rest, "//"):
			line, _, _ := strings.Cut(l.rest, "\n")
			l.take(len(line))
		case l.lang == JavaScript && strings.HasPrefix(l.rest, "/*"):
			_, l.rest, _ = strings.Cut(l.rest, "*/")
		default:
			return
		}
	}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// nameLength measures the name or number that s starts with.
func nameLength(s string) int {
	for i := range len(s) {
		if c := s[i]; (c|0x20 < 'a' || c|0x20 > 'z') && !isDigit(c) && c != '_' && c != '$' && c < 0x80 && c != Unknown[0] {
			return i
		}
	}
	return len(s)
}

func symbolLength(s string) int {
	if three := s[:min(3, len(s))]; three == "===" || three == "!==" || three == "..." {
		return 3
	}
	switch s[:min(2, len(s))] {
	case "==", "!=", "<=", ">=", "=>", "+=", "-=", ":=", "&&", "||", "??", "++":
		return 2
	}
	return 1
}

// regexpLength measures the /.../flags literal that s starts with.
func regexpLength(s string) int {
	inClass := false
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '\n':
			return i
		case c == '/' && !inClass:
			return i + 1 + nameLength(s[i+1:])
		}
	}
	return len(s)
}

// readString makes a group of a string: its text, and a group for each hole.
func (l *lexer) readString(prefix string) token {
	quote := l.take(1)
	if strings.HasPrefix(l.rest, quote+quote) {
		quote += l.take(2)
	}
	var pieces code
	var text strings.Builder
	for l.rest != "" && (l.rest[0] != quote[0] || !strings.HasPrefix(l.rest, quote)) {
		switch isFormat := l.rest[0] == '{' && strings.Contains(prefix, "f"); {
		case l.rest[0] == '\\':
			text.WriteString(l.readEscape(strings.Contains(prefix, "r")))
		case isFormat && strings.HasPrefix(l.rest, "{{"):
			text.WriteString(l.take(2)[1:])
		case isFormat || quote == "`" && strings.HasPrefix(l.rest, "${"):
			_, l.rest, _ = strings.Cut(l.rest, "{")
			pieces = append(pieces, token{kind: stringToken, text: text.String()}, l.readHole())
			text.Reset()
		default:
			text.WriteString(l.take(1))
		}
	}
	l.rest = strings.TrimPrefix(l.rest, quote)
	return token{groupToken, "`", append(pieces, token{kind: stringToken, text: text.String()})}
}

// readHole reads on its own, so that a format such as {n:#x} cannot swallow the rest of the string.
func (l *lexer) readHole() token {
	hole := *l
	hole.rest, l.rest, _ = strings.Cut(l.rest, "}")
	return token{groupToken, "(", hole.read(false)}
}

// readEscape resolves an escape that both languages have, and keeps any other.
func (l *lexer) readEscape(raw bool) string {
	n := min(2, len(l.rest))
	if !raw && isQuote(l.rest[n-1]) {
		return l.take(n)[1:]
	}
	if r, _, rest, err := strconv.UnquoteChar(l.rest, 0); !raw && err == nil {
		l.rest = rest
		return string(r)
	}
	return l.take(n)
}
