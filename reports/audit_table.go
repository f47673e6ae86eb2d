package reports

import (
	"bytes"
	"io"
	"slices"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports/screen"
)

const (
	summaryCauses = 3  // unless more are high
	screenRows    = 23 // and the prompt's
)

// WriteTable writes the summary for a terminal, or with details every finding.
// With nothing new to act on, it is shortened if it would not fit a screen.
func (a *Audit) WriteTable(w io.Writer, style screen.Style) error {
	write := a.writeInFull
	if len(a.New) == 0 && !a.details {
		var draft bytes.Buffer
		if write(screen.New(&draft, style)); bytes.Count(draft.Bytes(), []byte("\n")) > screenRows {
			write = a.writeInBrief
		}
	}
	s := screen.New(w, style)
	write(s)
	return s.Err()
}

func (a *Audit) writeInFull(s *screen.Screen) {
	a.writeOpening(s)
	causes, left := a.Leading(summaryCauses)
	writeCauses(s, causes, a.details)
	if left > 0 {
		s.Line("")
		s.Text("", "And "+units.Count(left, "more cause")+", which --details lists.")
	}
	a.writeBefore(s)
	if len(a.New)+len(a.Noted) > 0 {
		s.Line("")
		s.Table(a.detectorTable(func(f *Finding) redact.Text { return paintSeverity(s, f) }))
	}
	if sentence := a.BashFirst.Sentence(); sentence != "" {
		s.Text("  ", "Bash-first: "+sentence)
	}
	a.writeRules(s)
	if a.Intake.Sessions > 0 {
		s.Line("")
		writeBriefCost(s, a.Usage.Figures)
	}
	if len(a.People) > 0 {
		s.Heading("People")
		s.Table(a.peopleTable(a.People))
	}
	if a.details {
		a.writeCoverage(s)
	}
	WriteNotes(s, a.Notes())
	a.writeNext(s)
}

// writeInBrief gives a sentence for each table, and leaves the small print on the cost to --details.
func (a *Audit) writeInBrief(s *screen.Screen) {
	a.writeOpening(s)
	a.writeBefore(s)
	s.Line("")
	var noted []units.Tally
	for _, group := range a.Noted.ByDetector() {
		noted = append(noted, units.Tally{Count: len(group), Name: group[0].Detector})
	}
	if len(noted) > 0 {
		s.Text("Info: ", units.Breakdown(noted))
	}
	a.writeRules(s)
	cost := a.Usage.Sentence()
	if a.Usage.PlaceholderResponses > 0 {
		cost = "at least " + cost
	}
	s.Text("Cost: ", cost)
	notes := slices.Concat(a.Intake.Notes, a.findingNotes())
	if len(a.Usage.UnpricedModels) > 0 {
		notes = append(notes, a.Usage.UnpricedNote())
	}
	WriteNotes(s, notes)
	WriteNext(s, a.DetailsCommand())
}

func (a *Audit) writeOpening(s *screen.Screen) {
	if a.Silence.Total {
		s.Painted(screen.Red, "", a.Silence.Warning)
	}
	s.Painted(screen.Bold, "", a.Verdict())
	s.Text("", a.Intake.Headline())
	WriteImprint(s, a.Intake.Imprint)
	if !a.Silence.Total && a.Silence.Warning != "" {
		s.Painted(screen.Yellow, "", a.Silence.Warning)
	}
}

func (a *Audit) writeBefore(s *screen.Screen) {
	if len(a.Before) == 0 {
		return
	}
	s.Heading("Reported before")
	if a.details {
		writeCauses(s, a.Before.Causes(), true)
		return
	}
	for _, cause := range a.Before.Causes() {
		writeCauseTitle(s, cause)
	}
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
			p.Label(), units.Number(p.Sessions), units.Number(p.NewFindings), p.CostUSD.Text(), p.LastSeen(a.in.Zone),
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

func (a *Audit) writeNext(s *screen.Screen) {
	var commands []redact.Text
	if !a.details && len(a.New)+len(a.Before) > 0 {
		commands = append(commands, a.DetailsCommand())
	}
	if len(a.New) > 0 {
		commands = append(commands, "hushlint show "+units.ShortID(a.New.Causes()[0][0].SessionID)+" "+a.in.Paths)
	} else if a.Empty() {
		commands = append(commands, "hushlint show "+a.in.Paths) // it lists the sessions that there are
	}
	if len(commands) > 0 {
		s.Line("")
		WriteNext(s, commands...)
	}
}
