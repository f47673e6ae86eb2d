package show

import (
	"cmp"
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/wire"
	"hushlint/reports/screen"
)

// A Given is something that the client put before the main thread's model, or failed to.
type Given struct {
	Kind    redact.Text `json:"kind"`
	Name    redact.Text `json:"name"`
	Size    int64       `json:"size"` // what arrived
	Unit    redact.Text `json:"unit"` // of Size; empty if it has none
	Arrival arrival     `json:"arrival"`
	Turn    int         `json:"turn"` // of the first time
	Times   int         `json:"times"`
}

// An arrival says how much of a Given reached the model.
type arrival redact.Text

const (
	arrivedWhole arrival = "whole"
	arrivedCut   arrival = "cut"
	withdrawn    arrival = "withdrawn"
	notArrived   arrival = "none"
)

const instructionsKind = "instructions"

// describe reports false for a delivery that only undoes an earlier failure, or that a call already shows.
func (b *builder) describe(d ingest.Delivery) (*Given, bool) {
	arrivals := [...]arrival{wire.Whole: arrivedWhole, wire.Partial: arrivedCut, wire.NotDelivered: notArrived, wire.Withdrawn: withdrawn}
	g := &Given{Kind: redact.Word(d.Kind()), Name: b.quote(d.Name(), maxText), Size: d.Characters(), Unit: "char", Arrival: arrivals[d.Arrival()]}
	if d.Kind().Instructs() || d.Kind().Mentioned() {
		g.Name = b.quote(b.path(d.Name()), maxText)
	}
	switch d.Kind() {
	case wire.SubagentReport:
		return nil, false
	case wire.MentionedFile, wire.MentionedFolder:
		g.Size, g.Unit = d.Lines(), "line"
	case wire.HookContext:
		g.Name = b.quote(d.Name(), maxTitle)
	case wire.BashFirst:
		g.Name += " wording"
	case wire.SkillList:
		g.Name = "descriptions of " + units.Count(len(d.Skills()), "skill")
	}
	if g.Size == 0 {
		g.Unit = ""
	}
	return g, d.Arrival() != wire.Whole || d.Kind() != wire.ServerTools && d.Kind() != wire.Skill && d.Kind() != wire.Answer
}

// given lists the main thread's deliveries, each once.
func (b *builder) given() []*Given {
	list, main := []*Given{}, b.session.Main()
	if main == nil {
		return list
	}
	type identity struct {
		kind, name redact.Text
		arrival    arrival
	}
	first := map[identity]*Given{}
	for d := range main.Deliveries().All() {
		g, ok := b.describe(d)
		if !ok {
			continue
		}
		key := identity{g.Kind, g.Name, g.Arrival}
		if first[key] == nil {
			g.Turn = d.Turn().Number
			list, first[key] = append(list, g), g
		}
		first[key].Times++
	}
	return list
}

// amount says how much arrived.
func (g *Given) amount() redact.Text {
	switch {
	case g.Arrival == withdrawn:
		return "WITHDRAWN"
	case g.Arrival == notArrived:
		return "NOT DELIVERED"
	case g.Arrival == arrivedCut && g.Unit != "":
		return "CUT to " + units.Count(g.Size, g.Unit)
	case g.Arrival == arrivedCut:
		return "CUT"
	case g.Unit != "":
		return units.Count(g.Size, g.Unit)
	}
	return "whole"
}

func (g *Given) sentence() redact.Text {
	return redact.TrimSuffix(g.Kind+": "+g.Name+" ("+g.amount()+")", " (whole)")
}

func (r *Report) givenTable() ([]screen.Column, [][]redact.Text) {
	var rows [][]redact.Text
	for _, g := range r.Given {
		turn := units.Digits(g.Turn)
		if g.Times > 1 {
			turn += " (×" + units.Number(g.Times) + ")"
		}
		rows = append(rows, []redact.Text{g.Kind, g.Name, g.amount(), turn})
	}
	return []screen.Column{{Title: "kind"}, {Title: "name", Elastic: true, KeepEnd: true}, {Title: "arrived"}, {Title: "turn", Optional: true}}, rows
}

// givenNote says what an absence from the table means.
func (r *Report) givenNote() redact.Text {
	switch {
	case len(r.Unrecorded) > 0:
		return "Client " + cmp.Or(r.Session.Client, "of unknown version") + " does not record these, so they may have been given too: " +
			redact.Join(r.Unrecorded, ", ") + "."
	case r.Session.Turns == 0:
		return "The main thread's transcript was not found."
	case !r.hasInstructions():
		return "No CLAUDE.md or other instruction file was loaded."
	}
	return ""
}

func (r *Report) hasInstructions() bool {
	return slices.ContainsFunc(r.Given, func(g *Given) bool { return g.Kind == instructionsKind })
}
