package compare

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
)

var moment = time.Date(2026, 12, 10, 0, 0, 0, 0, time.UTC)

// work makes six sessions of four turns, in each of which the hooks crash.
func work(options ingesttest.Options, day, startTokens int, hooks ...string) (sessions []*ingesttest.Session) {
	options.Start = moment.AddDate(0, 0, day)
	for i := range 6 {
		s := ingesttest.NewSession(fmt.Sprint(options, i), options)
		for range 4 {
			s.Prompt("Next") // one token
			for _, hook := range hooks {
				s.RunHook("UserPromptSubmit", ingesttest.HookCrashes(hook, "not found"))
			}
			s.NextUsage(ingesttest.Usage{CacheRead: startTokens + 1, Output: 10})
			s.Say("Here it is.")
		}
		sessions = append(sessions, s)
	}
	return sessions
}

func input(t *testing.T, sessions ...[]*ingesttest.Session) Input {
	t.Helper()
	settings := config.Default()
	audit := detectors.NewAudit(detectors.Select(detectors.All, []string{"hook-error"}, nil), settings, redact.Mask)
	found := source.Discover([]source.Root{{Path: ingesttest.TempDir(t, slices.Concat(sessions...)...)}}, time.Time{})
	corpus := ingest.Scan(found.Sources, ingest.Options{}, audit.Visit)
	result := audit.Finish(corpus, ingest.Filter{})
	in, index := Input{Scope: spend.Scope{Corpus: corpus, Zone: time.UTC, Config: settings}, Coverage: result.Coverage}, map[string]int{}
	for _, f := range result.Findings {
		if _, seen := index[f.CauseID]; !seen {
			index[f.CauseID], in.Causes = len(in.Causes), append(in.Causes, nil)
		}
		in.Causes[index[f.CauseID]] = append(in.Causes[index[f.CauseID]], f)
	}
	return in
}

func TestCausesComeAndGo(t *testing.T) {
	app := ingesttest.Options{}
	c := At(input(t, work(app, -1, 0, "fixed.sh", "old.sh"), work(app, 1, 0, "old.sh", "young.sh"), work(ingesttest.Options{Cwd: "/left"}, -1, 0, "left.sh")), moment)
	var got []string
	for _, cause := range c.Causes {
		got = append(got, fmt.Sprintf("%s %s %d/%d %d/%d %s", cause.Subject, cause.Status,
			cause.Before.Findings, cause.Before.Turns, cause.After.Findings, cause.After.Turns, cause.Change))
	}
	slices.Sort(got)
	if want := []string{
		"fixed.sh gone 24/24 0/24 lower", "left.sh gone 24/24 0/0 not checkable",
		"old.sh persisting 24/24 24/24 no clear change", "young.sh new 0/24 24/24 higher",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestAClientThatLeavesNoTraceDoesNotLowerARate(t *testing.T) {
	c := At(input(t, work(ingesttest.Options{}, -1, 0, "a.sh"), work(ingesttest.Options{Version: "2.1.50"}, 1, 0)), moment)
	if d := c.Detectors[0]; *d.Before.Per100 != 100 || d.After.Per100 != nil || d.Change != Uncheckable || c.After.Turns != 24 {
		t.Errorf("%+v, then %+v: %s", d.Before, d.After, d.Change)
	}
}

func TestASessionStartsOnOneSideOnly(t *testing.T) {
	fat := work(ingesttest.Options{}, -1, 60_000)
	for _, s := range slices.Clone(fat) {
		fork := s.Branch("fork of " + s.ID)
		fork.Wait(48 * time.Hour)
		fork.Prompt("Next")
		fork.Say("Here it is.")
		fat = append(fat, fork)
	}
	c := At(input(t, fat, work(ingesttest.Options{}, 1, 25_000)), moment)
	got := []float64{*c.Before.MedianStartTokens, *c.After.MedianStartTokens, *c.Before.MedianSessionTurns, *c.After.MedianSessionTurns, float64(c.After.Turns)}
	if want := []float64{60_000, 25_000, 4, 2.5, 30}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestATurnsCostIncludesOtherModelsWork(t *testing.T) {
	s := ingesttest.NewSession("delegates", ingesttest.Options{})
	s.Prompt("Look around.")
	s.Agent("Explore", "Look.", ingesttest.RunsOn("claude-haiku-4-5")).Report("Seen.")
	g := By(input(t, []*ingesttest.Session{s}), spend.ByModel).Groups
	if len(g) != 2 || float64(*g[0].CostPerTurnUSD) != spend.Round(float64(g[0].CostUSD+g[1].CostUSD)) || g[1].CostPerTurnUSD != nil {
		t.Errorf("got %+v", g)
	}
}

func TestVersionsAreInTheOrderOfRelease(t *testing.T) {
	g := By(input(t, work(ingesttest.Options{Version: "2.1.100"}, 0, 0), work(ingesttest.Options{Version: "2.1.99"}, 0, 0)), spend.ByVersion).Groups
	if len(g) != 2 || g[0].Key != "2.1.99" {
		t.Errorf("got %+v", g)
	}
}
