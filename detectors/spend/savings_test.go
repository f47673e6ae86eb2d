package spend

import (
	"maps"
	"strings"
	"testing"
	"time"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
)

func TestSavings(t *testing.T) {
	type (
		usage   = ingesttest.Usage
		session = *ingesttest.Session
		levers  = map[redact.Text]USD
	)
	old := ingesttest.Options{Version: "2.1.100"}
	for name, tc := range map[string]struct {
		options ingesttest.Options
		write   func(session)
		want    levers
	}{
		"recorded files, and context past the mark": {write: func(s session) {
			s.Instructions(ingesttest.ProjectFile("CLAUDE.md", strings.Repeat("word", 60_000)))
			turn(s, usage{CacheWrite5m: 90_000})
			turn(s, usage{CacheRead: 600_000})
		}, want: levers{"long-context": 0.10, "starting-context": 0.012}},
		"the first request stands in for the files, less the prompt and the client's own": {options: old, write: func(s session) {
			s.Prompt(strings.Repeat("word", 10_000))
			s.NextUsage(usage{CacheWrite5m: 90_000})
			s.Say("Done.")
			turn(s, usage{CacheRead: 90_000})
		}, want: levers{"starting-context": 0.012}},
		"a start past the mark is not counted twice": {options: old, write: func(s session) {
			turn(s, usage{CacheWrite5m: 300_000})
			turn(s, usage{CacheRead: 300_000})
		}, want: levers{"long-context": 0.04, "starting-context": 0.016}},
		"a summary is no starting context": {options: old, write: func(s session) {
			s.Compact("So far.")
			turn(s, usage{CacheWrite5m: 90_000})
			turn(s, usage{CacheRead: 90_000})
		}},
		"a pause cannot save the client's own prompt": {write: func(s session) {
			turn(s, usage{CacheWrite5m: 120_000})
			s.Wait(time.Hour)
			turn(s, usage{CacheWrite5m: 120_000})
		}, want: levers{"pauses": 0.48}},
		"a miss": {write: func(s session) {
			turn(s, usage{CacheWrite5m: 100_000})
			turn(s, usage{CacheWrite5m: 100_000})
		}, want: levers{"cache-misses": 0.48}},
		"an unattended run saves on what the other levers leave": {options: ingesttest.Options{Headless: true}, write: func(s session) {
			turn(s, usage{CacheRead: 600_000, Output: million})
		}, want: levers{"long-context": 0.10, "unattended-runs": 10.01}},
		"one on a cheap model saves nothing": {options: ingesttest.Options{Headless: true, Model: "claude-haiku-4-5"}, write: func(s session) {
			turn(s, usage{Output: million})
		}},
	} {
		s := ingesttest.NewSession(name, tc.options)
		tc.write(s)
		list, got := scope(t, ingest.Filter{}, s, s.Fork("copy")).Savings(), levers{}
		for i, saving := range list {
			got[saving.Lever] = saving.CostUSD
			if i > 0 && saving.CostUSD > list[i-1].CostUSD || !near(saving.Projects[0].CostUSD, saving.CostUSD) {
				t.Errorf("%s: out of order, or not its project's: %+v", name, list)
			}
		}
		if !maps.EqualFunc(got, tc.want, near) {
			t.Errorf("%s: got %v, want %v", name, got, tc.want)
		}
	}
}

func TestTrend(t *testing.T) {
	day := func(n int) time.Time { return time.Date(2026, 12, n, 0, 0, 0, 0, time.UTC) }
	sessions := days(1, 1, 1, 1, 2, 2, 2, 2) // the 1st, 3rd, ... 15th
	for name, tc := range map[string]struct {
		since, readSince time.Time
		want             redact.Text
	}{
		"no window":             {want: "$8.00 in the 7 days from 2026-12-09 00:00, against $3.00 in the 7 days before (+167%)"},
		"a window":              {since: day(13), readSince: day(9), want: "$4.00 in the 4 days from 2026-12-13 00:00, against $4.00 in the 4 days before (0%)"},
		"the past was not read": {since: day(13), readSince: day(13)},
		"nothing came before":   {since: day(1)},
	} {
		var got redact.Text
		if trend := scope(t, ingest.Filter{Since: tc.since}, sessions...).Trend(day(17), tc.readSince); trend != nil {
			got = trend.Sentence(time.UTC)
		}
		if got != tc.want {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}
