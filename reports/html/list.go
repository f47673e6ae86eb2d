package html

import (
	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports"
)

// A list is the findings as data, from which the script draws only those in view.
// Most texts recur, so each is stored once, and a cause or a row holds its index.
type list struct {
	CauseFields []redact.Text `json:"causeFields"`
	RowFields   []redact.Text `json:"rowFields"`
	Texts       []redact.Text `json:"texts"`
	Causes      []listedCause `json:"causes"`

	index map[redact.Text]int
}

type listedCause struct {
	ID     string  `json:"id"` // its worst finding's, so that a link never leads to another cause in a later report
	New    bool    `json:"isNew"`
	Values []int   `json:"values"`
	Rows   [][]int `json:"rows"`
}

func (d describer) list(causes []reports.Group) list {
	l := list{
		CauseFields: []redact.Text{"detector", "title", "shared", "fix"},
		RowFields: []redact.Text{
			"severity", "confidence", "person", "project", "projectName", "time", "client",
			"count", "message", "subject", "unsaid", "evidence", "commandStart", "line", "commandEnd",
		},
		index: map[redact.Text]int{},
	}
	for _, cause := range causes {
		worst := cause[0]
		listed := listedCause{ID: worst.ID, New: worst.New, Values: l.store(worst.Detector, worst.Source.Detector.Title, sharedSubject(worst), worst.Fix)}
		for _, row := range cause.Rows() {
			f := row[0]
			subject, unsaid := subjects(row)
			command := d.command(f)
			listed.Rows = append(listed.Rows, l.store(
				f.Severity, f.Confidence, personOf(f), projectOf(f), d.projects[projectOf(f)], f.Time.Minute(d.in.Zone), f.ClientVersion,
				units.Digits(len(row)), row.Message(), subject, unsaid, f.Evidence, command.Before, units.Digits(f.Line), command.After,
			))
		}
		l.Causes = append(l.Causes, listed)
	}
	return l
}

func (l *list) store(texts ...redact.Text) []int {
	indices := make([]int, len(texts))
	for i, text := range texts {
		if _, ok := l.index[text]; !ok {
			l.index[text] = len(l.Texts)
			l.Texts = append(l.Texts, text)
		}
		indices[i] = l.index[text]
	}
	return indices
}

// sharedSubject is the subject of a finding if all of its cause have it.
func sharedSubject(f *reports.Finding) redact.Text {
	if f.Source.Detector.Grouping != detectors.BySubject {
		return ""
	}
	return f.Subject
}

// subjects is what a row's findings are about, and that again if neither its message nor its cause says it.
func subjects(row reports.Group) (all, unsaid redact.Text) {
	if len(row) > 1 {
		each := make([]redact.Text, len(row))
		for i, f := range row {
			each[i] = f.Subject
		}
		all = redact.Join(each, ", ")
		return all, all
	}
	f := row[0]
	if sharedSubject(f) != "" {
		return f.Subject, ""
	}
	return f.Subject, f.SubjectBeside(f.Message)
}
