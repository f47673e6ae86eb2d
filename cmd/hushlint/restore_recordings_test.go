//go:build unix

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

// Each recording is a session of the real client, with the project's files before the turn and after the session.
func TestRestoreFromRecordings(t *testing.T) {
	cases := t.TempDir()
	if output, err := exec.Command("tar", "-xzf", filepath.Join(testdata, "restore.tar.gz"), "-C", cases).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	keys, _ := filepath.Glob(filepath.Join(cases, "*", "expect.json"))
	if len(keys) == 0 {
		t.Fatal("no recordings")
	}
	for _, key := range keys {
		dir := filepath.Dir(key)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			newProject(t, nil)
			var expect struct {
				Session     string
				Turn        int
				Recoverable []string
			}
			text, err := os.ReadFile(key)
			must(t, err)
			must(t, json.Unmarshal(text, &expect))
			project := filepath.Join(dir, "after")
			before, after := filesIn(t, filepath.Join(dir, "before")), filesIn(t, project)
			args := []string{"restore", expect.Session, filepath.Join(dir, "projects"), "--turn", strconv.Itoa(expect.Turn), "--dir", project}
			checkRestore(t, project, args, func(now map[string]string) {
				for _, name := range namesIn(before, after, now) {
					if now[name] != before[name] && (now[name] != after[name] || slices.Contains(expect.Recoverable, name)) {
						t.Errorf("%s is %.200q, and was %.200q", name, now[name], before[name])
					}
				}
			})
		})
	}
}
