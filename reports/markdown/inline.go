package markdown

import (
	"strings"
	"unicode"

	"hushlint/detectors/redact"
)

// An Inline is Markdown that is safe to write. Join them with +, and keep a
// space or punctuation between two. Never convert transcript text to one.
type Inline string

// Break starts a new line within a paragraph or a list item.
const Break Inline = "  \n"

// Text is plain text on one line. A backslash does not stop a site from making
// a link of an address, a mention or a reference, so such a word becomes code.
func Text(text redact.Text) Inline {
	words := strings.Fields(string(text))
	for i, word := range words {
		// Renderers differ on a pipe within code within a table, so it stays outside.
		parts := strings.Split(word, "|")
		for p, part := range parts {
			parts[p] = inertWord(part)
		}
		words[i] = strings.Join(parts, `\|`)
	}
	return Inline(escapeBlockMarker(strings.Join(words, " ")))
}

// Advice is Text in which what stands between two backticks is Code.
func Advice(text redact.Text) (advice Inline) {
	parts := strings.Split(string(text), "`")
	if len(parts)%2 == 0 {
		return Text(text)
	}
	for i, part := range parts {
		next := Text(redact.Text(part))
		if i%2 == 1 {
			next = code(part)
		}
		if closes := strings.IndexAny(string(next), ".,;)") == 0; advice != "" && next != "" && !closes {
			advice += " "
		}
		advice += next
	}
	return advice
}

// Strong is Text in bold.
func Strong(text redact.Text) Inline {
	if redact.TrimSpace(text) == "" {
		return ""
	}
	return "**" + Text(text) + "**"
}

// Code is a code span, on one line.
func Code(text redact.Text) Inline { return code(string(text)) }

func code(text string) Inline {
	if text = strings.TrimSpace(strings.ReplaceAll(text, "\n", " ")); text == "" {
		return ""
	}
	fence := fenceFor(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return Inline(fence + text + fence)
}

// fenceFor is a run of backticks that is longer than any in text.
func fenceFor(text string, shortest int) string {
	run := 0
	for _, c := range []byte(text) {
		if c == '`' {
			run++
		} else {
			run = 0
		}
		shortest = max(shortest, run+1)
	}
	return strings.Repeat("`", shortest)
}

func inertWord(word string) string {
	bare := strings.TrimLeft(word, `("'`)
	core := strings.TrimRight(bare, `.,;"'`)
	if !strings.Contains(core, "(") {
		core = strings.TrimRight(core, `.,;"')`)
	}
	if !mayLink(core) {
		return escape(word)
	}
	return word[:len(word)-len(bare)] + string(code(core)) + bare[len(core):]
}

// mayLink spots what sites and chat programs act on: a.com, x://y, @name, #12, GH-12 and :emoji:.
func mayLink(word string) bool {
	if strings.ContainsAny(word, "@#") || strings.Contains(word, ":/") || strings.Contains(strings.ToLower(word), "gh-") {
		return true
	}
	if !strings.ContainsFunc(word, unicode.IsLetter) {
		return strings.HasPrefix(word, ":") && len(word) > 1
	}
	return strings.Contains(word, ".") || strings.Count(word, ":") > 1
}

func escape(word string) string {
	var out strings.Builder
	for _, r := range word {
		if strings.ContainsRune("\\`*_~[]<>&$", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// escapeBlockMarker keeps text at the start of a line from opening a list, or from underlining the line above.
func escapeBlockMarker(text string) string {
	rest := strings.TrimLeft(text, "0123456789")
	number := text[:len(text)-len(rest)]
	marker, _, _ := strings.Cut(rest, " ")
	bulletOrRule := number == "" && marker != "" && strings.Trim(marker, "-+=") == ""
	numbered := number != "" && (marker == "." || marker == ")")
	if bulletOrRule || numbered {
		return number + `\` + rest
	}
	return text
}
