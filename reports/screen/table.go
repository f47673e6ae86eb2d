package screen

import (
	"cmp"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"hushlint/detectors/redact"
)

// A Column describes one column of a table.
type Column struct {
	Title    redact.Text
	Number   bool // aligned right, and never cut
	Elastic  bool // unpainted text that is clipped if the table is too wide
	KeepEnd  bool // an Elastic column of paths, which are clipped at the start
	MinWidth int  // of an Elastic column, if it needs more than most
	Optional bool // left out, the last one first, if clipping is not enough
}

const (
	gutter          = "  "
	minElasticWidth = 16
)

// Table writes rows under their titles, within the width if that can be done without cutting a number.
// With no rows it writes nothing. It returns the titles of the columns that had no room.
func (s *Screen) Table(columns []Column, rows [][]redact.Text) (leftOut []redact.Text) {
	if len(rows) == 0 {
		return nil
	}
	widths := fit(columns, rows, s.Width)
	var titles []string
	var alignment tw.Alignment
	fitted := make([][]string, len(rows))
	for i, column := range columns {
		if widths[i] == 0 {
			leftOut = append(leftOut, column.Title)
			continue
		}
		titles = append(titles, string(s.Paint(Dim, column.Title)))
		if column.Number {
			alignment = append(alignment, tw.AlignRight)
		} else {
			alignment = append(alignment, tw.AlignLeft)
		}
		for r, row := range rows {
			cell := row[i]
			if column.KeepEnd {
				cell = ClipStart(cell, widths[i])
			} else if column.Elastic {
				cell = Clip(cell, widths[i])
			}
			fitted[r] = append(fitted[r], string(cell))
		}
	}

	var text strings.Builder
	table := newTable(&text, alignment)
	table.Header(titles)
	s.err = cmp.Or(s.err, table.Bulk(fitted), table.Render())
	for _, line := range redact.Lines(redact.TrimSuffix(redact.Text(text.String()), "\n")) {
		s.Line(" " + line)
	}
	return leftOut
}

func newTable(out *strings.Builder, alignment tw.Alignment) *tablewriter.Table {
	return tablewriter.NewTable(out,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithPadding(tw.Padding{Left: " ", Right: " ", Overwrite: true}),
		tablewriter.WithAlignment(alignment),
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithEastAsian(tw.Off),
	)
}

// fit gives each column's width, which is 0 for one that is left out.
func fit(columns []Column, rows [][]redact.Text, available int) []int {
	widths, floors := make([]int, len(columns)), make([]int, len(columns))
	for i, column := range columns {
		for _, row := range rows {
			widths[i] = max(widths[i], Width(row[i]))
		}
		widths[i] = max(widths[i], Width(column.Title), 1)
		floors[i] = widths[i]
		if column.Elastic {
			floors[i] = min(widths[i], max(column.MinWidth, minElasticWidth))
		}
	}
	for i, column := range slices.Backward(columns) {
		if column.Optional && totalWidth(floors) > available {
			widths[i], floors[i] = 0, 0
		}
	}
	for excess := totalWidth(widths) - available; excess > 0; excess-- {
		roomiest := 0
		for i := range widths {
			if widths[i]-floors[i] > widths[roomiest]-floors[roomiest] {
				roomiest = i
			}
		}
		widths[roomiest] = max(widths[roomiest]-1, floors[roomiest])
	}
	return widths
}

func totalWidth(widths []int) (total int) {
	for _, width := range widths {
		if width > 0 {
			total += len(gutter) + width
		}
	}
	return total
}
