package spend

import (
	"cmp"
	"slices"
	"time"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/prices"
)

// A Group is the responses that share a key.
type Group struct {
	Key      redact.Text `json:"key"` // empty where the transcript does not say
	*Session             // only when grouped by session
	Figures

	sum Sum
}

// A Session tells a person which session an id stands for.
type Session struct {
	Person  redact.Text `json:"person"`
	Project redact.Text `json:"project"`
	Title   redact.Text `json:"title"`
}

func newSession(s *ingest.SessionInfo, policy redact.Policy) *Session {
	const titleRunes = 80
	return &Session{policy.Name(s.Person), policy.Name(s.Project), policy.Quote(s.Title, titleRunes)}
}

// The dimensions that a report treats apart.
const (
	BySession = "session" // its groups describe their session
	ByProject = "project"
	ByModel   = "model"
)

// What stands for an empty name.
const (
	Unnamed   = "(unnamed)" // the sessions that are nobody's, beside those of named people
	NoProject = "(no project)"
)

// A Dimension is a way to group responses: by a period of the calendar, or by a name.
type Dimension struct {
	Name   redact.Text
	period func(day time.Time) string
	key    func(ingest.Response) string
	Blank  redact.Text // stands for an empty key
}

// undated is the period of a response whose records have no time.
const undated = "(no date)"

var dimensions = []Dimension{
	{Name: "day", Blank: undated, period: dayOf},
	{Name: "week", Blank: undated, period: mondayOf},
	{Name: "month", Blank: undated, period: func(day time.Time) string { return day.Format(monthLayout) }},
	{Name: "person", Blank: Unnamed, key: func(r ingest.Response) string { return r.Session().Person }},
	{Name: ByProject, Blank: NoProject, key: func(r ingest.Response) string { return r.Session().Project }},
	{Name: BySession, key: func(r ingest.Response) string { return r.Session().ID }},
	{Name: ByModel, Blank: "(no model)", key: func(r ingest.Response) string { return prices.Canonical(r.Model()) }},
	{Name: "agent", Blank: "(unknown type)", key: agentOf},
	{Name: "branch", Blank: "(no branch)", key: ingest.Response.Branch},
}

// Dimensions lists the ways to group, the default first.
func Dimensions() (names []string) {
	for _, d := range dimensions {
		names = append(names, string(d.Name))
	}
	return names
}

// DimensionNamed takes one of [Dimensions].
func DimensionNamed(name string) Dimension {
	return dimensions[slices.IndexFunc(dimensions, func(d Dimension) bool { return string(d.Name) == name })]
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
func (d Dimension) keyIn(zone *time.Location) func(ingest.Response) string {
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

// IsPeriod reports whether the groups are days, weeks or months.
func (d Dimension) IsPeriod() bool { return d.period != nil }

// Groups lists periods oldest first, and other groups dearest first.
func (in Scope) Groups(d Dimension) []*Group {
	var groups ledger[Group]
	keyOf := d.keyIn(in.Zone)
	for response := range in.Responses() {
		key := keyOf(response)
		groups.entry(key, func() *Group {
			g := &Group{Key: in.Policy.Name(key)}
			if d.Name == BySession {
				g.Session = newSession(response.Session(), in.Policy)
			}
			return g
		}).sum.Add(response)
	}
	for _, g := range groups.entries {
		g.Figures = g.sum.Figures()
	}
	return groups.sorted(func(a, b *Group) int {
		if d.IsPeriod() {
			return cmp.Compare(a.Key, b.Key)
		}
		return cmp.Or(cmp.Compare(b.CostUSD, a.CostUSD), cmp.Compare(b.TotalTokens, a.TotalTokens), cmp.Compare(a.Key, b.Key))
	})
}

// Models is the cost of each model, dearest first.
func (in Scope) Models() []*Group { return in.Groups(DimensionNamed(ByModel)) }

// Total sums groups.
func Total(groups []*Group) Figures {
	var total Sum
	for _, g := range groups {
		total.Merge(&g.sum)
	}
	return total.Figures()
}
