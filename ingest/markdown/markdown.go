// Package markdown finds the code and the runs of plain text in Markdown text, by the rules of CommonMark.
package markdown

import (
	"sort"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Kind is how a piece of text is set.
type Kind uint8

// The values of Kind.
const (
	Prose    Kind = iota
	Span          // between backticks
	Fenced        // a fenced block, with its fences
	Indented      // an indented block
	HTML          // a block that begins with a tag, which only FindRuns tells apart
)

// Code lists the pieces of code in one text, in order.
type Code []piece

type piece struct {
	kind     Kind
	from, to int
}

// KindAt tells how the byte at an offset is set.
func (c Code) KindAt(offset int) Kind {
	if i := sort.Search(len(c), func(i int) bool { return offset < c[i].to }); i < len(c) && c[i].from <= offset {
		return c[i].kind
	}
	return Prose
}

// codeParser knows code and what may hold it. HTML is left out, as prompts wrap Markdown in tags.
var codeParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(shallow{parser.NewListParser()}, 1),
			util.Prioritized(parser.NewListItemParser(), 2),
			util.Prioritized(parser.NewCodeBlockParser(), 3),
			util.Prioritized(parser.NewATXHeadingParser(), 4),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 5),
			util.Prioritized(shallow{parser.NewBlockquoteParser()}, 6),
			util.Prioritized(parser.NewParagraphParser(), 7),
		),
		parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 1)),
	)
})

// shallow stops opening lists or quotations at a depth that no writer reaches, since each line pays for every level.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	const maxDepth = 32
	if len(context.OpenedBlocks()) > maxDepth {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, context)
}

// FindCode parses a text.
func FindCode(source string) (code Code) {
	body := strings.TrimPrefix(source, "\ufeff")
	add := func(kind Kind, from, to int) {
		skipped := len(source) - len(body)
		code = append(code, piece{kind, skipped + from, skipped + to})
	}
	_ = ast.Walk(codeParser().Parse(text.NewReader([]byte(body))), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.Text:
			if n.Parent().Kind() == ast.KindCodeSpan {
				add(Span, n.Segment.Start, n.Segment.Stop)
			}
		case *ast.CodeBlock:
			add(Indented, n.Pos(), endOfLines(body, n))
		case *ast.FencedCodeBlock:
			add(Fenced, n.Pos(), pastFence(body, endOfLines(body, n)))
		}
		return ast.WalkContinue, nil
	})
	return code
}

// endOfLines is where a block's content ends, or its first line if it has none.
func endOfLines(source string, block ast.Node) int {
	if lines := block.Lines(); lines.Len() > 0 {
		return lines.At(lines.Len() - 1).Stop
	}
	line, _, _ := strings.Cut(source[block.Pos():], "\n")
	return min(block.Pos()+len(line)+1, len(source))
}

// pastFence steps over the closing fence at an offset. A block that ends with its list or its text has none.
func pastFence(source string, offset int) int {
	line, _, _ := strings.Cut(source[offset:], "\n")
	if strings.Trim(line, "`~> \t\r") != "" {
		return offset
	}
	return offset + len(line)
}
