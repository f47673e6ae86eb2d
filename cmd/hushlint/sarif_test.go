package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
)

func TestSARIFIsValidAndPointsFromTheTopOfTheCheckout(t *testing.T) {
	isolate(t)
	writeFile(t, "repo/.git/HEAD", "")
	writeFile(t, "repo/my app/CLAUDE.md", "\n@gone.md")
	writeFile(t, "repo/my app/.claude/settings.json", `{"model": 5}`)
	writeFile(t, filepath.Join(os.Getenv("CLAUDE_CONFIG_DIR"), "CLAUDE.md"), "@gone.md")
	for dir, want := range map[string][]string{
		"repo/my app": {"error my%20app/.claude/settings.json:1", "warning file:CLAUDE.md:1", "warning my%20app/CLAUDE.md:2"},
		"repo":        {"warning file:CLAUDE.md:1"},
	} {
		out := runHushlint("", "doctor", dir, "--format", "sarif").stdout
		// The library validates what it has decoded, so a key that it does not know must not get past it unseen.
		strict := json.NewDecoder(strings.NewReader(out))
		strict.DisallowUnknownFields()
		must(t, strict.Decode(new(sarif.Report)))
		report, err := sarif.FromString(out)
		must(t, err)
		// It would write these optional keys back empty, in place of the standard's defaults.
		run := report.Runs[0]
		run.Language, run.Tool.Driver.Language, run.NewlineSequences = "en-US", "en-US", []string{"\r\n", "\n"}
		must(t, report.Validate())
		var got []string
		for _, result := range run.Results {
			at := result.Locations[0].PhysicalLocation
			uri := *at.ArtifactLocation.URI
			if strings.HasPrefix(uri, "file:///") {
				uri = "file:" + path.Base(uri)
			}
			got = append(got, fmt.Sprintf("%s %s:%d", result.Level, uri, *at.Region.StartLine))
			if rule := run.Tool.Driver.Rules[result.RuleIndex]; *rule.ID != *result.RuleID {
				t.Errorf("%s points at the rule %s", *result.RuleID, *rule.ID)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", dir, got, want)
		}
	}
}
