package markdown

import (
	"sort"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A Run is a stretch of text with no markup in it.
type Run struct {
	Start, End int
	Kind       Kind // Prose, Span or HTML
	InList     bool
}

// Runs are those of one text, in order.
type Runs []Run

// At returns the run that holds an offset. Markup, blocks of code and comments are in none.
func (r Runs) At(offset int) (Run, bool) {
	if i := sort.Search(len(r), func(i int) bool { return offset < r[i].End }); i < len(r) && r[i].Start <= offset {
		return r[i], true
	}
	return Run{}, false
}

// wholeParser knows all of CommonMark and nothing more, as the client does: a table is only text to it.
var wholeParser = sync.OnceValue(func() parser.Parser {
	blocks := parser.DefaultBlockParsers()
	for i, block := range blocks {
		if opener := block.Value.(parser.BlockParser); opener == parser.NewListParser() || opener == parser.NewBlockquoteParser() {
			blocks[i].Value = shallow{opener}
		}
	}
	return parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(parser.DefaultInlineParsers()...))
})

// FindRuns parses a text.
func FindRuns(source string) (runs Runs) {
	runs.collect(source, wholeParser().Parse(text.NewReader([]byte(source))), Run{})
	return runs
}

func (r *Runs) collect(source string, node ast.Node, run Run) {
	switch node := node.(type) {
	case *ast.Image:
		return
	case *ast.ListItem:
		run.InList = true
	case *ast.CodeSpan:
		run.Kind = Span
	case *ast.Text:
		r.add(run, node.Segment)
	case *ast.HTMLBlock:
		run.Kind = HTML
		for _, line := range node.Lines().Sliced(0, node.Lines().Len()) {
			if node.HTMLBlockType != ast.HTMLBlockType2 && !strings.Contains(source[line.Start:line.Stop], "<!--") {
				r.add(run, line)
			}
		}
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		r.collect(source, child, run)
	}
}

// add joins the pieces that the parser leaves around a bracket or an underscore that turned out to be no markup.
func (r *Runs) add(run Run, segment text.Segment) {
	if last := len(*r) - 1; last >= 0 && (*r)[last].End == segment.Start && (*r)[last].Kind == run.Kind {
		(*r)[last].End = segment.Stop
		return
	}
	run.Start, run.End = segment.Start, segment.Stop
	*r = append(*r, run)
}
