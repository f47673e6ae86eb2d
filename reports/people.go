package reports

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
)

// A Person is one team member's share of an audit.
type Person struct {
	Name        redact.Text `json:"person"`
	Sessions    int         `json:"sessions"`
	NewFindings int         `json:"new_findings"`
	NewHigh     int         `json:"-"`
	CostUSD     spend.USD   `json:"cost_usd"`

	// LastActivity may lie before the window: it tells a dead sync from a clean night.
	LastActivity units.Time `json:"last_activity"`
	Quiet        bool       `json:"quiet"` // their sync may be dead
}

// newPeople lists everyone who was named, even with no transcripts. It is empty if nobody was.
func newPeople(in *Input, findings []*Finding) []*Person {
	byName := map[string]*Person{}
	for _, name := range in.Listing.People() {
		if in.Filter.PicksPerson(name) {
			byName[name] = &Person{Name: in.Policy.Name(name)}
		}
	}
	if len(byName) == 0 {
		return []*Person{}
	}
	person := func(name string) *Person {
		if byName[name] == nil {
			byName[name] = &Person{Name: in.Policy.Name(name)}
		}
		return byName[name]
	}
	for _, session := range in.Filter.Sessions(in.Corpus) {
		person(session.Person).Sessions++
	}
	for response := range in.Filter.Responses(in.Corpus) {
		person(response.Session().Person).CostUSD += spend.USD(response.Cost().Total())
	}
	for _, f := range findings {
		p := person(f.Source.Session.Person)
		p.NewFindings++
		if f.Source.Severity == detectors.High {
			p.NewHigh++
		}
	}
	last := lastActivity(in)
	for name, p := range byName {
		p.LastActivity, p.Quiet = last[name], isQuiet(in, last[name])
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b *Person) int { return cmp.Compare(a.Name, b.Name) })
}

// Label is the name, or stands in for none.
func (p *Person) Label() redact.Text { return cmp.Or(p.Name, spend.Unnamed) }

// LastSeen words the last activity.
func (p *Person) LastSeen(zone *time.Location) redact.Text {
	if p.LastActivity.IsZero() {
		return "no transcripts"
	}
	return p.LastActivity.Minute(zone)
}
