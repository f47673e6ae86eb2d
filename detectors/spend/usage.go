package spend

import (
	"cmp"
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/prices"
)

// Usage is the total of a report, with what limits it.
type Usage struct {
	Figures
	UnpricedModels []redact.Text `json:"unpriced_models"`
	PricesAsOf     redact.Text   `json:"prices_as_of"`

	// Client compares the sessions for which the client wrote its own total.
	Client ClientTotal `json:"client_total"`
}

// ClientTotal sets the client's own figure beside ours. The difference is side
// requests, such as titles and page summaries, that no record holds.
type ClientTotal struct {
	Sessions  int `json:"sessions"`
	ClientUSD USD `json:"client_cost_usd"`
	OursUSD   USD `json:"cost_usd"`
}

// Usage sums the responses.
func (in Scope) Usage() Usage {
	u := Usage{PricesAsOf: prices.ListDate}
	compared := in.sessionsWithOwnTotal()
	u.Client.Sessions = len(compared)
	var total Sum
	unpriced := map[string]bool{}
	for response := range in.Responses() {
		total.Add(response)
		if !response.Priced() && response.Tokens().Total() > 0 {
			unpriced[response.Model()] = true
		}
		if compared[response.Session()] {
			u.Client.OursUSD += USD(response.Cost().Total())
		}
	}
	for _, session := range in.Corpus.Sessions {
		if compared[session] {
			u.Client.ClientUSD += USD(session.ClientCost)
		}
	}
	u.Figures, u.UnpricedModels = total.Figures(), modelNames(unpriced, in.Policy)
	u.repriced = len(in.Config.Prices) > 0
	return u
}

// sessionsWithOwnTotal leaves out a session that is only partly in the window,
// and a fork, whose total includes its parent's.
func (in Scope) sessionsWithOwnTotal() map[*ingest.SessionInfo]bool {
	type counter struct {
		person    string
		startedMS int64
	}
	sessions, counters := map[*ingest.SessionInfo]bool{}, map[counter]bool{}
	for _, s := range in.Filter.Sessions(in.Corpus) {
		own := counter{s.Person, s.ClientCostSince.UnixMilli()}
		if s.ClientCost > 0 && !counters[own] && in.Filter.PicksTime(s.Start) && in.Filter.PicksTime(s.End) {
			sessions[s] = true
		}
		counters[own] = !s.ClientCostSince.IsZero()
	}
	return sessions
}

func modelNames(models map[string]bool, policy redact.Policy) []redact.Text {
	names := make([]redact.Text, 0, len(models))
	for model := range models {
		names = append(names, cmp.Or(policy.Name(model), "(no model)"))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// UnpricedNote names the models with no price, of which there must be one.
func (u Usage) UnpricedNote() redact.Text {
	return redact.Sprintf("No price is known for %s (%s); add one under [prices] in .hushlint.toml.",
		units.Some(u.UnpricedModels), units.Count(u.UnpricedTokens, "token"))
}

// Notes says what the total leaves out.
func (u Usage) Notes() (notes []redact.Text) {
	if len(u.UnpricedModels) > 0 {
		notes = append(notes, u.UnpricedNote())
	}
	if u.PlaceholderResponses > 0 {
		notes = append(notes, redact.Sprintf("Cost is a floor: the client wrote no final output count for %s of %s.",
			units.Number(u.PlaceholderResponses), units.Count(u.Responses, "response")))
	}
	if c := u.Client; c.Sessions > 0 {
		notes = append(notes, redact.Sprintf("The client's own total for %s is %s against our %s; it includes side requests that no record holds.",
			units.Count(c.Sessions, "session"), c.ClientUSD.Text(), c.OursUSD.Text()))
	}
	return notes
}
