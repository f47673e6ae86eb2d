package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestCacheHeavySession(t *testing.T) {
	// Opus 5.5 reads the cache at $0.20 and writes output at $20 a million tokens.
	work := func(s *scene, responses int, usage ingesttest.Usage) (last ingesttest.Record) {
		s.Prompt("Go on.")
		for range responses {
			s.NextUsage(usage)
			last = s.Read("a.go").Record
		}
		return last
	}
	long := ingesttest.Usage{CacheRead: 900_000} // $0.18, of which $0.16 is past 100,000 tokens
	check(t, cacheHeavySession, []scenario{
		{"it stays at the response that passed $5", current, func(s *scene) {
			s.want(work(s, 28, long), "", Low, Certain).saying("$9.00 of $9.00", "$8.00")
			work(s, 22, long)
		}},
		{"a saving under $5 is info, and a fork does not pay for its parent's responses", current, func(s *scene) {
			s.want(work(s, 28, long), "", Info, Certain)
			s.with(s.Branch("branch")).Say("Done.")
		}},
		{"under $5 there is little to save", current, func(s *scene) { work(s, 27, long) }},
		{"the context was short", current, func(s *scene) { work(s, 300, ingesttest.Usage{CacheRead: 100_000}) }},
		{"just over a fifth went to context past the mark", current, func(s *scene) {
			s.want(work(s, 199, ingesttest.Usage{CacheRead: 126_000}), "", Info, Certain)
		}},
		{"just under a fifth did", current, func(s *scene) { work(s, 220, ingesttest.Usage{CacheRead: 124_000}) }},
		{"output was most of the cost", current, func(s *scene) { work(s, 30, ingesttest.Usage{CacheRead: 900_000, Output: 10_000}) }},
		{"the model has no price", ingesttest.Options{Model: "claude-zebra-9"}, func(s *scene) { work(s, 50, long) }},
	})
}
