package show

import (
	"cmp"
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/prices"
	"hushlint/ingest/wire"
	"hushlint/reports/screen"
)

// A Subagent is a thread that the model or the client started.
type Subagent struct {
	ID           redact.Text `json:"agent_id"`
	Type         redact.Text `json:"type"`
	Turn         int         `json:"turn"` // 0 if the call that started it was not found
	Model        redact.Text `json:"model"`
	AskedModel   redact.Text `json:"asked_model"`
	Instructions *bool       `json:"got_instructions"` // null where the client does not record it
	BashFirst    bool        `json:"bash_first"`
	Calls        int         `json:"tool_calls"`
	CostUSD      spend.USD   `json:"cost_usd"`
	Steps        []*Step     `json:"steps,omitzero"` // only if it is in no turn

	notAsAsked bool
}

func (b *builder) addSubagent(thread *ingest.Thread, turn int) *Subagent {
	s := &Subagent{ID: b.name(thread.AgentID), Type: b.name(thread.AgentType), Turn: turn, Model: b.name(thread.Model), Calls: thread.Calls().Len()}
	if call, ok := thread.StartedBy(); ok {
		s.AskedModel = b.name(call.Model())
		s.notAsAsked = call.Model() != "" && (thread.Model == "" || !prices.Honours(call.Model(), thread.Model))
	}
	instructed := false
	for d := range thread.Deliveries().All() {
		instructed = instructed || d.Kind() == wire.Instructions
		s.BashFirst = s.BashFirst || d.Kind() == wire.BashFirst
	}
	if instructed || thread.RecordsInstructions() {
		s.Instructions = &instructed
	}
	b.subagents, b.byAgentID[thread.AgentID] = append(b.subagents, s), s
	return s
}

func (r *Report) subagentTable() ([]screen.Column, [][]redact.Text) {
	var rows [][]redact.Text
	for _, s := range r.Subagents {
		var instructed, model, turn redact.Text = "not recorded", cmp.Or(s.Model, "no reply"), "?"
		switch {
		case s.Instructions == nil:
		case *s.Instructions:
			instructed = "yes"
		case r.hasInstructions():
			instructed = "NO"
		default:
			instructed = "none"
		}
		if s.notAsAsked {
			model += " (asked: " + s.AskedModel + ")"
		}
		if s.Turn > 0 {
			turn = units.Digits(s.Turn)
		}
		rows = append(rows, []redact.Text{s.label(), model, instructed, turn, units.Number(s.Calls), s.CostUSD.Text()})
	}
	return []screen.Column{
		{Title: "subagent", Elastic: true},
		{Title: "model", Elastic: true},
		{Title: "CLAUDE.md"},
		{Title: "turn", Number: true, Optional: true},
		{Title: "calls", Number: true, Optional: true},
		{Title: "cost", Number: true, Optional: true},
	}, rows
}

func (s *Subagent) label() redact.Text { return cmp.Or(s.Type, s.ID) }

// strays lists the subagents whose steps are in no turn.
func (r *Report) strays() []*Subagent {
	return slices.DeleteFunc(slices.Clone(r.Subagents), func(s *Subagent) bool {
		return len(s.Steps) == 0 || !r.isOverview() || r.options.OnlyFindings && !hasFinding(s.Steps)
	})
}

func (s *Subagent) strayHeading() redact.Text {
	return "Subagent " + s.label() + ", whose starting call was not found"
}

func hasFinding(steps []*Step) bool {
	return slices.ContainsFunc(steps, func(s *Step) bool { return len(s.findings) > 0 || hasFinding(s.Steps) })
}
