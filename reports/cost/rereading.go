package cost

import (
	"cmp"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/ingest"
	"hushlint/reports"
)

// Rereading is what it cost to read long contexts again on every request.
type Rereading struct {
	ContextTokens int64             `json:"context_tokens"`
	ExcessUSD     reports.USD       `json:"excess_cost_usd"` // for context past ContextTokens, in all sessions
	Sessions      []RereadingLeader `json:"sessions"`
}

// A RereadingLeader is one of the sessions that spent the most on cache reads.
type RereadingLeader struct {
	SessionID string `json:"session_id"`
	*Session
	CostUSD      reports.USD `json:"cost_usd"`
	CacheReadUSD reports.USD `json:"cache_read_cost_usd"`
	ExcessUSD    reports.USD `json:"excess_cost_usd"`
}

// leaders is the length of a list of the worst.
const leaders = 5

func newRereading(in *reports.Input, thresholds config.Thresholds) Rereading {
	type spender struct {
		session *ingest.SessionInfo
		detectors.Rereading
	}
	var spenders ledger[spender]
	for response := range in.Filter.Responses(in.Scanned) {
		session := response.Session()
		spenders.entry(session.ID, func() *spender { return &spender{session: session} }).Add(response, thresholds)
	}
	r := Rereading{ContextTokens: thresholds.ContextTokens, Sessions: []RereadingLeader{}}
	for i, s := range spenders.sorted(func(a, b *spender) int { return cmp.Compare(b.CacheReadUSD, a.CacheReadUSD) }) {
		r.ExcessUSD += reports.USD(s.ExcessUSD)
		if i < leaders && s.CacheReadUSD > 0 {
			r.Sessions = append(r.Sessions, RereadingLeader{
				in.Policy.Name(s.session.ID), newSession(s.session, in.Policy),
				reports.USD(s.TotalUSD), reports.USD(s.CacheReadUSD), reports.USD(s.ExcessUSD),
			})
		}
	}
	return r
}
