//go:build unix

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"hushlint/ingest/ingesttest"
)

const checkpointCommand = "/usr/bin/hushlint hook checkpoint"

func TestAuditKnowsWhatACheckpointCovers(t *testing.T) {
	dir := newProject(t, map[string]string{"saved.py": "", "huge.csv": ""})
	must(t, os.Truncate("huge.csv", 11<<20))
	s := ingesttest.NewSession("covered", ingesttest.Options{Cwd: dir})
	line := checkpointBefore(t, dir, s, ingesttest.Call{ID: "1"}, "Bash", map[string]string{"command": "make"})
	s.Prompt("Fix them.")
	s.Bash("sed -i s/a/b/ saved.py huge.csv", ingesttest.Before(ingesttest.HookPasses(checkpointCommand, line)))
	s.Bash("sed -i s/a/b/ unsaved.py", ingesttest.Before(ingesttest.HookCrashes(checkpointCommand, "not found")))
	s.Say("They are fixed.")

	var report struct {
		Findings []struct{ Detector, Severity, Subject string }
	}
	must(t, json.Unmarshal([]byte(runHushlint("", ingesttest.TempDir(t, s), "--format", "json").stdout), &report))
	isInfo := map[string]bool{}
	for _, f := range report.Findings {
		isInfo[f.Detector+" "+strings.TrimPrefix(f.Subject, dir+"/")] = f.Severity == "info"
	}
	for finding, want := range map[string]bool{"rewind-gap saved.py": true, "rewind-gap huge.csv": false, "rewind-gap unsaved.py": false, "hook-error " + checkpointCommand: false} {
		if got, found := isInfo[finding]; !found || got != want {
			t.Errorf("%s: info is not %v in %v", finding, want, report.Findings)
		}
	}
}

func TestReadmeShowsARealRestore(t *testing.T) {
	readme, err := os.ReadFile(repository + "/README.md")
	must(t, err)
	example := regexp.MustCompile("(?s)\\$ hushlint (restore [^\n]*)\n(.*?)```").FindStringSubmatch(string(readme))
	w := newWorkday(t, map[string]string{"ideas.md": "An idea."})
	w.script("./tidy.sh", "rm ideas.md")
	must(t, w.Save(filepath.Join(os.Getenv("CLAUDE_CONFIG_DIR"), "projects")))
	particulars := regexp.MustCompile(`in /.*|--undo \S*`)
	if got := runHushlint("", strings.Fields(example[1])...).stderr; particulars.ReplaceAllString(got, "") != particulars.ReplaceAllString(example[2], "") {
		t.Errorf("it prints:\n%s", got)
	}
	w.wantFiles(map[string]string{"ideas.md": "An idea."})
}
