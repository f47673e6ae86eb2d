package show

import (
	"cmp"
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports"
	"hushlint/reports/screen"
)

// A Page is the report laid out for a template.
type Page struct {
	Title, File redact.Text
	Facts       []Fact
	Overview    bool // else it has only turns, in full

	Verdict          redact.Text
	Causes           []Cause
	Given, Subagents Table
	GivenNote        redact.Text
	Folds            []Fold
	FilesHeading     redact.Text
	Files            Table
	Notes            []redact.Text
}

// A Cause is the first finding of a detector, with where the others are.
type Cause struct {
	*reports.Finding
	Where redact.Text
}

// A Table has a heading for each cell of a row.
type Table struct {
	Columns []screen.Column
	Rows    [][]redact.Text
}

func newTable(columns []screen.Column, rows [][]redact.Text) Table { return Table{columns, rows} }

// A Fold is a turn, or a subagent that is in none.
type Fold struct {
	Turn          int // 0 for a subagent
	Heading, Gist redact.Text
	Facts         redact.Text
	Open, Rewound bool
	Severities    []units.Tally
	Lines         []Line
}

// A Line is a step, or a run of calls that are folded under a summary.
type Line struct {
	*Step                       // nil for a run
	Summary, Status, Aside, Why redact.Text
	Found                       []*reports.Finding
	Inner                       []Line // the run's calls, or a subagent's steps
}

// Page lays the report out. A turn starts open if it has a finding, or if there is little else to see.
func (r *Report) Page() *Page {
	const fewTurns = 3
	p := &Page{
		Title: r.title(), File: r.Session.File, Facts: r.facts(), Overview: r.isOverview(), Verdict: r.Verdict(),
		Given: newTable(r.givenTable()), Subagents: newTable(r.subagentTable()), GivenNote: r.givenNote(),
		FilesHeading: r.filesHeading(), Files: newTable(r.filesTable()), Notes: append(r.timelineNotes(), r.notes...),
	}
	for _, group := range r.New.ByDetector() {
		p.Causes = append(p.Causes, Cause{group[0], r.where(group)})
	}
	add := func(fold Fold, steps []*Step) {
		fold.Lines, fold.Severities = r.lines(steps), units.Tallies(severities(steps))
		fold.Open = !p.Overview || len(r.Turns) <= fewTurns || len(fold.Severities) > 0
		if i := slices.IndexFunc(steps, func(s *Step) bool { return s.Kind != delivery }); i >= 0 {
			fold.Gist = screen.Clip(redact.Replace(cmp.Or(steps[i].Text, steps[i].Tool), "\n", " "), maxTitle)
		}
		p.Folds = append(p.Folds, fold)
	}
	for i, turn := range r.Turns {
		add(Fold{Turn: turn.Number, Heading: "Turn " + units.Digits(turn.Number), Facts: r.turnFacts(i), Rewound: turn.Rewound}, turn.Steps)
	}
	for _, stray := range r.strays() {
		add(Fold{Heading: "Subagent", Facts: stray.strayHeading()}, stray.Steps)
	}
	return p
}

func (r *Report) lines(steps []*Step) (lines []Line) {
	line := func(s *Step) Line {
		return Line{Step: s, Status: s.status(), Aside: s.aside(), Why: s.why(), Found: s.findings, Inner: r.lines(s.Steps)}
	}
	for _, row := range r.ownRows(steps) {
		if row.step != nil {
			lines = append(lines, line(row.step))
			continue
		}
		run := Line{Summary: row.summary}
		for _, step := range row.folded {
			run.Inner = append(run.Inner, line(step))
		}
		lines = append(lines, run)
	}
	return lines
}

func severities(steps []*Step) (list []redact.Text) {
	for _, step := range steps {
		for _, f := range step.findings {
			list = append(list, f.Severity)
		}
		list = append(list, severities(step.Steps)...)
	}
	return list
}
