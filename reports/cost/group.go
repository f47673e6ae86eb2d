package cost

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/prices"
	"hushlint/reports"
)

// A Group is the responses that share a key.
type Group struct {
	Key      string `json:"key"` // empty where the transcript does not say
	*Session        // only when grouped by session
	reports.Figures

	spend reports.Spend
}

// A Session tells a person which session an id stands for.
type Session struct {
	Person  string `json:"person"`
	Project string `json:"project"`
	Title   string `json:"title"`
}

func newSession(s *ingest.SessionInfo, policy redact.Policy) *Session {
	const titleRunes = 80
	return &Session{policy.Name(s.Person), policy.Name(s.Project), policy.Quote(s.Title, titleRunes)}
}

// BySession is the dimension whose groups describe their session.
const BySession = "session"

const byProject, noProject = "project", "(no project)"

// A dimension is a way to group responses: by a period of the calendar, or by a name.
type dimension struct {
	name   string
	period func(day time.Time) string
	key    func(ingest.Response) string
	blank  string // stands for an empty key
}

// undated is the period of a response whose records have no time.
const undated = "(no date)"

var dimensions = []dimension{
	{name: "day", blank: undated, period: dayOf},
	{name: "week", blank: undated, period: mondayOf},
	{name: "month", blank: undated, period: func(day time.Time) string { return day.Format(monthLayout) }},
	{name: "person", blank: reports.Unnamed, key: func(r ingest.Response) string { return r.Session().Person }},
	{name: byProject, blank: noProject, key: func(r ingest.Response) string { return r.Session().Project }},
	{name: BySession, key: func(r ingest.Response) string { return r.Session().ID }},
	{name: "model", blank: "(no model)", key: func(r ingest.Response) string { return prices.Canonical(r.Model()) }},
	{name: "agent", blank: "(unknown type)", key: agentOf},
	{name: "branch", blank: "(no branch)", key: ingest.Response.Branch},
}

// Dimensions lists the ways to group, the default first.
func Dimensions() (names []string) {
	for _, d := range dimensions {
		names = append(names, d.name)
	}
	return names
}

func dimensionNamed(name string) dimension {
	return dimensions[slices.IndexFunc(dimensions, func(d dimension) bool { return d.name == name })]
}

const monthLayout = "2006-01"

func dayOf(day time.Time) string { return day.Format(time.DateOnly) }

func mondayOf(day time.Time) string {
	return dayOf(day.AddDate(0, 0, -(int(day.Weekday())+6)%7))
}

func agentOf(r ingest.Response) string {
	if r.AgentID() == "" {
		return "main"
	}
	return r.Session().AgentType(r.AgentID())
}

// keyIn returns the function that gives a response's key.
func (d dimension) keyIn(zone *time.Location) func(ingest.Response) string {
	if d.period == nil {
		return d.key
	}
	var lastDay time.Time
	var lastKey string
	return func(r ingest.Response) string {
		if r.Time().IsZero() {
			return ""
		}
		// The date is carried in UTC, where no change of the clocks skips a midnight.
		year, month, date := r.Time().In(zone).Date()
		if day := time.Date(year, month, date, 0, 0, 0, 0, time.UTC); !day.Equal(lastDay) {
			lastDay, lastKey = day, d.period(day)
		}
		return lastKey
	}
}

// group lists periods oldest first, and other groups dearest first.
func (d dimension) group(in *reports.Input) []*Group {
	var groups ledger[Group]
	keyOf := d.keyIn(in.Zone)
	for response := range in.Filter.Responses(in.Scanned) {
		key := keyOf(response)
		groups.entry(key, func() *Group {
			g := &Group{Key: in.Policy.Name(key)}
			if d.name == BySession {
				g.Session = newSession(response.Session(), in.Policy)
			}
			return g
		}).spend.Add(response)
	}
	for _, g := range groups.entries {
		g.Figures = g.spend.Figures()
	}
	return groups.sorted(func(a, b *Group) int {
		if d.period != nil {
			return strings.Compare(a.Key, b.Key)
		}
		return cmp.Or(cmp.Compare(b.CostUSD, a.CostUSD), cmp.Compare(b.TotalTokens, a.TotalTokens), strings.Compare(a.Key, b.Key))
	})
}
