package html

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports"
)

// The most columns. A lead looks for each person, but only for the worst projects.
const (
	maxPeople   = 60
	maxProjects = 7
)

// A matrix counts findings by detector and by person, or by project if nobody is named.
type matrix struct {
	By      redact.Text // the field: "person" or "project"
	Owners  []owner     // all who have findings, and all who are named
	Columns []owner
	Rest    int // the owners who share the last column
	Rows    []matrixRow
}

type owner struct {
	Name, Short redact.Text
	Count       int
}

type matrixRow struct {
	Worst *reports.Finding
	Count int
	Cells []cell
}

type cell struct {
	Owner redact.Text // empty for the rest
	Count int
	Heat  int // from 0 to maxHeat
}

const maxHeat = 4

func personLabel(name redact.Text) redact.Text  { return cmp.Or(name, spend.Unnamed) }
func projectLabel(path redact.Text) redact.Text { return cmp.Or(path, "(unknown)") }

func (m *matrix) ownerOf(f *reports.Finding) redact.Text {
	if m.By == "person" {
		return personLabel(f.Person)
	}
	return projectLabel(f.Project)
}

func newMatrix(audit *reports.Audit) matrix {
	m, limit := matrix{By: "person"}, maxPeople
	if len(audit.People) == 0 {
		m.By, limit = "project", maxProjects
	}
	m.listOwners(audit)
	m.Columns = m.Owners
	if len(m.Owners) > limit+1 {
		m.Columns, m.Rest = m.Owners[:limit], len(m.Owners)-limit
	}
	hottest := 0
	for _, group := range audit.New.ByDetector() {
		row := m.newRow(group)
		for _, c := range row.Cells {
			hottest = max(hottest, c.Count)
		}
		m.Rows = append(m.Rows, row)
	}
	for _, row := range m.Rows {
		for i, c := range row.Cells {
			// The root keeps one flood from washing out all other cells.
			row.Cells[i].Heat = int(math.Ceil(maxHeat * math.Sqrt(float64(c.Count)/float64(max(hottest, 2*maxHeat)))))
		}
	}
	return m
}

func (m *matrix) listOwners(audit *reports.Audit) {
	counts := map[redact.Text]int{}
	for _, p := range audit.People {
		counts[personLabel(p.Name)] = 0
	}
	for _, f := range audit.New {
		counts[m.ownerOf(f)]++
	}
	namesakes := map[redact.Text]int{}
	for name := range counts {
		namesakes[units.PathEnd(name, 1)]++
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		m.Owners = append(m.Owners, owner{name, units.PathEnd(name, min(namesakes[units.PathEnd(name, 1)], 2)), counts[name]})
	}
	slices.SortStableFunc(m.Owners, func(a, b owner) int { return b.Count - a.Count })
}

func (m *matrix) newRow(group reports.Group) matrixRow {
	counts := map[redact.Text]int{}
	for _, f := range group {
		counts[m.ownerOf(f)]++
	}
	row, rest := matrixRow{Worst: group[0], Count: len(group)}, len(group)
	for _, column := range m.Columns {
		row.Cells = append(row.Cells, cell{Owner: column.Name, Count: counts[column.Name]})
		rest -= counts[column.Name]
	}
	if m.Rest > 0 {
		row.Cells = append(row.Cells, cell{Count: rest})
	}
	return row
}
