package html

import (
	"time"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports"
)

// A list is the findings as data, from which the script draws only those in view.
// Most texts recur, so each is stored once and a row holds its index.
type list struct {
	Fields []redact.Text `json:"fields"`
	Texts  []redact.Text `json:"texts"`
	Rows   [][]int       `json:"rows"`
}

func newList(findings reports.Group, zone *time.Location) list {
	rows := findings.Rows()
	l := list{
		Fields: []redact.Text{
			"severity", "detector", "confidence", "person", "project", "time",
			"message", "subject", "unsaid", "evidence", "fix", "session", "client", "file", "line",
		},
		Texts: []redact.Text{}, Rows: make([][]int, len(rows)),
	}
	index := map[redact.Text]int{}
	for i, row := range rows {
		f := row[0]
		for _, text := range []redact.Text{
			f.Severity, f.Detector, f.Confidence, personLabel(f.Person), projectLabel(f.Project), f.Time.Minute(zone),
			row.Message(), f.Subject, unsaidSubject(f), f.Evidence, f.Fix, f.SessionID, f.ClientVersion, f.File, units.Digits(f.Line),
		} {
			if _, ok := index[text]; !ok {
				index[text] = len(l.Texts)
				l.Texts = append(l.Texts, text)
			}
			l.Rows[i] = append(l.Rows[i], index[text])
		}
	}
	return l
}
