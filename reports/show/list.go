package show

import (
	"cmp"
	"io"
	"slices"
	"time"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports"
	"hushlint/reports/markdown"
	"hushlint/reports/screen"
)

// A List is the sessions to choose from, the latest first.
type List struct {
	Schema int `json:"schema"`
	reports.Imprint
	Sessions []*Listed `json:"sessions"`

	headline redact.Text
	zone     *time.Location
}

// A Listed is one session of a list.
type Listed struct {
	Session
	Findings int         `json:"findings"`
	Worst    redact.Text `json:"worst_severity"`
}

// NewList lists the sessions that the filter picks.
func NewList(in *reports.Input, result *detectors.Result, view reports.View) *List {
	l := &List{Schema: reports.Schema, Imprint: reports.NewImprint(in), Sessions: []*Listed{}, headline: reports.NewIntake(in).Headline(), zone: in.Zone}
	byID := map[redact.Text]*Listed{}
	for _, session := range in.Filter.Sessions(in.Corpus) {
		listed := &Listed{Session: newSession(session, in.Policy)}
		l.Sessions, byID[listed.ID] = append(l.Sessions, listed), listed
	}
	for _, f := range reports.NewFindings(result, view, in.Policy).All {
		if listed := byID[f.SessionID]; listed != nil {
			listed.Findings++
			listed.Worst = cmp.Or(listed.Worst, f.Severity)
		}
	}
	slices.SortStableFunc(l.Sessions, func(a, b *Listed) int { return b.End.Compare(a.End.Time) })
	return l
}

// maxListed is about a screen of sessions.
const maxListed = 30

// WriteTable writes the latest sessions for a terminal. paths is the PATH arguments.
func (l *List) WriteTable(w io.Writer, style screen.Style, paths redact.Text) error {
	s := screen.New(w, style)
	s.Text("", l.headline)
	reports.WriteImprint(s, l.Imprint)
	if len(l.Sessions) == 0 {
		return s.Err()
	}
	columns, rows := l.table(l.Sessions[:min(len(l.Sessions), maxListed)])
	s.Line("")
	s.Table(columns, rows)
	if older := len(l.Sessions) - len(rows); older > 0 {
		reports.WriteNotes(s, []redact.Text{units.Count(older, "older session") + " not shown; narrow with --project, --person or --until, or use --format json."})
	}
	s.Line("")
	reports.WriteNext(s, "hushlint show "+rows[0][0]+" "+paths)
	return s.Err()
}

// WriteMarkdown writes every session.
func (l *List) WriteMarkdown(w io.Writer) error {
	d := markdown.New(w)
	d.Paragraph(reports.MarkdownImprint(l.headline, l.Imprint))
	d.Table(l.table(l.Sessions))
	return d.Err()
}

func (l *List) table(sessions []*Listed) ([]screen.Column, [][]redact.Text) {
	sharing := map[redact.Text]int{}
	for _, s := range l.Sessions {
		sharing[units.ShortID(s.ID)]++
	}
	rows := make([][]redact.Text, len(sessions))
	for i, s := range sessions {
		id := units.ShortID(s.ID)
		if sharing[id] > 1 {
			id = s.ID
		}
		project := units.PathEnd(s.Project, 1)
		rows[i] = []redact.Text{id, s.End.Minute(l.zone), units.Number(s.Findings), s.Worst, screen.Clip(project, 14), s.Title}
	}
	return []screen.Column{
		{Title: "session"},
		{Title: "last active"},
		{Title: "findings", Number: true},
		{Title: "worst", Optional: true},
		{Title: "project", Optional: true},
		{Title: "title", Elastic: true},
	}, rows
}
