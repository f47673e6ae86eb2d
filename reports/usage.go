package reports

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/prices"
)

// Spend is the tokens and dollars of some responses.
type Spend struct {
	Responses int
	Tokens    prices.Tokens
	Cost      prices.Cost
	Unpriced  int64 // the tokens that Cost leaves out
}

// Add counts one response.
func (s *Spend) Add(response ingest.Response) {
	s.Responses++
	tokens := response.Tokens()
	s.Tokens.Add(tokens)
	s.Cost.Add(response.Cost())
	if !response.Priced() {
		s.Unpriced += tokens.Total()
	}
}

// Merge counts the responses of other.
func (s *Spend) Merge(other *Spend) {
	s.Responses += other.Responses
	s.Tokens.Add(other.Tokens)
	s.Cost.Add(other.Cost)
	s.Unpriced += other.Unpriced
}

// Figures is the JSON form of a Spend.
type Figures struct {
	Responses           int     `json:"responses"`
	InputTokens         int64   `json:"input_tokens"`
	OutputTokens        int64   `json:"output_tokens"`
	CacheReadTokens     int64   `json:"cache_read_tokens"`
	CacheWriteTokens    int64   `json:"cache_write_tokens"`
	TotalTokens         int64   `json:"total_tokens"`
	UnpricedTokens      int64   `json:"unpriced_tokens"`
	WebSearches         int64   `json:"web_searches"`
	CostUSD             USD     `json:"cost_usd"`
	InputCostUSD        USD     `json:"input_cost_usd"`
	OutputCostUSD       USD     `json:"output_cost_usd"`
	CacheReadCostUSD    USD     `json:"cache_read_cost_usd"`
	CacheWriteCostUSD   USD     `json:"cache_write_cost_usd"`
	WebSearchCostUSD    USD     `json:"web_search_cost_usd"`
	CacheReadCostShare  float64 `json:"cache_read_cost_share"`
	CacheReadTokenShare float64 `json:"cache_read_token_share"`
}

// Figures works out the totals and shares.
func (s *Spend) Figures() Figures {
	t, c := s.Tokens, s.Cost
	return Figures{
		Responses:   s.Responses,
		InputTokens: t.Input, OutputTokens: t.Output, CacheReadTokens: t.CacheRead, CacheWriteTokens: t.CacheWrite,
		TotalTokens: t.Total(), UnpricedTokens: s.Unpriced, WebSearches: t.WebSearches,
		CostUSD: USD(c.Total()), InputCostUSD: USD(c.Input), OutputCostUSD: USD(c.Output),
		CacheReadCostUSD: USD(c.CacheRead), CacheWriteCostUSD: USD(c.CacheWrite), WebSearchCostUSD: USD(c.WebSearch),
		CacheReadCostShare:  Round(units.Share(c.CacheRead, c.Total())),
		CacheReadTokenShare: Round(units.Share(t.CacheRead, t.Total())),
	}
}

// USD is an amount of dollars.
type USD float64

func (d USD) String() string { return units.Dollars(float64(d)) }

// MarshalJSON implements json.Marshaler.
func (d USD) MarshalJSON() ([]byte, error) { return json.Marshal(Round(float64(d))) }

// Round drops the noise of floating-point sums, and keeps the price of one token.
func Round(x float64) float64 { return math.Round(x*1e9) / 1e9 }

// Usage is the total of a report, with what limits it.
type Usage struct {
	Figures
	UnpricedModels       []string `json:"unpriced_models"`
	PlaceholderResponses int      `json:"placeholder_responses"`
	PricesAsOf           string   `json:"prices_as_of"`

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

// NewUsage sums the responses that the filter picks.
func NewUsage(in *Input) Usage {
	u := Usage{PricesAsOf: prices.ListDate}
	compared := sessionsWithOwnTotal(in)
	u.Client.Sessions = len(compared)
	var total Spend
	unpriced := map[string]bool{}
	for response := range in.Filter.Responses(in.Scanned) {
		total.Add(response)
		if !response.Priced() && response.Tokens().Total() > 0 {
			unpriced[response.Model()] = true
		}
		if response.Placeholder() {
			u.PlaceholderResponses++
		}
		if compared[response.Session()] {
			u.Client.OursUSD += USD(response.Cost().Total())
		}
	}
	for _, session := range in.Scanned.Sessions {
		if compared[session] {
			u.Client.ClientUSD += USD(session.ClientCost)
		}
	}
	u.Figures, u.UnpricedModels = total.Figures(), modelNames(unpriced, in.Policy)
	return u
}

// sessionsWithOwnTotal leaves out a session that is only partly in the window,
// and a fork, whose total includes its parent's.
func sessionsWithOwnTotal(in *Input) map[*ingest.SessionInfo]bool {
	type counter struct {
		person    string
		startedMS int64
	}
	sessions, counters := map[*ingest.SessionInfo]bool{}, map[counter]bool{}
	for _, s := range in.Filter.Sessions(in.Scanned) {
		own := counter{s.Person, s.ClientCostSince.UnixMilli()}
		if s.ClientCost > 0 && !counters[own] && in.Filter.PicksTime(s.Start) && in.Filter.PicksTime(s.End) {
			sessions[s] = true
		}
		counters[own] = !s.ClientCostSince.IsZero()
	}
	return sessions
}

func modelNames(models map[string]bool, policy redact.Policy) []string {
	names := make([]string, 0, len(models))
	for model := range models {
		names = append(names, cmp.Or(policy.Name(model), "(no model)"))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Sentence gives the total and the cache-read shares.
func (f Figures) Sentence() string {
	return fmt.Sprintf("%s at list price; cache reads are %s of it and %s of tokens",
		f.CostUSD, units.Percent(f.CacheReadCostShare), units.Percent(f.CacheReadTokenShare))
}

// UnpricedNote names the models with no price, of which there must be one.
func (u Usage) UnpricedNote() string {
	return fmt.Sprintf("No price is known for %s (%s); add one under [prices] in .hushlint.toml.",
		units.Some(u.UnpricedModels), units.Count(u.UnpricedTokens, "token"))
}

// Notes says what the total leaves out.
func (u Usage) Notes() (notes []string) {
	if len(u.UnpricedModels) > 0 {
		notes = append(notes, u.UnpricedNote())
	}
	if u.PlaceholderResponses > 0 {
		notes = append(notes, fmt.Sprintf("Cost is a floor: the client wrote no final output count for %s of %s.",
			units.Number(u.PlaceholderResponses), units.Count(u.Responses, "response")))
	}
	if c := u.Client; c.Sessions > 0 {
		notes = append(notes, fmt.Sprintf("The client's own total for %s is %s against our %s; it includes side requests that no record holds.",
			units.Count(c.Sessions, "session"), c.ClientUSD, c.OursUSD))
	}
	return notes
}
