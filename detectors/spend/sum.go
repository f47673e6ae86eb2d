package spend

import (
	"encoding/json"
	"math"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/prices"
)

// Sum is the tokens and dollars of some responses.
type Sum struct {
	Responses    int
	Turns        int // that these responses opened
	Placeholders int
	Tokens       prices.Tokens
	Cost         prices.Cost
	Unpriced     int64 // the tokens that Cost leaves out
}

// Add counts one response.
func (s *Sum) Add(response ingest.Response) {
	s.Responses++
	tokens := response.Tokens()
	s.Tokens.Add(tokens)
	s.Cost.Add(response.Cost())
	if response.OpensTurn() {
		s.Turns++
	}
	if response.Placeholder() {
		s.Placeholders++
	}
	if !response.Priced() {
		s.Unpriced += tokens.Total()
	}
}

// Merge counts the responses of other.
func (s *Sum) Merge(other *Sum) {
	s.Responses += other.Responses
	s.Turns += other.Turns
	s.Placeholders += other.Placeholders
	s.Tokens.Add(other.Tokens)
	s.Cost.Add(other.Cost)
	s.Unpriced += other.Unpriced
}

// Figures is the JSON form of a Sum.
type Figures struct {
	Responses            int     `json:"responses"`
	InputTokens          int64   `json:"input_tokens"`
	OutputTokens         int64   `json:"output_tokens"`
	CacheReadTokens      int64   `json:"cache_read_tokens"`
	CacheWriteTokens     int64   `json:"cache_write_tokens"`
	TotalTokens          int64   `json:"total_tokens"`
	UnpricedTokens       int64   `json:"unpriced_tokens"`
	WebSearches          int64   `json:"web_searches"`
	CostUSD              USD     `json:"cost_usd"`
	InputCostUSD         USD     `json:"input_cost_usd"`
	OutputCostUSD        USD     `json:"output_cost_usd"`
	CacheReadCostUSD     USD     `json:"cache_read_cost_usd"`
	CacheWriteCostUSD    USD     `json:"cache_write_cost_usd"`
	WebSearchCostUSD     USD     `json:"web_search_cost_usd"`
	CacheReadCostShare   float64 `json:"cache_read_cost_share"`
	CacheReadTokenShare  float64 `json:"cache_read_token_share"`
	PlaceholderResponses int     `json:"placeholder_responses"`
	PlaceholderShare     float64 `json:"placeholder_share"`
	Turns                int     `json:"turns"`

	repriced bool
}

// Figures works out the totals and shares.
func (s *Sum) Figures() Figures {
	t, c := s.Tokens, s.Cost
	return Figures{
		Responses:   s.Responses,
		InputTokens: t.Input, OutputTokens: t.Output, CacheReadTokens: t.CacheRead, CacheWriteTokens: t.CacheWrite,
		TotalTokens: t.Total(), UnpricedTokens: s.Unpriced, WebSearches: t.WebSearches,
		CostUSD: USD(c.Total()), InputCostUSD: USD(c.Input), OutputCostUSD: USD(c.Output),
		CacheReadCostUSD: USD(c.CacheRead), CacheWriteCostUSD: USD(c.CacheWrite), WebSearchCostUSD: USD(c.WebSearch),
		CacheReadCostShare:   Round(units.Share(c.CacheRead, c.Total())),
		CacheReadTokenShare:  Round(units.Share(t.CacheRead, t.Total())),
		PlaceholderResponses: s.Placeholders, PlaceholderShare: Round(units.Share(s.Placeholders, s.Responses)), Turns: s.Turns,
	}
}

// USD is an amount of dollars.
type USD float64

// Text shows cents.
func (d USD) Text() redact.Text { return units.Dollars(float64(d)) }

func (d USD) String() string { return string(d.Text()) }

// MarshalJSON implements json.Marshaler.
func (d USD) MarshalJSON() ([]byte, error) { return json.Marshal(Round(float64(d))) }

// Round drops the noise of floating-point sums, and keeps the price of one token.
func Round(x float64) float64 { return math.Round(x*1e9) / 1e9 }

// CostText is the total as a table shows it: it says if an unpriced model is left out.
func (f Figures) CostText() redact.Text {
	switch {
	case f.UnpricedTokens == 0:
		return f.CostUSD.Text()
	case f.CostUSD == 0:
		return "unpriced"
	}
	return f.CostUSD.Text() + "+"
}

// Basis says at what prices a report's total is.
func (f Figures) Basis() redact.Text {
	if f.repriced {
		return "configured prices"
	}
	return "list price"
}

// Sentence gives the total and the cache-read shares.
func (f Figures) Sentence() redact.Text {
	return redact.Sprintf("%s at %s; cache reads are %s of it and %s of tokens",
		f.CostUSD.Text(), f.Basis(), units.Percent(f.CacheReadCostShare), units.Percent(f.CacheReadTokenShare))
}
