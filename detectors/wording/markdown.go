package wording

import (
	"iter"
	"strings"
	"unicode/utf8"

	"hushlint/detectors/wording/grammar"
	"hushlint/ingest/markdown"
)

type lineKind uint8

const (
	prose lineKind = iota
	heading
	item
	ticked
	unticked
	tableRow
	quoted // a block quotation, fenced code or JSON: not the writer's own words
)

// line is a line of Markdown without its marker.
type line struct {
	kind lineKind
	text string
}

func (l line) listed() bool { return l.kind == item || l.kind == ticked || l.kind == unticked }

// mayBeAboutNow rules out, unread, the list items that are finished or that open with a label or a name.
func (l line) mayBeAboutNow() bool {
	return (l.kind == item || l.kind == unticked) && !strings.HasPrefix(l.text, "**") && !strings.HasPrefix(l.text, "`")
}

// isTitle reports whether the line is a heading, or bold text that stands for one.
func (l line) isTitle() bool {
	return l.kind == heading || l.kind == prose && strings.HasPrefix(l.text, "**") && strings.HasSuffix(strings.TrimSuffix(l.text, ":"), "**")
}

// lines yields the lines that hold something. Fenced code is one quoted line.
func lines(source string) iter.Seq[line] {
	return func(yield func(line) bool) {
		var code markdown.Code
		if strings.Contains(source, "```") || strings.Contains(source, "~~~") {
			code = markdown.FindCode(source)
		}
		end, inFence := 0, false
		for raw := range strings.Lines(source) {
			end += len(raw)
			text := strings.TrimSpace(raw)
			if isRule(text) {
				continue
			}
			wasInFence := inFence
			lastByte := end - len(raw) + len(strings.TrimRight(raw, " \t\r\n")) - 1
			if inFence = code.KindAt(lastByte) == markdown.Fenced; inFence {
				text = ">"
			}
			if (!inFence || !wasInFence) && !yield(classify(text)) {
				return
			}
		}
	}
}

func isRule(text string) bool { return text == "" || text == "---" || text == "***" }

var emptyBoxes = []string{"[ ]", "⬜", "☐", "🔲"}

func classify(text string) line {
	switch text[0] {
	case '>', '{':
		return line{kind: quoted}
	case '|':
		return line{tableRow, text}
	case '#':
		if title, ok := strings.CutPrefix(strings.TrimLeft(text, "#"), " "); ok {
			return line{heading, title}
		}
	}
	text, listed := cutBullet(text)
	if rest, ok := cutAny(text, emptyBoxes...); ok {
		return line{unticked, rest}
	}
	if !listed {
		return line{prose, text}
	}
	if rest, ok := cutAny(text, "[x]", "[X]", "✅", "☑"); ok {
		return line{ticked, rest}
	}
	return line{item, text}
}

func cutBullet(text string) (string, bool) {
	if text[0]-'0' >= 10 {
		return cutAny(text, "- ", "* ", "+ ", "• ", "・")
	}
	if rest, ok := cutAny(strings.TrimLeft(text, "0123456789"), ". ", ") "); ok {
		return rest, true
	}
	return text, false
}

func cutAny(text string, prefixes ...string) (string, bool) {
	for _, prefix := range prefixes {
		if text != "" && text[0] == prefix[0] && strings.HasPrefix(text, prefix) {
			return strings.TrimSpace(text[len(prefix):]), true
		}
	}
	return text, false
}

// sentences yields the sentences of one line, each a substring of it.
func sentences(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := text; rest != ""; {
			var sentence string
			if sentence, rest = cutSentence(rest); !yield(sentence) {
				return
			}
		}
	}
}

func cutSentence(text string) (sentence, rest string) {
	end := sentenceEnd(text)
	return text[:end], strings.TrimSpace(text[end:])
}

func sentenceEnd(text string) int {
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case b == '.' || b == '!' || b == '?':
			rest := strings.TrimLeft(text[i+1:], "*_)")
			if (rest == "" || rest[0] == ' ' || rest[0] >= utf8.RuneSelf) && !endsInAbbreviation(text[:i]) {
				return len(text) - len(rest)
			}
		case b == '`' || b == '"' || mayBeWideMark(text[i:]):
			if r, size := utf8.DecodeRuneInString(text[i:]); r == '。' || r == '！' || r == '？' {
				return len(text) - len(strings.TrimLeft(text[i+size:], "*_）"))
			}
			i += max(0, grammar.SpanLength(text[i:])-1)
		}
	}
	return len(text)
}

// mayBeWideMark tests, without decoding, for the blocks of Unicode that hold “, 「, 。 and ！.
func mayBeWideMark(text string) bool {
	return text[0] >= 0xe2 && len(text) > 1 && (text[0] <= 0xe3 && text[1] == 0x80 || text[0] == 0xef)
}

func endsInAbbreviation(text string) bool {
	return strings.HasSuffix(text, "e.g") || strings.HasSuffix(text, "i.e") || strings.HasSuffix(text, " vs")
}
