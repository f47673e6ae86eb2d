// Package screen lays text and tables out for a terminal of a given width.
package screen

import (
	"fmt"
	"io"
	"strings"

	"github.com/mattn/go-runewidth"

	"hushlint/detectors/redact"
)

// Style describes the terminal.
type Style struct {
	Width int
	Color bool
}

// A Screen writes lines. After a failed write it does nothing, and Err says why.
type Screen struct {
	Style
	out io.Writer
	err error
}

// New returns a Screen that writes to out.
func New(out io.Writer, style Style) *Screen { return &Screen{Style: style, out: out} }

// Err is the first error that a write met.
func (s *Screen) Err() error { return s.err }

// Line writes one line as it is, however long: a path must stay whole to be opened.
func (s *Screen) Line(text redact.Text) {
	if s.err == nil {
		_, s.err = fmt.Fprintln(s.out, redact.TrimRight(text, " "))
	}
}

// Heading begins a section.
func (s *Screen) Heading(title redact.Text) {
	s.Line("")
	s.Painted(Bold, "", title)
}

// Text wraps text to the width. The first line begins with lead, and the others line up after it.
func (s *Screen) Text(lead, text redact.Text) { s.Painted(Plain, lead, text) }

// Painted is Text in a colour.
func (s *Screen) Painted(ink Ink, lead, text redact.Text) {
	indent := Width(lead)
	for _, line := range Wrap(text, max(s.Width-indent, minTextWidth)) {
		s.Line(lead + s.Paint(ink, line))
		lead = redact.Repeat(" ", indent)
	}
}

const minTextWidth = 20

// Ink is a colour or weight, as its terminal code.
type Ink string

// The inks.
const (
	Plain  Ink = ""
	Bold   Ink = "1"
	Dim    Ink = "2"
	Red    Ink = "1;31"
	Green  Ink = "32"
	Yellow Ink = "33"
	Cyan   Ink = "36"
)

// Paint colours text, if the terminal takes colour.
func (s *Screen) Paint(ink Ink, text redact.Text) redact.Text {
	if !s.Color || ink == Plain || text == "" {
		return text
	}
	return "\x1b[" + redact.Text(ink) + "m" + text + "\x1b[0m"
}

// cells fixes the width of ambiguous characters, so output does not depend on the locale.
var cells = &runewidth.Condition{StrictEmojiNeutral: true}

// Width is the number of columns that text takes, not counting its paint.
func Width(shown redact.Text) (width int) {
	text := string(shown)
	for {
		plain, code, painted := strings.Cut(text, "\x1b[")
		width += cells.StringWidth(plain)
		if !painted {
			return width
		}
		_, text, _ = strings.Cut(code, "m")
	}
}

// Clip shortens unpainted text to a width, ending it with "…".
func Clip(text redact.Text, width int) redact.Text {
	return redact.Text(cells.Truncate(string(text), width, "…"))
}

// ClipStart shortens unpainted text to a width, beginning it with "…".
func ClipStart(text redact.Text, width int) redact.Text {
	return redact.Text(cells.TruncatePrefix(string(text), width, "…"))
}

// Wrap breaks unpainted text at spaces, and within a word, such as a Japanese
// sentence, only if that is wider than a line.
func Wrap(text redact.Text, width int) []redact.Text {
	var lines []redact.Text
	line, used := redact.Text(""), 0
	for field := range strings.FieldsSeq(string(text)) {
		word, size := redact.Text(field), cells.StringWidth(field)
		switch {
		case used > 0 && used+1+size <= width:
			line, used = line+" "+word, used+1+size
		case size <= width:
			if used > 0 {
				lines = append(lines, line)
			}
			line, used = word, size
		default:
			parts := redact.Lines(redact.Text(cells.Wrap(strings.TrimLeft(string(line+" "+word), " "), width)))
			lines, line = append(lines, parts[:len(parts)-1]...), parts[len(parts)-1]
			used = Width(line)
		}
	}
	return append(lines, line)
}
