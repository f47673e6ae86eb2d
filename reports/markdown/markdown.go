// Package markdown writes GitHub-flavoured Markdown in which text stays text.
package markdown

import (
	"io"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/reports/screen"
)

// A Document writes blocks. After a failed write it does nothing, and Err says why.
type Document struct {
	out   io.Writer
	begun bool
	err   error
}

// New returns a Document that writes to out.
func New(out io.Writer) *Document { return &Document{out: out} }

// Err is the first error that a write met.
func (d *Document) Err() error { return d.err }

func (d *Document) block(lines ...string) {
	if d.err != nil || len(lines) == 0 {
		return
	}
	text := strings.Join(lines, "\n") + "\n"
	if d.begun {
		text = "\n" + text
	}
	d.begun = true
	_, d.err = io.WriteString(d.out, text)
}

// Heading begins a section, at a level from 1 to 6.
func (d *Document) Heading(level int, title Inline) {
	d.block(strings.Repeat("#", level) + " " + string(title))
}

// Paragraph writes one paragraph.
func (d *Document) Paragraph(text Inline) { d.block(string(text)) }

// List writes a bullet for each item, or nothing if there are none.
func (d *Document) List(items ...Inline) {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = "- " + strings.ReplaceAll(string(item), "\n", "\n  ")
	}
	d.block(lines...)
}

// Notes is a List of Advice.
func (d *Document) Notes(notes []redact.Text) {
	items := make([]Inline, len(notes))
	for i, note := range notes {
		items[i] = Advice(note)
	}
	d.List(items...)
}

// Table writes rows of plain text. It takes the columns of a terminal's table, so that one definition serves both.
// With no rows it writes nothing.
func (d *Document) Table(columns []screen.Column, rows [][]redact.Text) {
	if len(rows) == 0 {
		return
	}
	titles, rule := make([]redact.Text, len(columns)), "|"
	for i, column := range columns {
		titles[i] = column.Title
		if column.Number {
			rule += "--:|"
		} else {
			rule += "---|"
		}
	}
	lines := []string{tableRow(titles), rule}
	for _, row := range rows {
		lines = append(lines, tableRow(row))
	}
	d.block(lines...)
}

func tableRow(cells []redact.Text) string {
	var row strings.Builder
	for _, cell := range cells {
		row.WriteString("| " + string(Text(cell)) + " ")
	}
	return row.String() + "|"
}

// CodeBlock writes text with its lines as they are.
func (d *Document) CodeBlock(text redact.Text) {
	const shortestFence = 3
	fence := fenceFor(string(text), shortestFence)
	d.block(fence, strings.TrimSuffix(string(text), "\n"), fence)
}
