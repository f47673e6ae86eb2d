package shell

import (
	"errors"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// Loops, functions and variables multiply work, so all of it is paid from one budget,
// counted roughly in bytes handled. It covers the largest command several times over.
const (
	fullBudget    = 8 * maxBytes
	statementCost = 128
)

// maxRounds is how far a count is followed number by number.
const maxRounds = 100

// argumentCost is quadratic, as a handler may weigh each argument against the others.
func argumentCost(argv []string) int {
	size := 0
	for _, arg := range argv {
		size += len(arg) + 1
	}
	return len(argv) * (16 + size/8)
}

// spend pays for work and reports whether the analysis may go on.
func (a *Analyzer) spend(cost int) bool {
	if a.budget -= cost; a.budget < 0 {
		a.effects.Opaque = true
	}
	return a.budget >= 0 && !a.tooDeep
}

// descend enters a level of nesting, if that is allowed. The caller then owes an ascend.
func (a *Analyzer) descend() bool {
	if a.depth > maxDepth {
		a.tooDeep = true
		return false
	}
	a.depth++
	return true
}

func (a *Analyzer) ascend() { a.depth-- }

// maxFrames is more stack than the parser needs for maxDepth levels of statements.
const maxFrames = 20 * maxDepth

// source feeds the parser, which has no nesting limit of its own. The parser reads a kilobyte
// at a time, so refusing a read that comes from too deep in the stack bounds its recursion.
type source struct{ strings.Reader }

func (s *source) Read(p []byte) (int, error) {
	var frame [1]uintptr
	if midway := s.Len() > 0 && int64(s.Len()) < s.Size(); midway && runtime.Callers(maxFrames, frame[:]) > 0 {
		return 0, ErrTooDeep
	}
	return s.Reader.Read(p)
}

// bareKey matches an array key such as [docs/a.md]=, which the parser takes for faulty arithmetic.
var bareKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[([\w./-]+)\]=`) })

// parse returns the statements of code, or none if it is not valid Bash.
func (a *Analyzer) parse(code string) []*syntax.Stmt {
	if !a.spend(len(code)) {
		return nil
	}
	if !utf8.ValidString(code) {
		code = strings.ToValidUTF8(code, unknown)
	}
	a.source.Reset(strings.TrimPrefix(code, "\uFEFF"))
	file, err := a.parser.Parse(&a.source, "")
	if err != nil && strings.Contains(code, "declare -A") {
		a.source.Reset(bareKey().ReplaceAllString(code, `['$1']=`))
		file, err = a.parser.Parse(&a.source, "")
	}
	if err != nil {
		a.tooDeep = errors.Is(err, ErrTooDeep)
		a.effects.Opaque = true
		return nil
	}
	return file.Stmts
}
