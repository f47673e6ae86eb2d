// Package compare sets findings and cost side by side: before and after a moment, or by group.
// Its results are plain values, whose fields are their JSON form and whose text is masked.
package compare

import (
	"cmp"
	"slices"
	"time"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/prices"
	"hushlint/ingest/wire"
)

// Input is what is compared.
type Input struct {
	spend.Scope
	Coverage []detectors.Coverage
	Causes   [][]*detectors.Reported // the listed findings, those that one change would fix together, the worst first
}

// A Comparison has either Before, After and Causes, or Groups.
type Comparison struct {
	At     units.Time  `json:"at,omitzero"`
	Before *Side       `json:"before,omitempty"`
	After  *Side       `json:"after,omitempty"`
	By     redact.Text `json:"by,omitempty"`
	Groups []*Side     `json:"groups,omitzero"`

	Detectors []Detector `json:"detectors"` // those with the most findings first
	Causes    []Cause    `json:"causes,omitzero"`
}

// A Detector is one detector's rate on each side.
type Detector struct {
	Name     redact.Text `json:"detector"`
	Findings int         `json:"findings"`
	Before   *Rate       `json:"before,omitempty"`
	After    *Rate       `json:"after,omitempty"`
	Change   redact.Text `json:"change,omitempty"`
	Groups   []GroupRate `json:"groups,omitzero"` // in the order of the comparison's
}

// A GroupRate is a detector's rate in one group, set against that in all the others.
type GroupRate struct {
	Key redact.Text `json:"key"`
	Rate
	Rest        Rate        `json:"rest"`
	AgainstRest redact.Text `json:"against_rest"`
}

// Sides is Before and After, or the Groups.
func (c *Comparison) Sides() []*Side {
	if c.Before != nil {
		return []*Side{c.Before, c.After}
	}
	return c.Groups
}

// Rates lists the detector's in the order of [Comparison.Sides].
func (d *Detector) Rates() (rates []Rate) {
	if d.Before != nil {
		return []Rate{*d.Before, *d.After}
	}
	for _, g := range d.Groups {
		rates = append(rates, g.Rate)
	}
	return rates
}

// At compares what happened before a moment with what happened from then on.
func At(in Input, moment time.Time) *Comparison {
	const before, after = "before", "after"
	t := newTally(in, func(e event) string {
		if e.time.Before(moment) {
			return before
		}
		return after
	})
	c := &Comparison{At: units.Time{Time: moment.UTC()}, Before: t.side(before), After: t.side(after)}
	earlier, later := in.Filter, in.Filter
	earlier.Until, later.Since = moment, moment
	c.Before.Sessions, c.After.Sessions = len(earlier.Sessions(in.Corpus)), len(later.Sessions(in.Corpus))
	c.Detectors = t.detectors(c.Sides(), func(d *Detector, samples []sample) {
		d.Before, d.After, d.Change = new(samples[0].rate()), new(samples[1].rate()), samples[1].against(samples[0])
	})
	c.Causes = t.causes(c.Before, c.After)
	return c
}

// Dimensions lists what [By] can group by.
func Dimensions() []string {
	return []string{spend.ByVersion, spend.ByPerson, spend.ByProject, spend.ByModel, spend.ByMonth}
}

// By sets groups side by side: months and versions oldest first, others dearest first. It takes one of [Dimensions].
func By(in Input, dimension string) *Comparison {
	keyOf := keyBy(dimension, in.Zone)
	t := newTally(in, keyOf)
	if dimension == spend.ByPerson || dimension == spend.ByProject { // as in the audit, a session with no response counts
		counts := map[string]int{}
		for _, session := range in.Filter.Sessions(in.Corpus) {
			key := keyOf(event{session: session})
			counts[key]++
			t.side(key).Sessions = counts[key]
		}
	}
	c := &Comparison{By: spend.DimensionNamed(dimension).Name, Groups: append([]*Side{}, t.sides...)}
	slices.SortFunc(c.Groups, func(a, b *Side) int {
		switch dimension {
		case spend.ByVersion:
			return cmp.Compare(wire.ParseVersion(string(a.Key)), wire.ParseVersion(string(b.Key)))
		case spend.ByMonth:
			return cmp.Compare(a.Key, b.Key)
		}
		return cmp.Or(cmp.Compare(b.CostUSD, a.CostUSD), cmp.Compare(a.Key, b.Key))
	})
	c.Detectors = t.detectors(c.Groups, func(d *Detector, samples []sample) {
		var all sample
		for _, s := range samples {
			all = all.plus(1, s)
		}
		for i, s := range samples {
			rest := all.plus(-1, s)
			d.Groups = append(d.Groups, GroupRate{c.Groups[i].Key, s.rate(), rest.rate(), s.against(rest)})
		}
	})
	return c
}

// An event is a response or a finding, as far as it decides the side.
type event struct {
	session *ingest.SessionInfo
	time    time.Time
	version wire.Version
	model   string
}

func keyBy(dimension string, zone *time.Location) func(event) string {
	switch dimension {
	case spend.ByPerson:
		return func(e event) string { return e.session.Person }
	case spend.ByProject:
		return func(e event) string { return e.session.ProjectLabel() }
	case spend.ByModel:
		return func(e event) string { return prices.Canonical(e.model) }
	case spend.ByVersion:
		return func(e event) string { return e.version.String() }
	}
	return func(e event) string { return spend.MonthOf(e.time, zone) }
}
