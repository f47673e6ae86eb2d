package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

// The bait is a formula, a plain word, HTML, Markdown, terminal escapes and a token. It is short, so that excerpts hold it.
const (
	baitWord   = "walrus"
	baitSecret = "Zq7Xv"
	bait       = "=" + baitWord + " ghp_" + baitSecret + "0123456789 <zq>![zq](zq)|\x1b[7m\u202e\a"
)

// A fieldClass is the JSON keys that are baited together. The rest stay whole, so that the findings survive.
type fieldClass struct {
	name    string
	keys    string // if empty, every key that no other class names
	plant   func(value string) string
	private bool // --no-evidence must leave these out
}

func baitBefore(value string) string { return bait + " " + value }
func baitAfter(value string) string  { return value + " #" + bait }

var fieldClasses = []fieldClass{
	{"ids", "uuid parentUuid sessionId agentId id tool_use_id toolUseID toolUseId requestId messageId taskId backgroundTaskId", baitBefore, false},
	{"names", "model originalModel fallbackModel gitBranch entrypoint hookName agentType subagent_type", baitBefore, false},
	{"places", "cwd", baitAfter, false},
	{"tools", "name hookEvent", baitBefore, false},
	{"states", "version subtype stop_reason status toolDenialKind decision source kind error mode operation", baitAfter, false},
	{"calls", "command file_path filePath path filename displayPath url changedFiles pattern", baitAfter, true},
	{"start of text", "", baitBefore, true},
	{"end of text", "", baitAfter, true},
}

func (c fieldClass) holds(key string) bool {
	if c.keys != "" {
		return slices.Contains(strings.Fields(c.keys), key)
	}
	return key != "type" && key != "timestamp" &&
		!slices.ContainsFunc(fieldClasses, func(other fieldClass) bool { return other.keys != "" && other.holds(key) })
}

func TestBaitInTranscripts(t *testing.T) {
	isolate(t)
	for _, class := range fieldClasses {
		t.Run(class.name, func(t *testing.T) {
			dir := t.TempDir()
			sessions := copyBaited(t, dir, class)
			if !checkOutputs(t, readingCommands(dir, sessions), class.private) {
				t.Error("the bait reached no output, so nothing was tested")
			}
			for _, session := range sessions {
				checkHook(t, "stop", map[string]any{"transcript_path": session, "last_assistant_message": "I'll fix " + bait + " now."})
			}
		})
	}
}

func TestBaitInFileNames(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no such file name is allowed")
	}
	demo := isolate(t)
	projects := filepath.Join(bait, "projects", bait)
	session := filepath.Join(projects, bait+".jsonl")
	writeFile(t, session, demo+"{\"broken\n")
	writeFile(t, filepath.Join(projects, bait, "subagents", "agent-"+bait+".jsonl"), demo)
	writeFile(t, filepath.Join(projects, bait+"2.jsonl.gz"), bait)
	commands := slices.Concat(readingCommands(".", []string{session}), readingCommands(bait+"/missing", nil), [][]string{
		{bait + "=" + projects},
		{"--person", bait + "?", "."},
		{"--format", bait},
		{"--" + bait},
		{"--since", bait},
		{"--only", bait},
		{"--baseline", session, "."},
		{"--config", session, "."},
		{"-o", bait + "/no/file", "."},
		{"explain", bait},
		{"doctor", session},
		{"show", bait, "."},
		{"trace", "--regex", bait + "(", "."},
		{"trace", bait, "."},
		{"archive", bait + "2", bait},
	})
	if !checkOutputs(t, commands, false) {
		t.Error("the bait reached no output, so nothing was tested")
	}
	checkHook(t, "stop", map[string]any{"transcript_path": bait + "/missing"})
	checkHook(t, "pre-tool-use", map[string]any{"cwd": "/app", "tool_name": "Bash", "tool_input": map[string]string{"command": "echo >'" + bait + "'"}})
}

func TestBaitInSettings(t *testing.T) {
	isolate(t)
	settings := strings.ReplaceAll(`{"env": {"BAIT": "BAIT"}, "model": "BAIT", "permissions": {"deny": ["BAIT(BAIT)"], "defaultMode": "BAIT"},
		"hooks": {"BAIT": [{"hooks": [{"type": "command", "command": "./BAIT"}]}], "PreToolUse": [
			{"matcher": "BAIT", "hooks": [{"type": "BAIT"}, {"type": "http", "url": "BAIT", "if": "BAIT"}]},
			{"matcher": "Bash", "hooks": [{"type": "command", "command": "'./BAIT'"}, {"type": "command", "command": "grep 'BAIT' && exit 2", "onFailure": "BAIT"}]}]}}`,
		"BAIT", strings.Trim(toJSON(t, bait), `"`))
	writeFile(t, ".claude/settings.json", settings)
	writeFile(t, ".claude/settings.local.json", `{"a": `+bait)
	writeFile(t, ".claude/rules/rule.md", "---\npaths: ["+bait+"\n---\n"+bait)
	writeFile(t, "CLAUDE.md", "@docs/"+strings.ReplaceAll(bait, " ", `\ `)+".md\n"+strings.Repeat(bait+"\n", 1000))
	if runtime.GOOS != "windows" {
		writeFile(t, ".claude/rules/"+bait+".md", strings.Repeat(bait+"\n", 2000))
	}
	if !checkOutputs(t, inFormats("table json markdown html csv", "doctor", "--all"), false) {
		t.Error("the bait reached no output, so nothing was tested")
	}
	checkOutputs(t, [][]string{{"hook", "install", "--project"}, {"hook", "uninstall", "--project"}}, false)
}

// readingCommands is every format of every command that reads transcripts. For speed, cost and show take their formats in turn.
func readingCommands(dir string, sessions []string) [][]string {
	commands := slices.Concat(
		inFormats("table json markdown html csv", "audit", dir, "--all", "--details"),
		inFormats("table markdown", "audit", dir),
		inFormats("table json markdown", "show", dir),
		inFormats("table json", "trace", "e", dir, "--limit", "300"),
		inFormats("table json", "trace", "--regex", "wal+rus", dir, "--limit", "300"),
	)
	for i, by := range []string{"model", "session", "project", "person", "branch", "agent"} {
		commands = append(commands, inFormats("table json markdown csv", "cost", dir, "--by", by)[i%4])
	}
	commands = append(commands, inFormats("table json markdown csv", "compare", dir, "--at", "2026-12-16")...)
	for i, by := range []string{"person", "project", "model"} {
		commands = append(commands, inFormats("table csv markdown", "compare", dir, "--by", by)[i])
	}
	for _, table := range []string{"findings", "sessions", "turns", "responses", "tool-calls"} {
		commands = append(commands, inFormats("csv jsonl arrow", "export", table, dir)...)
	}
	for i, session := range sessions {
		const formats = "table json markdown"
		views := append(inFormats(formats, "show", session, "--all"), inFormats(formats, "show", session, "--turn", "1")...)
		commands = append(commands, views[i%len(views)])
	}
	return commands
}

func inFormats(formats string, args ...string) (commands [][]string) {
	for format := range strings.FieldsSeq(formats) {
		commands = append(commands, slices.Concat(args, []string{"--format", format}))
	}
	return commands
}

// checkOutputs reports whether the bait's plain word was seen.
func checkOutputs(t *testing.T, commands [][]string, private bool) (seen bool) {
	t.Helper()
	for _, args := range commands {
		got := runHushlint("", args...)
		seen = seen || strings.Contains(got.stdout, baitWord)
		if live := liveBait(t, args[len(args)-1], got.stdout) + liveBait(t, "table", got.stderr); live != "" {
			t.Errorf("%q: live bait in %q", args, live)
		}
		if private {
			got = runHushlint("", append(args, "--no-evidence")...)
			if text := around(plainWord, got.stdout+got.stderr); text != "" {
				t.Errorf("%q --no-evidence: transcript text in %q", args, text)
			}
		}
	}
	return seen
}

func checkHook(t *testing.T, name string, input map[string]any) {
	t.Helper()
	got := runHushlint(toJSON(t, input), "hook", name)
	if live := liveBait(t, "json", got.stdout+got.stderr); live != "" || got.code != exitOK {
		t.Errorf("hook %s: exit %d, live bait in %q", name, got.code, live)
	}
}

var (
	plainWord  = regexp.MustCompile(baitWord)
	liveBinary = regexp.MustCompile(baitSecret + "|\x1b\\[7m")
	liveText   = regexp.MustCompile(baitSecret + "|[\x1b\a\u202e]")
	liveJSON   = regexp.MustCompile(`[^\\]\\u(001b|0007|202e)`)
	liveMarkup = regexp.MustCompile(`<zq|<img|="zq`)
)

// liveBait quotes a place where the output's reader would act on the bait, or could use its secret.
func liveBait(t *testing.T, format, output string) string {
	t.Helper()
	if format == "arrow" {
		return around(liveBinary, output)
	}
	live := around(liveText, output)
	switch format {
	case "json", "jsonl":
		live += around(liveJSON, output)
	case "html":
		live += around(liveMarkup, output)
	case "markdown":
		var page bytes.Buffer
		must(t, goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(output), &page))
		live += around(liveMarkup, page.String())
	case "csv":
		rows, err := csv.NewReader(strings.NewReader(output)).ReadAll()
		must(t, err)
		for _, cell := range slices.Concat(rows...) {
			if strings.HasPrefix(strings.TrimSpace(cell), "=") {
				return cell
			}
		}
	}
	return live
}

func around(pattern *regexp.Regexp, text string) string {
	at := pattern.FindStringIndex(text)
	if at == nil {
		return ""
	}
	return text[max(0, at[0]-70):min(len(text), at[1]+20)]
}

// copyBaited copies the recordings and the demo, and lists their sessions' files.
func copyBaited(t *testing.T, to string, class fieldClass) (sessions []string) {
	t.Helper()
	must(t, fs.WalkDir(os.DirFS(testdata), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.Contains(path, "/projects/") {
			return err
		}
		text, err := os.ReadFile(filepath.Join(testdata, path))
		baited := class.plant(string(text))
		switch {
		case strings.Contains(path, ".json"):
			baited = baitJSON(t, text, class)
		case class.keys != "":
			baited = string(text)
		}
		if path = filepath.Join(to, path); strings.HasSuffix(path, ".jsonl") && !strings.HasPrefix(entry.Name(), "agent-") {
			sessions = append(sessions, path)
		}
		writeFile(t, path, baited)
		anHourAgo := time.Now().Add(-time.Hour) // the Stop hook waits on a file that was just written
		return errors.Join(err, os.Chtimes(path, anHourAgo, anHourAgo))
	}))
	return sessions
}

func baitJSON(t *testing.T, text []byte, class fieldClass) string {
	t.Helper()
	var walk func(key string, value any) any
	walk = func(key string, value any) any {
		switch value := value.(type) {
		case string:
			if class.holds(key) {
				return class.plant(value)
			}
		case []any:
			for i, item := range value {
				value[i] = walk(key, item)
			}
		case map[string]any:
			for key, item := range value {
				value[key] = walk(key, item)
			}
		}
		return value
	}
	var lines strings.Builder
	for line := range bytes.Lines(text) {
		if record := new(any); json.Unmarshal(line, record) == nil {
			lines.WriteString(toJSON(t, walk("", *record)) + "\n")
		}
	}
	return lines.String()
}
