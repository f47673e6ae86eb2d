package html_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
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
	in := &reports.Input{Listing: source.Discover(roots, filter.Since), Filter: filter, Zone: time.UTC}
	audit := detectors.NewAudit(detectors.Select(detectors.All, []string{"hook-fail-open", "mcp-unavailable"}, nil), config.Default(), in.Policy)
	in.Corpus = ingest.Scan(filter.Sources(in.Listing), ingest.Options{}, audit.Visit)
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
		{730 * day, "week", "Week of 30 Nov 2026", "Week of 27 Nov 2028"},
		{1500 * day, "month", "December 2026", "January 2031"},
		{9000 * day, "year", "2026", "2051"},
	} {
		page := render(t, ingest.Filter{}, rootOf(t, "",
			crashing("first", ingesttest.Options{Start: start}, "true"), crashing("last", ingesttest.Options{Start: start.Add(test.span)}, "true", "false")))
		var bars []string
		for _, tooltip := range regexp.MustCompile(`<title>(.*: \d+)\nhigh`).FindAllStringSubmatch(page, -1) {
			bars = append(bars, tooltip[1])
		}
		if want := []string{test.first + ": 1", test.last + ": 2"}; !slices.Equal(bars, want) || !strings.Contains(page, "Findings per "+test.unit) {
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

const (
	shown   = `return [count.value, list.childElementCount, more.hidden]`
	setForm = `const set = (name, value) => { form[name].value = value; form.dispatchEvent(new Event("input")) };`
)

func TestFindingsFilterAndExpand(t *testing.T) {
	b := startBrowser(t)
	many := make([]string, 2000)
	for i := range many {
		many[i] = fmt.Sprint("echo step", i)
	}
	stalled := crashing("bob", ingesttest.Options{}, "echo 日本語")
	stalled.MCPFailure("tickets", "spawn failed")
	b.open(render(t, ingest.Filter{}, rootOf(t, "alice", crashing("alice", ingesttest.Options{}, many...)), rootOf(t, "bob", stalled)), 1200)

	b.want(shown, "2,002 of 2,002,25,false")
	b.want(`more.click();`+shown, "2,002 of 2,002,125,false")
	b.want(setForm+`set("text", "STEP199 guard");`+shown, "11 of 2,002,11,true")
	b.want(setForm+`set("owner", "bob");`+shown, "0 of 2,002,0,true")
	b.want(setForm+`set("text", "");`+shown, "2 of 2,002,2,true")
	b.want(setForm+`set("severity", "medium"); return list.querySelector(".detector").textContent`, "mcp-unavailable")
	b.want(`matrix.querySelector('[data-detector="hook-fail-open"] [data-owner="bob"]').click();`+shown, "1 of 2,002,1,true")
	const evidenceShows = `return list.innerText.includes("cannot parse echo 日本語")`
	b.want(evidenceShows, "false")
	b.want(`list.querySelector("summary").click();`+evidenceShows, "true")
	b.wantSilence()
}

func TestPlantedMarkupStaysText(t *testing.T) {
	b := startBrowser(t)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("the page requested %s", r.URL) }))
	defer server.Close()
	planted := `"'></script></title><img src=` + server.URL + ` onerror=ran=1><script>ran=1</script><!--`
	page := render(t, ingest.Filter{}, rootOf(t, planted, crashing("planted", ingesttest.Options{Cwd: "/" + planted, Model: planted}, planted)))

	// Escaping must hold on its own, so the policy is off at first.
	for _, bypass := range []bool{true, false} {
		b.call("Page.setBypassCSP", params{"enabled": bypass})
		b.open(page, 360)
		b.want(`list.querySelector("summary").click(); return [window.ran, document.images.length, document.scripts.length]`, ",0,2")
		b.want(`return document.querySelector("#people tbody th").textContent`, planted)
		b.want(`return list.innerText.includes("<script>ran=1</script>")`, "true")
		b.want(`const page = document.documentElement; return page.scrollWidth <= page.clientWidth`, "true")
		b.wantSilence()
	}
	b.want(`document.body.append(Object.assign(document.createElement("script"), { text: "ran = 1" })); return window.ran`, "undefined")
}
