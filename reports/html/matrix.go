package html

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"hushlint/detectors/redact"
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

func (m *matrix) ownerOf(f *reports.Finding) redact.Text {
	if m.By == "person" {
		return personOf(f)
	}
	return projectOf(f)
}

func newMatrix(audit *reports.Audit, projects map[redact.Text]redact.Text) matrix {
	m, limit := matrix{By: "person"}, maxPeople
	if len(audit.People) == 0 {
		m.By, limit = "project", maxProjects
	}
	m.Columns = m.owners(audit.New, projects)
	if len(m.Columns) > limit+1 {
		m.Columns, m.Rest = m.Columns[:limit], len(m.Columns)-limit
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

// owners lists those who have findings, whoever has most first.
func (m *matrix) owners(findings reports.Group, projects map[redact.Text]redact.Text) (owners []owner) {
	counts := map[redact.Text]int{}
	for _, f := range findings {
		counts[m.ownerOf(f)]++
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		owners = append(owners, owner{name, cmp.Or(projects[name], name), counts[name]})
	}
	slices.SortStableFunc(owners, func(a, b owner) int { return b.Count - a.Count })
	return owners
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
