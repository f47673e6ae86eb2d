package mention

import (
	"iter"
	"strings"

	"hushlint/ingest/markdown"
)

// reference is the place of one @ in Markdown text.
type reference struct {
	at         int
	line       string
	lineNumber int
	inCode     bool // in a fence, a code span or an HTML comment
}

func references(text string) iter.Seq[reference] {
	return func(yield func(reference) bool) {
		code := markdown.FindCode(text)
		offset, number, inComment := 0, 0, false
		for line := range strings.Lines(text) {
			number++
			for i := range len(line) {
				switch {
				case line[i] == '@':
					kind := code.KindAt(offset + i)
					if !yield(reference{offset + i, line, number, inComment || kind == markdown.Span || kind == markdown.Fenced}) {
						return
					}
				case inComment:
					inComment = !strings.HasPrefix(line[i:], "-->")
				case strings.HasPrefix(line[i:], "<!--"):
					inComment = code.KindAt(offset+i) == markdown.Prose
				}
			}
			offset += len(line)
		}
	}
}
