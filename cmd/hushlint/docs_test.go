package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/reports/docsync"
	"hushlint/reports/screen"
)

const repository = "../.."

func TestManualHasEveryDetector(t *testing.T) {
	var text strings.Builder
	if err := writeDetectorManual(&text, detectors.All); err != nil {
		t.Fatal(err)
	}
	docsync.Check(t, repository+"/docs/detectors.md", "detectors", text.String(), *update)
}

// writeDetectorManual writes the detectors' own text as Markdown sections.
func writeDetectorManual(w io.Writer, list []*detectors.Detector) error {
	s := screen.New(w, screen.Style{Width: 120})
	s.Line("| Detector | Severity | Finds |\n|---|---|---|")
	for _, d := range list {
		s.Line("| [`" + redact.Word(d) + "`](#" + redact.Word(d) + ") | " + redact.Word(d.Severity) + " | " + d.Title + " |")
	}
	for _, d := range list {
		s.Line("\n## " + redact.Word(d))
		for _, part := range d.Explanation() {
			s.Line("")
			s.Text("", "**"+part.Heading+":** "+part.Text)
		}
	}
	return s.Err()
}

// eachMatchInManual runs a subtest for every match of a pattern in the README and the docs.
func eachMatchInManual(t *testing.T, pattern string, test func(t *testing.T, page string, match []string)) {
	t.Helper()
	pages, _ := filepath.Glob(repository + "/docs/*.md")
	found := 0
	for _, page := range append(pages, repository+"/README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1) {
			found++
			t.Run(filepath.Base(page), func(t *testing.T) {
				t.Parallel()
				test(t, page, match)
			})
		}
	}
	if found == 0 {
		t.Fatalf("nothing in the manual matches %s", pattern)
	}
}

// A console block shows real output; a line with only "…" stands for any lines.
func TestManualShowsRealOutput(t *testing.T) {
	eachMatchInManual(t, "(?s)```console\n\\$ hushlint ([^\n]*)\n(.*?)```", func(t *testing.T, _ string, match []string) {
		t.Helper()
		got, _ := runExample(t, repository, match[1])
		want := regexp.MustCompile(`(?m)^…\n`).ReplaceAllLiteralString(regexp.QuoteMeta(match[2]), `(?:.*\n)*`)
		if !regexp.MustCompile("^" + want + "$").MatchString(got) {
			t.Errorf("hushlint %s prints:\n%s", match[1], got)
		}
	})
}

// Every command in a shell block runs, in a folder with the demo as one's own and a team's transcripts.
func TestManualCommandsRun(t *testing.T) {
	eachMatchInManual(t, "(?ms)^```(?:sh|crontab)\n(.*?)^```", func(t *testing.T, _ string, block []string) {
		t.Helper()
		dir := t.TempDir()
		for _, to := range []string{"testdata/demo", "team/alice", "srv/claude/team/alice", "code/app"} {
			if err := os.CopyFS(filepath.Join(dir, to), os.DirFS(repository+"/testdata/demo")); err != nil {
				t.Fatal(err)
			}
		}
		for _, command := range regexp.MustCompile(`(?m)(?:^|&& )hushlint( [^\n#|>]*|$)`).FindAllStringSubmatch(block[1], -1) {
			inDir := strings.NewReplacer(" /", " ./", " ~/", " ./").Replace(command[1])
			if output, code := runExample(t, dir, inDir); code > exitFindings {
				t.Errorf("hushlint%s exits %d: %s", command[1], code, output)
			}
		}
	})
}

func TestManualLinksResolve(t *testing.T) {
	eachMatchInManual(t, `\]\(([\w./-]*)(?:#([\w-]+))?\)`, func(t *testing.T, page string, match []string) {
		t.Helper()
		if match[1] != "" {
			page = filepath.Join(filepath.Dir(page), match[1])
		}
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		heading := regexp.MustCompile(`(?mi)^#+ \W*` + strings.ReplaceAll(match[2], "-", `\W+`) + `\W*$`)
		if match[2] != "" && !heading.Match(text) {
			t.Errorf("%s has no heading for #%s", page, match[2])
		}
	})
}

func runExample(t *testing.T, dir, line string) (output string, exitCode int) {
	t.Helper()
	args, err := shell.Fields(line, nil)
	if err != nil {
		t.Fatal(err)
	}
	home := t.TempDir()
	if err := os.CopyFS(filepath.Join(home, ".claude"), os.DirFS(repository+"/testdata/demo")); err != nil {
		t.Fatal(err)
	}
	var printed bytes.Buffer
	cmd := exec.Command("hushlint", args...) // TestMain puts it on the PATH
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &printed, &printed
	cmd.Env = append(homeEnv(home), "TZ=UTC")
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return printed.String(), cmd.ProcessState.ExitCode()
}

// homeEnv is an environment in which the command cannot find the real home folder.
func homeEnv(home string) []string {
	return []string{
		"GOCOVERDIR=" + os.Getenv("GOCOVERDIR"), // or under -cover the command prints a warning
		"LocalAppData=" + home, "XDG_CACHE_HOME=" + filepath.Join(home, ".cache"),
		"HOME=" + home, "USERPROFILE=" + home, "XDG_CONFIG_HOME=" + filepath.Join(home, ".config"),
		"CLAUDE_CONFIG_DIR=" + filepath.Join(home, ".claude"), "SONIC_USE_OPTDEC=" + os.Getenv("SONIC_USE_OPTDEC"),
	}
}
