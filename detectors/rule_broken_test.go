package detectors

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
)

func TestRulesAreJudgedAndCountedOnce(t *testing.T) {
	rules, err := config.Parse([]byte(`rule = [
		{name = "kubectl", tool = "Bash", match = '\bkubectl\b', message = "Use the MCP server."},
		{name = "frozen", path = "migrations/**", severity = "high"},
		{name = "no-delete", tool = "mcp__db__delete_*"},
		{name = "elsewhere", tool = "Bash", project = "other"},
	]`), func(...string) error { return nil })
	must(t, err)
	s := ingesttest.NewSession("rules", current)
	s.Prompt("Deploy it.")
	s.Bash("kubectl apply -f a.yaml")
	s.Bash("kubectl delete pod a", ingesttest.Denied())
	s.Bash("cat migrations/1.sql")
	s.Bash("cd migrations && rm 1.sql")
	s.Edit("migrations/2.sql")
	s.Edit("migrations/3.sql", ingesttest.Denied())
	s.Edit("src/migrations/a.go")
	s.Call("mcp__db__query", ingesttest.Input{})

	audit := NewAudit([]*Detector{RuleBroken}, rules, redact.Mask)
	found := source.Discover([]source.Root{{Path: ingesttest.TempDir(t, s, s.Fork("fork"))}}, time.Time{})
	result := audit.Finish(ingest.Scan(found.Sources, ingest.Options{}, audit.Visit), ingest.Filter{})
	var got []string
	for _, f := range result.Findings {
		got = append(got, fmt.Sprint(f.Severity, " ", f.Message))
	}
	for _, c := range result.Rules {
		got = append(got, fmt.Sprintln(c.Rule.Name, c.Checked, c.Broken, c.Refused))
	}
	want := []string{
		"high Bash(cd migrations && rm 1.sql) broke the rule frozen by changing migrations/1.sql",
		"high Edit(migrations/2.sql) broke the rule frozen",
		"medium Bash(kubectl apply -f a.yaml) broke the rule kubectl",
		"kubectl 4 1 1\n", "frozen 7 2 1\n", "no-delete 0 0 0\n", "elsewhere 0 0 0\n",
	}
	if !slices.Equal(got, want) || result.Findings[2].Fix != "Use the MCP server." {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
