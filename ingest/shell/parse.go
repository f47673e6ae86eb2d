package shell

import (
	"errors"
	"io"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// bareKey matches an array key such as [docs/a.md]=, which the parser takes for faulty arithmetic.
var bareKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[([\w./-]+)\]=`) })

// parse returns the statements of code, or none if it is not valid Bash.
func (a *Analyzer) parse(code string) []*syntax.Stmt {
	// Code that the command hands to eval or sh may be handed over many times.
	if a.depth > 0 && !a.spend(fieldCost*len(code)) {
		return nil
	}
	code = strings.ToValidUTF8(strings.TrimPrefix(code, "\uFEFF"), unknown)
	a.source = source{analyzer: a, code: code}
	file, err := a.parser.Parse(&a.source, "")
	if err != nil && strings.Contains(code, "declare -A") && a.spend(fieldCost*len(code)) {
		a.source = source{analyzer: a, code: bareKey().ReplaceAllString(code, `['$1']=`)}
		file, err = a.parser.Parse(&a.source, "")
	}
	if err != nil {
		a.tooDeep = a.tooDeep || errors.Is(err, ErrTooDeep)
		a.effects.Opaque = true
		return nil
	}
	return file.Stmts
}

// maxFrames is more stack than the parser needs for maxDepth levels of statements.
const maxFrames = 20 * maxDepth

var errTooCostly = errors.New("command costs too much to parse")

// source feeds the parser, which has no limits of its own. It reads a kilobyte at a time,
// so refusing a read bounds both its recursion and the size of the tree that it builds.
type source struct {
	analyzer *Analyzer
	code     string
	offset   int
}

func (s *source) Read(p []byte) (int, error) {
	if s.offset == len(s.code) {
		return 0, io.EOF
	}
	n := copy(p, s.code[s.offset:])
	if s.offset > 0 { // most commands are over in one read, which can do no harm
		var frame [1]uintptr
		if runtime.Callers(maxFrames, frame[:]) > 0 {
			return 0, ErrTooDeep
		}
		if !s.analyzer.spend(parseCost(p[:n])) {
			return 0, errTooCostly
		}
	}
	s.offset += n
	return n, nil
}

// parseCost weighs the characters that may add nodes to the tree. Line breaks and quotes
// are light enough that a megabyte of code or data in a heredoc is still within the budget.
func parseCost(text []byte) (cost int) {
	for _, c := range text {
		switch c {
		case ';', '|', '&', '$', '`', '<', '>', '(':
			cost += 48
		case '\n':
			cost += 28
		case '"', '\'':
			cost += 16
		}
	}
	return cost
}
