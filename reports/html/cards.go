package html

import (
	"slices"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports"
)

// mostCards keeps a flood of high causes from burying the rest of the page. The list has them all.
const mostCards = 12

// A deck is the causes that get a card.
type deck struct {
	Cards          []card
	Left, LeftHigh int // the causes that get none
}

// A card is one cause, with its worst finding as the example.
type card struct {
	*reports.Finding
	Findings reports.Group

	Owners   []units.Tally // whoever has most comes first
	Projects []redact.Text

	Message, Unsaid, Origin, Command redact.Text // of the example
}

func (d describer) deck(causes []reports.Group, total int) deck {
	shown := min(len(causes), mostCards)
	k := deck{Left: total - shown}
	for i, cause := range causes {
		if i < shown {
			k.Cards = append(k.Cards, d.card(cause))
		} else if cause[0].Source.Severity == detectors.High {
			k.LeftHigh++
		}
	}
	return k
}

func (d describer) card(cause reports.Group) card {
	f := cause[0]
	c := card{
		Finding: f, Findings: cause,
		Message: cause.Rows()[0].Message(), Unsaid: f.SubjectBeside(f.Message), Origin: f.Time.Minute(d.in.Zone), Command: d.command(f).At(f.Line),
	}
	if len(cause.People()) > 0 {
		names := make([]redact.Text, len(cause))
		for i, f := range cause {
			names[i] = personOf(f)
		}
		c.Owners = units.Tallies(names)
		slices.SortStableFunc(c.Owners, func(a, b units.Tally) int { return b.Count - a.Count })
	}
	if len(c.Owners) > 1 {
		c.Origin = personOf(f) + ", " + c.Origin
	}
	for _, path := range cause.Projects() {
		c.Projects = append(c.Projects, d.projects[path])
	}
	return c
}
