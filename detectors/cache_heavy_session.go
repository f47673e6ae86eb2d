package detectors

import (
	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/ingest"
)

var cacheHeavySession = &Detector{
	Name:     "cache-heavy-session",
	Severity: Low,
	Title:    "long context was most of the cost",
	Signal: "A session cost $5 or more, over half of that went to cache reads, and at least a fifth went to re-reading context beyond the " +
		"first 100,000 tokens of a request. That last figure is an estimate of what a shorter context would have saved, made in the same " +
		"way as in `hushlint cost`. The finding is info if the saving is under $5.",
	Blind:    "It cannot tell whether the long context was needed, and it leaves out models with no known price.",
	Fix:      "Use /clear between tasks and /compact in long ones, and hand wide searches to a subagent.",
	Grouping: BySession,
	Conclude: findCacheHeavySessions,
}

// findCacheHeavySessions waits for the scan's end, when forks no longer hold their parent's responses.
func findCacheHeavySessions(s *Survey) {
	for responses := s.Corpus.Responses; len(responses) > 0; {
		end := 1
		for end < len(responses) && responses[end].Session() == responses[0].Session() {
			end++
		}
		judgeCacheUse(s.Reporter, responses[:end])
		responses = responses[end:]
	}
}

// isCacheHeavy lets a long session with a modest context pass: there is nothing to save.
func isCacheHeavy(s spend.Reread, t config.Thresholds) bool {
	return s.TotalUSD >= t.SessionUSD && s.CacheReadUSD > s.TotalUSD/2 && s.ExcessUSD >= s.TotalUSD/5
}

func judgeCacheUse(r *Reporter, responses []ingest.Response) {
	thresholds := r.Config.Thresholds
	var spent spend.Reread
	tipping := -1 // the response that first made it heavy stays the same as the session grows
	for i, response := range responses {
		spent.Add(response, thresholds)
		if tipping < 0 && isCacheHeavy(spent, thresholds) {
			tipping = i
		}
	}
	if isCacheHeavy(spent, thresholds) {
		severity := Low
		if spent.ExcessUSD < thresholds.SessionUSD {
			severity = Info
		}
		r.ReportAt(responses[tipping].Position(), Finding{Severity: severity, Message: redact.Sprintf(
			"cache reads were %s of %s; an estimated %s went to context past the first %s tokens",
			units.Dollars(spent.CacheReadUSD), units.Dollars(spent.TotalUSD), units.Dollars(spent.ExcessUSD), units.Number(thresholds.ContextTokens))})
	}
}
