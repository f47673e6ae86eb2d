package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"hushlint/detectors/compare"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/ingest/ingesttest"
)

// figures is what the JSON of audit, cost and compare says, each filling its own part.
type figures struct {
	Scan     struct{ Sessions int }
	Usage    spend.Figures
	Findings []struct{ Detector, Severity string }
	People   []struct {
		Person   string
		Sessions int
		Findings int       `json:"new_findings"`
		CostUSD  spend.USD `json:"cost_usd"`
	}
	Savings       spend.Savings
	Groups        []compare.Side
	Before, After compare.Side
	Detectors     []compare.Detector
	Causes        []compare.Cause
}

// A team runs commands on two people's transcripts, which lie on both sides of teamMoment.
type team struct{ *testing.T }

const teamMoment = "2026-12-16T00:00"

func newTeam(t *testing.T) team {
	t.Helper()
	isolate(t)
	t.Setenv("SOURCE_DATE_EPOCH", "1797575400")
	must(t, os.CopyFS("team/alice/projects", os.DirFS(filepath.Join(testdata, "demo/projects"))))
	s := ingesttest.NewSession("long", ingesttest.Options{Version: "2.1.200", Model: "claude-opus-4-5", Headless: true, Start: time.Date(2026, 12, 15, 20, 0, 0, 0, time.UTC)})
	for range 8 { // through midnight
		s.Prompt("Go on.")
		s.GrowContext(60_000)
		s.Bash("make", ingesttest.Before(ingesttest.HookCrashes("guard.sh", "not found")))
		s.Agent("Explore", "Look.", ingesttest.RunsOn("claude-haiku-4-5")).Report("Seen.")
		s.Say("Done.")
		s.Wait(70 * time.Minute)
	}
	fork := s.Branch("fork")
	fork.Prompt("Once more.")
	fork.Say("Done.")
	must(t, s.Save("team/bob"))
	must(t, fork.Save("team/bob"))
	return team{t}
}

func (t team) run(args ...string) string {
	t.Helper()
	got := runHushlint("", append(args, "team", "--tz", "UTC")...)
	if got.code != exitOK {
		t.Fatalf("%v: %+v", args, got)
	}
	return got.stdout
}

func (t team) figures(args ...string) (f figures) {
	t.Helper()
	must(t.T, json.Unmarshal([]byte(t.run(append(args, "--format", "json")...)), &f))
	return f
}

func (t team) equal(what string, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n%s\nwant\n%s", what, got, want)
	}
}

func TestCompareAgreesWithCostAndTheAuditOnEachSide(t *testing.T) {
	team := newTeam(t)
	compared := team.figures("compare", "--at", teamMoment)
	for i, flag := range []string{"--until", "--since"} {
		side := []compare.Side{compared.Before, compared.After}[i]
		audit, cost := team.figures("audit", flag, teamMoment, "--min-severity", "low"), team.figures("cost", flag, teamMoment)
		team.equal("compare and audit "+flag, toJSON(t, side.Figures), toJSON(t, audit.Usage))
		team.equal("cost and audit "+flag, toJSON(t, cost.Usage), toJSON(t, audit.Usage))
		found, high, inCauses := map[string]int{}, 0, 0
		for _, f := range audit.Findings {
			if found[f.Detector]++; f.Severity == "high" {
				high++
			}
		}
		for _, c := range compared.Causes {
			inCauses += []compare.Rate{c.Before, c.After}[i].Findings
		}
		all := len(audit.Findings)
		team.equal("counts "+flag, toJSON(t, []int{side.Sessions, side.Findings, inCauses, side.High}), toJSON(t, []int{audit.Scan.Sessions, all, all, high}))
		for _, d := range compared.Detectors {
			team.equal(string(d.Name), strconv.Itoa(d.Rates()[i].Findings), strconv.Itoa(found[string(d.Name)]))
		}
		if all == 0 || side.CostUSD == 0 {
			t.Errorf("nothing to compare with %s", flag)
		}
	}
}

func TestCompareAgreesWithCostAndTheAuditInEachGroup(t *testing.T) {
	team := newTeam(t)
	audit := team.figures("audit", "--min-severity", "low")
	for _, by := range compare.Dimensions() {
		findings, want := 0, map[string]spend.Figures{}
		for _, g := range team.figures("cost", "--by", by).Groups {
			want[string(g.Key)] = g.Figures
		}
		got := map[string]spend.Figures{}
		for _, g := range team.figures("compare", "--by", by).Groups {
			got[string(g.Key)], findings = g.Figures, findings+g.Findings
		}
		team.equal("by "+by, toJSON(t, got), toJSON(t, want))
		team.equal("findings by "+by, strconv.Itoa(findings), strconv.Itoa(len(audit.Findings)))
	}
	people := team.figures("compare", "--by", "person").Groups
	for _, p := range audit.People {
		g := people[slices.IndexFunc(people, func(g compare.Side) bool { return string(g.Key) == p.Person })]
		team.equal(p.Person, toJSON(t, []float64{float64(g.Sessions), float64(g.Findings), float64(g.CostUSD)}),
			toJSON(t, []float64{float64(p.Sessions), float64(p.Findings), float64(p.CostUSD)}))
	}
}

func TestSheetsSumToTheTotal(t *testing.T) {
	team := newTeam(t)
	usage := team.figures("audit").Usage
	for _, command := range []string{"cost --by month,person", "export turns", "export sessions", "compare --by model"} {
		rows, err := csv.NewReader(strings.NewReader(team.run(strings.Fields(command + " --format csv --no-bom")...))).ReadAll()
		must(t, err)
		sum := 0.0
		for _, row := range rows[1:] {
			usd, err := strconv.ParseFloat(row[slices.Index(rows[0], "cost_usd")], 64)
			must(t, err)
			sum += usd
		}
		if math.Abs(sum-float64(usage.CostUSD)) > 1e-6 || command == "export turns" && len(rows)-1 != usage.Turns {
			t.Errorf("%s: %d rows sum to %v; the audit has %d turns and %v", command, len(rows)-1, sum, usage.Turns, usage.CostUSD)
		}
	}
}

func TestPageAgreesWithCostAndCompare(t *testing.T) {
	team := newTeam(t)
	const since, until, earlier = teamMoment, "2026-12-18T00:00", "2026-12-14T00:00"
	window := []string{"--since", since, "--until", until}
	page := team.run(append(window, "--format", "html")...)
	page = strings.Join(strings.Fields(html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(page, " "))), " ")

	cost, compared := team.figures(append(window, "cost", "--by", "model")...), team.figures("compare", "--since", earlier, "--until", until, "--at", since)
	if len(cost.Savings) < 3 || len(cost.Groups) < 3 {
		t.Fatalf("too little to compare: %+v", cost)
	}
	wants := []string{
		"Cost at list price " + cost.Usage.CostUSD.String(), string(cost.Usage.Sentence()),
		"Could save " + cost.Savings.Total().String(),
		compared.After.CostUSD.String() + ", from " + compared.Before.CostUSD.String(),
		string(units.Count(compared.After.Findings, "finding")),
		"Read " + string(units.Count(compared.After.Sessions, "session")),
	}
	for _, s := range cost.Savings {
		wants = append(wants, string(s.Title+" "+s.CostUSD.Text()+" "+s.Whose()))
	}
	for _, g := range cost.Groups {
		wants = append(wants, string(g.Key+" "+units.Number(g.Responses)+" "+g.CostUSD.Text()))
	}
	for _, g := range team.figures(append(window, "compare", "--by", "person")...).Groups {
		wants = append(wants, fmt.Sprint(g.Key, " ", g.High, g.Findings, g.Sessions, " ", g.CostUSD))
	}
	for _, want := range wants {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}
