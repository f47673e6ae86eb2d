package spend

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/prices"
)

// A Group is the responses that share a key.
type Group struct {
	Key      redact.Text   `json:"key"`  // the Keys, joined
	Keys     []redact.Text `json:"keys"` // one for each dimension; empty where the transcript does not say
	*Session               // only when grouped by session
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
	return &Session{policy.Name(s.Person), policy.Name(s.ProjectLabel()), policy.Quote(s.Title, titleRunes)}
}

// The dimensions that a report treats apart.
const (
	BySession = "session" // its groups describe their session
	ByProject = "project"
	ByPerson  = "person"
	ByVersion = "version"
	ByMonth   = "month"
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

const unrecorded = "(not recorded)"

// undated is the period of a response whose records have no time.
const undated = "(no date)"

var dimensions = []Dimension{
	{Name: "day", Blank: undated, period: dayOf},
	{Name: "week", Blank: undated, period: mondayOf},
	{Name: ByMonth, Blank: undated, period: func(day time.Time) string { return day.Format(monthLayout) }},
	{Name: ByPerson, Blank: Unnamed, key: func(r ingest.Response) string { return r.Session().Person }},
	{Name: ByProject, Blank: NoProject, key: func(r ingest.Response) string { return r.Session().ProjectLabel() }},
	{Name: BySession, key: func(r ingest.Response) string { return r.Session().ID }},
	{Name: ByModel, Blank: "(no model)", key: func(r ingest.Response) string { return prices.Canonical(r.Model()) }},
	{Name: "agent", Blank: "(unknown type)", key: agentOf},
	{Name: "branch", Blank: "(no branch)", key: ingest.Response.Branch},
	{Name: "entrypoint", Blank: unrecorded, key: func(r ingest.Response) string { return string(r.Entrypoint()) }},
	{Name: ByVersion, Blank: unrecorded, key: func(r ingest.Response) string { return r.Version().String() }},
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

// MonthOf is a time's key when grouped by month.
func MonthOf(at time.Time, zone *time.Location) string {
	if at.IsZero() {
		return ""
	}
	return at.In(zone).Format(monthLayout)
}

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

// MaxDimensions is how many dimensions responses can be grouped by at once.
const MaxDimensions = 2

// Groups lists periods oldest first, and other groups dearest first. A second dimension splits each group of the first.
func (in Scope) Groups(by ...Dimension) []*Group { return in.split(in.Responses(), by) }

func (in Scope) split(responses iter.Seq[ingest.Response], by []Dimension) []*Group {
	var groups ledger[Group]
	d, keyOf := by[0], by[0].keyIn(in.Zone)
	members := map[*Group][]ingest.Response{}
	for response := range responses {
		key := keyOf(response)
		g := groups.entry(key, func() *Group {
			name := in.Policy.Name(key)
			g := &Group{Key: name, Keys: []redact.Text{name}}
			if d.Name == BySession {
				g.Session = newSession(response.Session(), in.Policy)
			}
			return g
		})
		if g.sum.Add(response); len(by) > 1 {
			members[g] = append(members[g], response)
		}
	}
	for _, g := range groups.entries {
		g.Figures = g.sum.Figures()
	}
	sorted := groups.sorted(d.order)
	if len(by) == 1 {
		return sorted
	}
	parts := []*Group{}
	for _, g := range sorted {
		for _, part := range in.split(slices.Values(members[g]), by[1:]) {
			part.Keys, part.Session = slices.Concat(g.Keys, part.Keys), cmp.Or(g.Session, part.Session)
			part.Key = redact.Join(part.Keys, ",")
			parts = append(parts, part)
		}
	}
	return parts
}

func (d Dimension) order(a, b *Group) int {
	if d.IsPeriod() {
		return cmp.Compare(a.Key, b.Key)
	}
	return cmp.Or(cmp.Compare(b.CostUSD, a.CostUSD), cmp.Compare(b.TotalTokens, a.TotalTokens), cmp.Compare(a.Key, b.Key))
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
