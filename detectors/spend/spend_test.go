package spend

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
)

const million = 1_000_000

var start = time.Date(2026, 12, 1, 10, 0, 0, 0, time.UTC) // a Tuesday

func scope(t *testing.T, filter ingest.Filter, sessions ...*ingesttest.Session) Scope {
	t.Helper()
	found := source.Discover([]source.Root{{Path: ingesttest.TempDir(t, sessions...)}}, time.Time{})
	corpus := ingest.Scan(found.Sources, ingest.Options{Need: ingest.UsageOnly}, func(*ingest.Session) {})
	return Scope{Corpus: corpus, Filter: filter, Zone: time.UTC, Config: config.Default()}
}

// begin starts a session on a model whose input costs $4, output $20, cache read $0.20 and cache write $5 or $8.
func begin(name string, at time.Time) *ingesttest.Session {
	return ingesttest.NewSession(name, ingesttest.Options{Model: "claude-opus-5-5", Start: at})
}

func turn(s *ingesttest.Session, usage ingesttest.Usage) {
	s.Prompt("Go on.")
	s.NextUsage(usage)
	s.Say("Done.")
}

func near(a, b USD) bool { return math.Abs(float64(a-b)) < 1e-9 }

// days makes a session for each amount of dollars, on every second day from the start.
func days(dollars ...int) (sessions []*ingesttest.Session) {
	for i, usd := range dollars {
		s := ingesttest.NewSession(fmt.Sprint(i), ingesttest.Options{Model: "claude-opus-5-5", Cwd: fmt.Sprint("/p", i), Start: start.AddDate(0, 0, 2*i)})
		turn(s, ingesttest.Usage{Input: usd * million / 4})
		sessions = append(sessions, s)
	}
	return sessions
}

func TestMedianIsOfActiveDays(t *testing.T) {
	for median, dollars := range map[USD][]int{2: {1, 9, 2}, 3: {1, 9, 2, 4}, 9: {9}} {
		m := scope(t, ingest.Filter{}, days(dollars...)...).Months()
		if len(m) != 1 || m[0].Month != "2026-12" || m[0].ActiveDays != len(dollars) || !near(m[0].MedianUSD, median) || !near(m[0].HighestUSD, 9) {
			t.Errorf("days of %v: %+v, want a median of %v", dollars, m, median)
		}
	}
}

func TestUsageSaysWhatItLeavesOut(t *testing.T) {
	s := begin("usage", start)
	turn(s, ingesttest.Usage{Output: million, CacheRead: 25 * million})
	s.UseModel("in-house")
	turn(s, ingesttest.Usage{Input: 7})
	u := scope(t, ingest.Filter{}, s).Usage()
	if !near(u.CostUSD, 25) || u.CacheReadCostShare != 0.2 || u.UnpricedTokens != 7 || !slices.Equal(u.UnpricedModels, []redact.Text{"in-house"}) {
		t.Errorf("got %+v", u)
	}
	if notes := u.Notes(); len(notes) != 1 || !strings.HasPrefix(string(notes[0]), "No price is known for in-house (7 tokens)") {
		t.Errorf("got %q", notes)
	}
}

func TestRereading(t *testing.T) {
	long, short, uncached := begin("long", start), begin("short", start), begin("uncached", start)
	turn(long, ingesttest.Usage{CacheRead: 600_000})
	turn(short, ingesttest.Usage{CacheRead: 100_000, Output: million})
	for range 9 { // dearer cache reads than the long session's, but no excess
		turn(short, ingesttest.Usage{CacheRead: 100_000})
	}
	turn(uncached, ingesttest.Usage{Input: million})
	r := scope(t, ingest.Filter{}, long, short, uncached).Rereading()
	if len(r.Sessions) != 2 || r.Sessions[0].SessionID != redact.Text(long.ID) || !near(r.Sessions[0].CacheReadUSD, 0.12) || !near(r.ExcessUSD, 0.10) {
		t.Errorf("got %+v", r)
	}
}

func TestInstructionsCountAForksCopiesOnce(t *testing.T) {
	s := begin("instructed", start)
	s.Instructions(ingesttest.ProjectFile("CLAUDE.md", strings.Repeat("word", 10_000)))
	turn(s, ingesttest.Usage{CacheWrite5m: 30_000})
	s.Wait(time.Minute)
	afterFirst := s.Now()
	turn(s, ingesttest.Usage{CacheRead: 30_000})
	fork := s.Fork("fork")
	turn(fork, ingesttest.Usage{CacheRead: 30_000})
	old := ingesttest.NewSession("old", ingesttest.Options{Version: "2.1.100", Start: afterFirst})
	turn(old, ingesttest.Usage{CacheWrite5m: 30_000})

	const write, read = 0.05, 0.002
	for since, want := range map[time.Time]Instructions{{}: {Responses: 3, CostUSD: write + 2*read}, afterFirst: {Responses: 2, CostUSD: 2 * read}} {
		got := scope(t, ingest.Filter{Since: since}, s, fork, old).Instructions()
		if got.Responses != want.Responses || !near(got.CostUSD, want.CostUSD) || got.UnknownSessions != 1 || got.Projects[0].Tokens != 10_000 {
			t.Errorf("since %v: %+v, want %+v", since, got, want)
		}
	}
}

func TestRebuilds(t *testing.T) {
	cached, cached1h := ingesttest.Usage{CacheWrite5m: 120_000}, ingesttest.Usage{CacheWrite1h: 120_000}
	again, again1h := ingesttest.Usage{CacheRead: 20_000, CacheWrite5m: 103_000}, ingesttest.Usage{CacheRead: 20_000, CacheWrite1h: 103_000}
	fast := again
	fast.Fast = true
	for name, tc := range map[string]struct {
		before            ingesttest.Usage
		pause             time.Duration
		model             string
		after             ingesttest.Usage
		withinHour, later USD
	}{
		"only the lost tokens count":         {before: cached, pause: 6 * time.Minute, after: again, withinHour: 0.48},
		"a one-hour cache expired":           {before: cached1h, pause: 2 * time.Hour, after: again1h, later: 0.78},
		"in fast mode":                       {before: cached, pause: 2 * time.Hour, after: fast, later: 0.96},
		"miss: too soon to have expired":     {before: cached, pause: 4 * time.Minute, after: again},
		"miss: a one-hour cache still lived": {before: cached1h, pause: 30 * time.Minute, after: again1h},
		"miss: the cache was read after all": {before: cached, pause: 6 * time.Minute, after: ingesttest.Usage{CacheRead: 119_900, CacheWrite5m: 9000}},
		"miss: a compacted context is new":   {before: cached, pause: time.Hour, after: ingesttest.Usage{CacheWrite5m: 30_000}},
		"miss: another model has no cache":   {before: cached, pause: time.Hour, model: "claude-opus-4-5", after: again},
	} {
		s := begin(name, start)
		turn(s, tc.before)
		s.Wait(tc.pause)
		window := ingest.Filter{Since: s.Now()} // the pause begins outside it
		if tc.model != "" {
			s.UseModel(tc.model)
		}
		turn(s, tc.after)
		got := scope(t, window, s).Rebuilds()
		total := tc.withinHour + tc.later
		if !near(got.WithinHour.ExtraUSD, tc.withinHour) || !near(got.AfterHour.ExtraUSD, tc.later) || !near(got.ExtraUSD, total) || (got.Tokens == 100_000) != (total > 0) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestEveryGroupingSumsToTheTotal(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "30")); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(rt *rapid.T) {
		in := scope(t, ingest.Filter{}, drawSessions(rt)...)
		in.Zone = time.FixedZone("", 1800*rapid.IntRange(-24, 28).Draw(rt, "zone"))
		in.Filter.Since = start.Add(time.Duration(rapid.IntRange(-100, 500).Draw(rt, "since")) * time.Hour)
		if saved, spent := in.Savings().Total(), in.Usage().CostUSD; saved > spent {
			rt.Fatalf("saves %v of %v", saved, spent)
		}
		second := rapid.SampledFrom(Dimensions()).Draw(rt, "second")
		for _, by := range Dimensions() {
			var months USD
			for _, m := range in.Months() {
				months += m.CostUSD
			}
			got, want := Total(in.Groups(DimensionNamed(by), DimensionNamed(second))), in.Usage().Figures
			if !sameFigures(got, want) || !near(months, want.CostUSD) {
				rt.Fatalf("by %s: groups sum to %+v and months to %v\nwant %+v", by, got, months, want)
			}
		}
	})
}

func sameFigures(a, b Figures) bool {
	counts := func(f Figures) []int64 {
		return []int64{int64(f.Responses), int64(f.Turns), f.UnpricedTokens, f.InputTokens, f.OutputTokens, f.CacheWriteTokens, f.CacheReadTokens}
	}
	dollars := func(f Figures) []USD {
		return []USD{f.CostUSD, f.InputCostUSD, f.OutputCostUSD, f.CacheWriteCostUSD, f.CacheReadCostUSD, f.WebSearchCostUSD}
	}
	return slices.Equal(counts(a), counts(b)) && slices.EqualFunc(dollars(a), dollars(b), near)
}

func drawSessions(t *rapid.T) (sessions []*ingesttest.Session) {
	tokens, models := rapid.IntRange(0, 300_000), rapid.SampledFrom([]string{"claude-opus-5-5", "claude-haiku-5-5", "in-house"})
	for i := range rapid.IntRange(1, 5).Draw(t, "sessions") {
		s := ingesttest.NewSession(fmt.Sprint(i), ingesttest.Options{Start: start, Headless: i%2 == 1, Cwd: rapid.SampledFrom([]string{"/a", "/仕事", `C:\b`}).Draw(t, "cwd")})
		if i > 0 && rapid.Bool().Draw(t, "fork") {
			s = sessions[i-1].Fork(fmt.Sprint(i))
		}
		for range rapid.IntRange(1, 5).Draw(t, "turns") {
			s.Wait(time.Duration(rapid.IntRange(0, 400).Draw(t, "hours")) * time.Hour)
			s.UseModel(models.Draw(t, "model"))
			turn(s, ingesttest.Usage{Input: 1, Output: tokens.Draw(t, "output"), CacheRead: tokens.Draw(t, "read"), CacheWrite1h: tokens.Draw(t, "write")})
			if rapid.Bool().Draw(t, "subagent") {
				s.Agent("Explore", "Look.").Report("Seen.")
			}
		}
		sessions = append(sessions, s)
	}
	return sessions
}
