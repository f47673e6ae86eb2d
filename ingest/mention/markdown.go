package mention

import (
	"iter"
	"strings"
)

// reference is the place of one @ in Markdown text.
type reference struct {
	at         int
	line       string
	lineNumber int
	inCode     bool // in a fence, a code span or an HTML comment
	indented   bool // in an indented code block
}

func references(text string) iter.Seq[reference] {
	return func(yield func(reference) bool) {
		var state markdownState
		offset, number := 0, 0
		for line := range strings.Lines(text) {
			number++
			state.trackIndent(line)
			fenced := state.enterLine(line)
			for i := 0; i < len(line); i++ {
				if line[i] == '@' && !yield(reference{offset + i, line, number, fenced || state.inComment || state.spanTicks > 0, state.indented}) {
					return
				}
				if !fenced {
					i += state.step(line[i:])
				}
			}
			offset += len(line)
		}
	}
}

type markdownState struct {
	fence     string // the run of ` or ~ that opened the current block
	spanTicks int    // the length of the run of ` that opened the current span
	inComment bool
	afterText bool // the line before was not blank
	inList    bool
	indented  bool
}

// trackIndent notes whether the line is indented code, which cannot continue a paragraph or a list item.
func (m *markdownState) trackIndent(line string) {
	text := strings.TrimSpace(line)
	switch {
	case text == "":
	case strings.HasPrefix(line, "    ") || line[0] == '\t':
		m.indented = m.indented || !m.afterText && !m.inList
	default:
		m.indented = false
		m.inList = strings.IndexByte("-*+0123456789", text[0]) >= 0 || m.inList && line[0] == ' '
	}
	m.afterText = text != ""
}

// enterLine reports whether the line belongs to a fenced block.
func (m *markdownState) enterLine(line string) bool {
	m.spanTicks = 0
	line = strings.TrimSpace(strings.TrimLeft(line, "\ufeff \t>"))
	if m.fence != "" {
		if strings.HasPrefix(line, m.fence) && strings.Trim(line, m.fence[:1]) == "" {
			m.fence = ""
		}
		return true
	}
	if m.inComment || !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return false
	}
	info := strings.TrimLeft(line, line[:1])
	if strings.Contains(info, "`") {
		return false // a span that opens and closes on this line
	}
	m.fence = line[:len(line)-len(info)]
	return true
}

// step takes in the markup that rest begins with, and returns how many further bytes it spans.
func (m *markdownState) step(rest string) int {
	switch {
	case m.inComment:
		m.inComment = !strings.HasPrefix(rest, "-->")
	case rest[0] == '`':
		ticks := len(rest) - len(strings.TrimLeft(rest, "`"))
		if m.spanTicks == ticks {
			m.spanTicks = 0
		} else if m.spanTicks == 0 && strings.Contains(rest[ticks:], "`") {
			m.spanTicks = ticks
		}
		return ticks - 1
	case rest[0] == '<' && m.spanTicks == 0:
		m.inComment = strings.HasPrefix(rest, "<!--")
	}
	return 0
}
