package shell

import (
	"cmp"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// Unfiltered spells a command without the filters after its pipes and without its output redirections, so that
// two commands that produce the same output compare equal. The first result is all of it. The second stops where
// output is first diverted, since what follows may only look at that output, as in "make > log; tail log".
func (a *Analyzer) Unfiltered(command string) (whole, untilDiverted string) {
	if len(command) > maxBytes {
		return command, command
	}
	a.state = state{budget: fullBudget}
	s := speller{printer: printers.Get().(*syntax.Printer)}
	defer printers.Put(s.printer)
	for _, stmt := range a.parse(command) {
		syntax.Walk(stmt, s.visit)
	}
	whole = cmp.Or(s.text.String(), command)
	return whole, cmp.Or(s.untilDiverted, whole)
}

var printers = sync.Pool{New: func() any { return syntax.NewPrinter() }}

type speller struct {
	printer       *syntax.Printer
	text          strings.Builder
	untilDiverted string
}

func (s *speller) visit(node syntax.Node) (descend bool) {
	switch n := node.(type) {
	case *syntax.Lit:
		s.text.WriteString(n.Value + " ")
	case *syntax.Word:
		_ = s.printer.Print(&s.text, n) // a Builder cannot fail
		s.text.WriteByte(' ')
		return false
	case *syntax.BinaryCmd:
		if n.Op == syntax.Pipe || n.Op == syntax.PipeAll {
			syntax.Walk(n.X, s.visit)
			s.divert()
			return false
		}
	case *syntax.Redirect:
		isOutput := strings.Contains(n.Op.String(), ">")
		if isOutput && (n.N == nil || n.N.Value == "1") {
			s.divert()
		}
		return !isOutput
	}
	return true
}

func (s *speller) divert() { s.untilDiverted = cmp.Or(s.untilDiverted, s.text.String()) }
