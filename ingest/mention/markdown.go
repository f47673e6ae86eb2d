package mention

import (
	"iter"
	"strings"
	"sync"

	"hushlint/ingest/markdown"
)

// reference is the place of one @ in Markdown text.
type reference struct {
	at        int
	line      string
	inComment bool
	code      func() markdown.Code // of the whole text, which is parsed only if a reference needs it
}

// inCode reports whether the @ stands in a fence, a code span or an HTML comment.
func (r reference) inCode() bool {
	kind := r.code().KindAt(r.at)
	return r.inComment || kind == markdown.Span || kind == markdown.Fenced
}

func references(text string) iter.Seq[reference] {
	return func(yield func(reference) bool) {
		code := sync.OnceValue(func() markdown.Code { return markdown.FindCode(text) })
		offset, inComment := 0, false
		for line := range strings.Lines(text) {
			for i := range len(line) {
				switch {
				case line[i] == '@':
					if !yield(reference{offset + i, line, inComment, code}) {
						return
					}
				case inComment:
					inComment = !strings.HasPrefix(line[i:], "-->")
				case strings.HasPrefix(line[i:], "<!--"):
					inComment = code().KindAt(offset+i) == markdown.Prose
				}
			}
			offset += len(line)
		}
	}
}
