package reports

import (
	"cmp"
	"io"
	"slices"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports/screen"
)

// summaryCauses is as many causes as leave room for the rest on one screen.
const summaryCauses = 3

// WriteTable writes the summary for a terminal, or with details every finding.
// paths is the PATH arguments, for the commands that it suggests.
func (a *Audit) WriteTable(w io.Writer, style screen.Style, details bool, paths redact.Text) error {
	s := screen.New(w, style)
	if a.Intake.Sessions > 0 {
		s.Painted(screen.Bold, "", a.Verdict())
	}
	s.Text("", a.Intake.Headline())
	if a.Intake.Sessions > 0 {
		causes, _ := a.New.Leading(summaryCauses)
		if details {
			causes = a.New.Causes()
		}
		writeCauses(s, causes, details)
		if len(a.Fresh()) > 0 {
			s.Line("")
		}
		s.Table(a.detectorTable(func(f *Finding) redact.Text { return paintSeverity(s, f) }))
		if sentence := a.BashFirst.Sentence(); sentence != "" {
			s.Text("  ", "Bash-first: "+sentence)
		}
		s.Line("")
		writeBriefCost(s, a.Usage.Figures)
	}
	if len(a.People) > 0 {
		s.Heading("People")
		s.Table(a.peopleTable(a.People))
	}
	if details {
		a.writeCoverage(s)
	}
	WriteNotes(s, a.Notes())
	a.writeNext(s, details, paths)
	return s.Err()
}

// detectorTable counts every new finding, and those that are info in a column of their own if there are any.
func (l Findings) detectorTable(severity func(*Finding) redact.Text) ([]screen.Column, [][]redact.Text) {
	const infoColumn = 3
	columns := []screen.Column{
		{Title: "worst"},
		{Title: "detector"},
		{Title: "count", Number: true},
		{Title: "info", Number: true},
		{Title: "meaning", Elastic: true, Optional: true},
	}
	fresh := l.Fresh()
	var rows [][]redact.Text
	for _, group := range fresh.ByDetector() {
		f, info := group[0], group.Count(detectors.Info)
		rows = append(rows, []redact.Text{severity(f), f.Detector, units.Number(len(group) - info), units.Number(info), f.Source.Detector.Title})
	}
	if fresh.Count(detectors.Info) == 0 {
		columns = slices.Delete(columns, infoColumn, infoColumn+1)
		for i, row := range rows {
			rows[i] = slices.Delete(row, infoColumn, infoColumn+1)
		}
	}
	return columns, rows
}

func (a *Audit) peopleTable(people []*Person) ([]screen.Column, [][]redact.Text) {
	var rows [][]redact.Text
	for _, p := range people {
		rows = append(rows, []redact.Text{
			cmp.Or(p.Name, spend.Unnamed), units.Number(p.Sessions), units.Number(p.NewFindings), p.CostUSD.Text(), p.LastSeen(a.in.Zone),
		})
	}
	return []screen.Column{
		{Title: "person", Elastic: true},
		{Title: "sessions", Number: true, Optional: true},
		{Title: "findings", Number: true},
		{Title: "cost", Number: true},
		{Title: "last activity"},
	}, rows
}

func (a *Audit) writeCoverage(s *screen.Screen) {
	var rows [][]redact.Text
	for _, c := range a.Unseen() {
		rows = append(rows, []redact.Text{c.Detector, units.Number(c.Checked), units.Number(c.Unknown)})
	}
	if len(rows) > 0 {
		s.Heading("Sessions not checkable, since the client records too little")
		s.Table([]screen.Column{{Title: "detector"}, {Title: "checked", Number: true}, {Title: "unknown", Number: true}}, rows)
	}
}

func (a *Audit) writeNext(s *screen.Screen, details bool, paths redact.Text) {
	if a.Intake.Sessions == 0 {
		s.Line("")
		WriteNext(s, "hushlint show "+paths) // it lists the sessions that there are
	}
	if len(a.New) == 0 {
		return
	}
	worst := a.New.Causes()[0][0]
	var commands []redact.Text
	if !details {
		commands = append(commands, "hushlint --details "+paths)
	}
	s.Line("")
	WriteNext(s, append(commands, "hushlint show "+units.ShortID(worst.SessionID)+" "+paths)...)
}
