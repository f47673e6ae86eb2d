package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var testdata, _ = filepath.Abs("../../testdata")

// isolate gives the test an empty home and working directory. It returns a transcript of the demo.
func isolate(t *testing.T) (demo string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(testdata, "demo/projects/-home-dev-code-shop/5dd53bed-f70d-4d0c-8418-f43b133260ca.jsonl"))
	must(t, err)
	home := t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "LocalAppData", "CLAUDE_CONFIG_DIR", "HUSHLINT_MANAGED_DIR"} {
		t.Setenv(name, home)
	}
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	t.Chdir(t.TempDir())
	return string(text)
}

type outcome struct {
	code           int
	stdout, stderr string
}

// runHushlint runs a command within this process, which suits tests of thousands.
func runHushlint(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	code := (&app{stdin: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr}).run(args)
	return outcome{code, stdout.String(), stderr.String()}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func toJSON(t *testing.T, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	must(t, err)
	return string(text)
}
