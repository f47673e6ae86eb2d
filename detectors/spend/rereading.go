package spend

import (
	"cmp"

	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
)

// Reread is what responses cost, and how much of that went to reading context again.
type Reread struct {
	TotalUSD, CacheReadUSD float64
	ExcessUSD              float64 // of CacheReadUSD, for context past the threshold
}

// Add counts one response.
func (s *Reread) Add(response ingest.Response, t config.Thresholds) {
	cost := response.Cost()
	s.TotalUSD += cost.Total()
	s.CacheReadUSD += cost.CacheRead
	s.ExcessUSD += excessCost(response, t.ContextTokens)
}

// excessCost is what a response paid to read its context past a number of tokens.
func excessCost(response ingest.Response, tokens int64) float64 {
	read := response.Tokens().CacheRead
	if read <= tokens {
		return 0
	}
	return response.Cost().CacheRead * units.Share(read-tokens, read)
}

// Rereading is what it cost to read long contexts again on every request.
type Rereading struct {
	ContextTokens int64             `json:"context_tokens"`
	ExcessUSD     USD               `json:"excess_cost_usd"` // for context past ContextTokens, in all sessions
	Sessions      []RereadingLeader `json:"sessions"`
}

// A RereadingLeader is one of the sessions that spent the most on re-reading.
type RereadingLeader struct {
	SessionID redact.Text `json:"session_id"`
	*Session
	CostUSD      USD `json:"cost_usd"`
	CacheReadUSD USD `json:"cache_read_cost_usd"`
	ExcessUSD    USD `json:"excess_cost_usd"`
}

// Leaders is the length of a list of the worst.
const Leaders = 5

// Rereading finds the sessions with the greatest excess, and after them those with the dearest cache reads.
func (in Scope) Rereading() Rereading {
	thresholds := in.Config.Thresholds
	type spender struct {
		session *ingest.SessionInfo
		Reread
	}
	var spenders ledger[spender]
	for response := range in.Responses() {
		session := response.Session()
		spenders.entry(session.ID, func() *spender { return &spender{session: session} }).Add(response, thresholds)
	}
	r := Rereading{ContextTokens: thresholds.ContextTokens, Sessions: []RereadingLeader{}}
	for i, s := range spenders.sorted(func(a, b *spender) int {
		return cmp.Or(cmp.Compare(b.ExcessUSD, a.ExcessUSD), cmp.Compare(b.CacheReadUSD, a.CacheReadUSD))
	}) {
		r.ExcessUSD += USD(s.ExcessUSD)
		if i < Leaders && s.CacheReadUSD > 0 {
			r.Sessions = append(r.Sessions, RereadingLeader{
				in.Policy.Name(s.session.ID), newSession(s.session, in.Policy),
				USD(s.TotalUSD), USD(s.CacheReadUSD), USD(s.ExcessUSD),
			})
		}
	}
	return r
}
