package detectors

import (
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
)

var cacheMiss = &Detector{
	Name:     "cache-miss",
	Severity: Low,
	Title:    "a cached prompt was paid for again",
	Signal: "A request wrote to the cache what the previous request had already cached, although the cache had not expired, the model was the " +
		"same and the context had not been shortened, as by a compaction or a /rewind. The finding gives the extra cost over reading the same tokens. It is info if that " +
		"is under $1 for the session.",
	Blind: "It knows why the cache was missed only if the API said so, and it leaves out models with no known price.",
	Fix: "Connect MCP servers and choose the plugins, effort and model before a long session " +
		"starts, since each change resets the cache. If nothing changed, update Claude Code.",
	Grouping: BySession,
	Conclude: findCacheMisses,
}

// worthListingUSD keeps out the misses that no change of habit would repay.
const worthListingUSD = 1

// findCacheMisses waits for the scan's end, when forks no longer hold their parent's responses.
func findCacheMisses(s *Survey) {
	var misses []spend.Rewrite
	for rewrite := range spend.Rewrites(s.Corpus.Responses, s.Config.PriceList) {
		if len(misses) > 0 && rewrite.Session() != misses[0].Session() {
			reportCacheMisses(s.Reporter, misses)
			misses = nil
		}
		if !rewrite.Expired && !rewrite.Shrank {
			misses = append(misses, rewrite)
		}
	}
	if len(misses) > 0 {
		reportCacheMisses(s.Reporter, misses)
	}
}

// reportCacheMisses points at the first, which stays the same as the session grows.
func reportCacheMisses(r *Reporter, misses []spend.Rewrite) {
	var usd spend.USD
	worst := misses[0]
	for _, miss := range misses {
		if usd += miss.ExtraUSD; miss.Lost > worst.Lost {
			worst = miss
		}
	}
	f := Finding{Confidence: Likely, Message: redact.Sprintf("the cache was written again %s before it had expired, for an extra %s; the largest miss was %s",
		units.Count(len(misses), "time"), units.Dollars(float64(usd)), units.Count(worst.Lost, "token"))}
	if at := worst.Position(); at.AgentID == misses[0].AgentID() {
		f.Message += ", at line " + units.Digits(at.Line)
	}
	if reason := worst.CacheMiss(); reason != "" {
		f.Evidence = "the API's reason: " + strings.ReplaceAll(reason, "_", " ")
	}
	if usd < worthListingUSD {
		f.Severity = Info
	}
	r.ReportAt(misses[0].Position(), f)
}
