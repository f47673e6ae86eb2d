// Package screen lays text and tables out for a terminal of a given width.
// It takes text that is already inert; see package redact.
package screen

import (
	"fmt"
	"io"
	"strings"

	"github.com/mattn/go-runewidth"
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
func (s *Screen) Line(text string) {
	if s.err == nil {
		_, s.err = fmt.Fprintln(s.out, strings.TrimRight(text, " "))
	}
}

// Heading begins a section.
func (s *Screen) Heading(title string) {
	s.Line("")
	s.Painted(Bold, "", title)
}

// Text wraps text to the width. The first line begins with lead, and the others line up after it.
func (s *Screen) Text(lead, text string) { s.Painted(Plain, lead, text) }

// Painted is Text in a colour.
func (s *Screen) Painted(ink Ink, lead, text string) {
	indent := Width(lead)
	for _, line := range Wrap(text, max(s.Width-indent, minTextWidth)) {
		s.Line(lead + s.Paint(ink, line))
		lead = strings.Repeat(" ", indent)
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
func (s *Screen) Paint(ink Ink, text string) string {
	if !s.Color || ink == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(ink) + "m" + text + "\x1b[0m"
}

// cells fixes the width of ambiguous characters, so output does not depend on the locale.
var cells = &runewidth.Condition{StrictEmojiNeutral: true}

// Width is the number of columns that text takes, not counting its paint.
func Width(text string) (width int) {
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
func Clip(text string, width int) string { return cells.Truncate(text, width, "…") }

// ClipStart shortens unpainted text to a width, beginning it with "…".
func ClipStart(text string, width int) string { return cells.TruncatePrefix(text, width, "…") }

// Wrap breaks unpainted text at spaces, and within a word, such as a Japanese
// sentence, only if that is wider than a line.
func Wrap(text string, width int) []string {
	var lines []string
	line, used := "", 0
	for word := range strings.FieldsSeq(text) {
		size := cells.StringWidth(word)
		switch {
		case used > 0 && used+1+size <= width:
			line, used = line+" "+word, used+1+size
		case size <= width:
			if used > 0 {
				lines = append(lines, line)
			}
			line, used = word, size
		default:
			parts := strings.Split(cells.Wrap(strings.TrimLeft(line+" "+word, " "), width), "\n")
			lines, line = append(lines, parts[:len(parts)-1]...), parts[len(parts)-1]
			used = cells.StringWidth(line)
		}
	}
	return append(lines, line)
}
