package detectors

import (
	"testing"
	"time"

	"hushlint/ingest/ingesttest"
)

func TestCacheMiss(t *testing.T) {
	// twice caches a context, and then makes a request that writes some tokens.
	twice := func(s *scene, cached int, between func(), again ingesttest.Usage) ingesttest.Record {
		s.Prompt("Go.")
		s.NextUsage(ingesttest.Usage{CacheWrite5m: cached})
		s.Bash("ls")
		between()
		s.NextUsage(again)
		return s.Bash("ls").Record
	}
	all, nothing := ingesttest.Usage{CacheWrite5m: 400_000}, func() {}
	check(t, cacheMiss, []scenario{
		{"a large context is written again at once", current, func(s *scene) {
			s.want(twice(s, 400_000, nothing, all), "", Low, Likely).saying("400,000 tokens", "tools changed")
			s.replace(`"usage":{`, `"diagnostics":{"cache_miss_reason":{"type":"tools_changed"}},"usage":{`)
		}},
		{"cents are only noted", current, func(s *scene) {
			s.want(twice(s, 20_000, nothing, ingesttest.Usage{CacheWrite5m: 20_000}), "", Info, Likely)
		}},
		{"the cache had expired", current, func(s *scene) { twice(s, 400_000, func() { s.Wait(6 * time.Minute) }, all) }},
		{"another model has its own cache", current, func(s *scene) { twice(s, 400_000, func() { s.UseModel("claude-fable-5") }, all) }},
		{"the context was compacted", current, func(s *scene) { twice(s, 900_000, nothing, all) }},
		{"a rewind took a little of it back", current, func(s *scene) { twice(s, 440_000, nothing, all) }},
		{"the context only grew", current, func(s *scene) {
			twice(s, 400_000, nothing, ingesttest.Usage{CacheRead: 400_000, CacheWrite5m: 400_000})
		}},
	})
}
