package html_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
	"hushlint/reports"
	"hushlint/reports/html"
)

var start = time.Date(2026, 12, 1, 10, 0, 0, 0, time.UTC)

// crashing is a session in which a guard lets each of the commands through.
func crashing(name string, options ingesttest.Options, commands ...string) *ingesttest.Session {
	s := ingesttest.NewSession(name, options)
	s.Prompt("Tidy up.")
	for _, command := range commands {
		s.Bash(command, ingesttest.Before(ingesttest.HookCrashes("guard.sh", "cannot parse "+command)))
	}
	s.Say("All is tidy.")
	return s
}

func rootOf(t *testing.T, person string, sessions ...*ingesttest.Session) source.Root {
	t.Helper()
	return source.Root{Person: person, Path: ingesttest.TempDir(t, sessions...)}
}

func render(t *testing.T, filter ingest.Filter, roots ...source.Root) string {
	t.Helper()
	in := &reports.Input{Listing: source.Discover(roots, time.Time{}), Filter: filter, Zone: time.UTC, Now: start.AddDate(0, 0, 1)}
	audit := detectors.NewAudit(detectors.Select(detectors.All, []string{"hook-fail-open", "mcp-unavailable"}, nil), config.Default(), in.Policy)
	in.Corpus = ingest.Scan(in.Listing.Sources, ingest.Options{}, audit.Visit)
	var page strings.Builder
	check(t, html.WriteAudit(&page, in, reports.NewAudit(in, audit.Finish(in.Corpus, filter), reports.View{})))
	return page.String()
}

func TestChartsSuitTheSpan(t *testing.T) {
	const day = 24 * time.Hour
	for _, test := range []struct {
		span              time.Duration
		unit, first, last string
	}{
		{3 * time.Hour, "hour", "Tue 1 Dec 2026, 10:00", "Tue 1 Dec 2026, 13:00"},
		{30 * day, "day", "Tue 1 Dec 2026", "Thu 31 Dec 2026"},
		{100 * day, "week", "Week of 30 Nov 2026", "Week of 8 Mar 2027"},
		{730 * day, "month", "December 2026", "November 2028"},
		{9000 * day, "year", "2026", "2051"},
	} {
		page := render(t, ingest.Filter{}, rootOf(t, "",
			crashing("first", ingesttest.Options{Start: start}, "true"), crashing("last", ingesttest.Options{Start: start.Add(test.span)}, "true", "false")))
		var bars []string
		_, chart, _ := strings.Cut(page, "Findings per "+test.unit)
		chart, _, _ = strings.Cut(chart, "</figure>")
		for _, row := range regexp.MustCompile(`<th scope="row">(.*?)<td class="n">(\d+)`).FindAllStringSubmatch(chart, -1) {
			bars = append(bars, row[1]+": "+row[2])
		}
		if want := []string{test.first + ": 1", test.last + ": 2"}; !slices.Equal(bars, want) || strings.Count(chart, `class="total"`) != len(want) {
			t.Errorf("over %v the bars are %q, want %q, per %s", test.span, bars, want, test.unit)
		}
	}
}

func TestNothingToDivideBy(t *testing.T) {
	unpriced := rootOf(t, "alice", crashing("unpriced", ingesttest.Options{Model: "local-model"}))
	for want, filter := range map[string]ingest.Filter{"without 1 unpriced model": {}, "No sessions match": {Since: start.AddDate(1, 0, 0)}} {
		if page := render(t, filter, unpriced); !strings.Contains(page, want) || regexp.MustCompile(`NaN|Inf%|ZgotmplZ`).MatchString(page) {
			t.Errorf("want %q and no broken number in\n%s", want, page)
		}
	}
}

func TestCostIsSetAgainstThePreviousPeriod(t *testing.T) {
	session := func(name string, at time.Time) *ingesttest.Session {
		s := ingesttest.NewSession(name, ingesttest.Options{Start: at, Model: "claude-opus-5-6"})
		s.Prompt("Go.")
		s.Say("Done.")
		return s
	}
	const day = 24 * time.Hour
	root := rootOf(t, "", session("before", start.Add(-3*day)), session("within", start))
	page := render(t, ingest.Filter{Since: start.Add(-2 * day)}, root)
	for _, want := range []string{"Latest 3 days", "in the 3 days before", `class="name">claude-opus-5-6<td class="n optional">1\n`} {
		if !regexp.MustCompile(want).MatchString(page) {
			t.Errorf("want %q in\n%s", want, page)
		}
	}
}

func TestAFloodOfHighCausesIsCounted(t *testing.T) {
	s := ingesttest.NewSession("flood", ingesttest.Options{Start: start})
	breakGuards(s, 15)
	s.MCPFailure("tickets", "spawn failed")
	page := render(t, ingest.Filter{}, rootOf(t, "", s))
	if cards := strings.Count(page, "<article"); cards != 12 || !strings.Contains(page, "And 4 more causes, 3 of them high") {
		t.Errorf("%d cards, want 12 and a count of the rest in\n%s", cards, page)
	}
}

func TestWhatPeopleShareIsOneCard(t *testing.T) {
	member := func(name, project string) source.Root {
		s := crashing(name, ingesttest.Options{Start: start, Cwd: "/home/" + name + "/" + project}, "true")
		s.MCPFailure("tickets", "spawn failed")
		return rootOf(t, name, s)
	}
	page := render(t, ingest.Filter{}, member("alice", "shop"), member("bob", "shop"), member("carol", "billing"))
	var cards []string
	for _, card := range strings.Split(page, "<article")[1:] {
		_, owners, _ := strings.Cut(card, `class="owners">`)
		owners, _, _ = strings.Cut(owners, "</dd>")
		names := regexp.MustCompile("alice|bob|carol").FindAllString(owners, -1)
		cards = append(cards, strings.Join(slices.Sorted(slices.Values(names)), " "))
	}
	// A guard is a project's own, but a server is the same everywhere.
	if want := []string{"alice bob", "carol", "alice bob carol"}; !slices.Equal(cards, want) {
		t.Errorf("the cards name %q, want %q", cards, want)
	}
}

// breakGuards makes n causes, each a guard of its own that lets a call through.
func breakGuards(s *ingesttest.Session, n int) {
	s.Prompt("Tidy up.")
	for i := range n {
		s.Bash("rm -rf /srv/old", ingesttest.Before(ingesttest.HookCrashes(fmt.Sprintf("guard%d.sh", i), "jq: not found")))
	}
	s.Say("All is tidy.")
}
