package doctor

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hushlint/ingest/locate"
	"hushlint/ingest/wire"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/ingest/settings"
)

// tree maps paths from the project to content. The user's own folder is ../.claude.
type tree map[string]string

const (
	projectSettings = ".claude/settings.json"
	closed          = `, "onFailure": "block"`
)

func hook(event, matcher, command, more string) string {
	return fmt.Sprintf(`%q: [{"matcher": %q, "hooks": [{"type": "command", "command": %q%s}]}]`, event, matcher, command, more)
}

func hooks(events ...string) tree {
	return tree{projectSettings: `{"hooks": {` + strings.Join(events, ",") + `}}`}
}

// plant writes a file of the project. One that begins with "#!" can be run, and "-> x" makes a link.
func plant(t *testing.T, name, content string) {
	t.Helper()
	path, mode := filepath.Join("app", name), os.FileMode(0o644)
	if strings.HasPrefix(content, "#!") {
		mode = 0o755
	}
	err := errors.Join(os.MkdirAll("app", 0o755), os.MkdirAll(filepath.Dir(path), 0o755))
	if target, isLink := strings.CutPrefix(content, "-> "); isLink {
		err = errors.Join(err, os.Symlink(target, path))
	} else {
		err = errors.Join(err, os.WriteFile(path, []byte(content), mode))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func examine(t *testing.T, files tree, version string) []*detectors.Reported {
	t.Helper()
	home := t.TempDir()
	t.Chdir(home)
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME"} {
		t.Setenv(name, home)
	}
	t.Setenv("CLAUDE_CONFIG_DIR", ".claude")
	t.Setenv("HUSHLINT_MANAGED_DIR", "managed")
	t.Setenv("PATH", filepath.Join(home, "bin"))
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "CLAUDE_CODE_") || name == "ENABLE_TOOL_SEARCH" {
			t.Setenv(name, "")
		}
	}
	for program := range strings.FieldsSeq("sh bash cat grep jq make python3 node hushlint tee bwrap dirname git") {
		plant(t, "../bin/"+program, "#!")
	}
	for name, content := range files {
		plant(t, name, strings.ReplaceAll(content, "$TOP", filepath.ToSlash(home)))
	}
	places, err := settings.Locate("app")
	if err != nil {
		t.Fatal(err)
	}
	client := locate.Client{Version: wire.ParseVersion(version)}
	return Examine(settings.Load(places), client, Checks(), config.Default(), redact.Mask).Findings
}

func TestChecks(t *testing.T) {
	const (
		rule      = "# Rules\n\nBe brief.\n\n- **Never** use `sed` to edit files.\n"
		searchOff = `{"env": {"ENABLE_TOOL_SEARCH": "false"}}`
		servers   = `{"mcpServers": {"db": {"command": "node"}}}`
		memory    = `{"autoMemoryDirectory": "~/notes"}`
	)
	formatter := hook("PostToolUse", "Edit|Write", "make fmt", "")
	checkAll(t, cases{
		"a trailing comma":  {tree{projectSettings: "{\"a\": 1,\n}"}, "", "settings-invalid:2", "whole file"},
		"a flat guard":      {hooks(`"PreToolUse": [{"command": "x"}]`), "", "settings-invalid:1", "every hook"},
		"a missing script":  {hooks(hook("Stop", "", "sh gone.sh", "")), "", "hook-script-missing:1", "gone.sh does not exist"},
		"a moved hushlint":  {hooks(hook("PreToolUse", "Bash", "./gone/hushlint hook pre-tool-use", closed)), "", "hook-script-missing:1", "blocks each call"},
		"a dead hook, once": {hooks(hook("PreToolUse", "write", "sh gone.sh || exit 2", "")), "", "hook-never-runs:1", `to "Write"`},
		"if on Stop":        {hooks(hook("Stop", "", "true", `, "if": "Bash"`)), "", "hook-never-runs:1", `Remove "if"`},
		"hooks turned off":  {tree{projectSettings: `{"disableAllHooks": true, "hooks": {` + formatter + `}}`}, "", "hook-never-runs:1", "disableAllHooks"},

		"an open guard":             {hooks(hook("PreToolUse", "Bash", "exit 2", "")), "", "guard-fails-open:1", `Add "onFailure"`},
		"an async guard":            {hooks(hook("PreToolUse", "Bash", "exit 2", closed+`, "async": true`)), "", "guard-fails-open:1", "background"},
		"a guard on an old client":  {hooks(hook("PreToolUse", "Bash", "exit 2", closed)), "2.1.289", "guard-fails-open:1 client-outdated:1", "Update"},
		"a logger is only a hint":   {hooks(hook("PreToolUse", "Bash", "cat >> log", "")), "", "guard-fails-open:1?", "meant to block"},
		"a closed guard":            {hooks(hook("PreToolUse", "Bash", "exit 2", closed)), "2.1.358", "", ""},
		"a guard left open by will": {hooks(hook("PreToolUse", "Bash", "exit 2", `, "onFailure": "continue"`)), "", "", ""},
		"exit 2 on Stop":            {hooks(hook("Stop", "", "exit 2", "")), "", "", ""},

		"a formatter":               {hooks(formatter), "", "hook-bypassed:1", "--edit-guard"},
		"a guard on Write":          {hooks(hook("PreToolUse", "Write", "exit 2", closed)), "", "hook-bypassed:1", "PreToolUse"},
		"a hook on new files alone": {hooks(hook("PostToolUse", "Write", "make header", "")), "", "hook-bypassed:1?", ""},
		"a formatter on Bash too":   {hooks(hook("PostToolUse", "Edit|Bash", "make fmt", "")), "", "", ""},
		"behind the edit guard":     {hooks(formatter, hook("PreToolUse", "Bash", "hushlint hook pre-tool-use", closed)), "", "", ""},

		"a shadowed AGENTS.md":       {tree{"AGENTS.md": "a", ".claude/CLAUDE.md": "c"}, "", "agents-md-ignored:1", `"@../AGENTS.md" to .claude/CLAUDE.md`},
		"AGENTS.md on an old client": {tree{"AGENTS.md": "a"}, "2.1.100", "agents-md-ignored:1 client-outdated:1", ""},
		"the option in the project":  {tree{projectSettings: `{"pluginConfigs": {"agents-md@builtin": {"options": {"instructionFiles": "claude-md"}}}}`}, "", "agents-md-ignored:1", "~/.claude/settings.json"},
		"AGENTS.md alone":            {tree{"AGENTS.md": "a"}, "2.1.358", "", ""},
		"a broken import":            {tree{"CLAUDE.md": "Ask @alice.\n@docs/gone.md"}, "", "import-not-loaded:2", "docs/gone.md does not exist"},
		"a huge file":                {tree{"CLAUDE.md": strings.Repeat("x\n", 3<<20)}, "", "instructions-skipped:1", "4 MiB"},
		"201 lines":                  {tree{"CLAUDE.md": strings.Repeat("x\n", 201)}, "", "instructions-long:201", "201 lines"},
		"200 lines":                  {tree{"CLAUDE.md": strings.Repeat("x\n", 200)}, "", "", ""},
		"long with its imports":      {tree{"CLAUDE.md": "@a.md", "a.md": strings.Repeat("記", 39_999)}, "", "instructions-long:1", "40,004 characters"},
		"a long memory":              {tree{projectSettings: memory, "../notes/MEMORY.md": strings.Repeat("x\n", 260)}, "", "memory-long:201", "lines 201 to 260"},
		"a long memory that is off":  {tree{projectSettings: memory, "../.claude/settings.json": `{"autoMemoryEnabled": false}`, "../notes/MEMORY.md": strings.Repeat("x\n", 260)}, "", "", ""},

		"a rule against sed":          {tree{"CLAUDE.md": rule}, "", "bash-first-conflict:5", "THRIFTY_SONIC"},
		"the rule in another mode":    {tree{"CLAUDE.md": rule, projectSettings: `{"permissions": {"defaultMode": "plan"}}`}, "", "bash-first-conflict:5?", ""},
		"the rule, Bash-first off":    {tree{"CLAUDE.md": rule, "../.claude/settings.json": `{"env": {"CLAUDE_CODE_THRIFTY_SONIC": "0"}}`}, "", "", ""},
		"blocked reads":               {tree{projectSettings: `{"permissions": {"blockReadsOutsideWorkingDirectories": true}}`}, "", "bash-first-conflict:1", "approval"},
		"tool search off":             {tree{projectSettings: searchOff, ".mcp.json": servers}, "", "tool-search-off:1", "4,096"},
		"tool search off, no servers": {tree{projectSettings: searchOff}, "", "tool-search-off:1?", ""},
		"the limit raised":            {tree{projectSettings: searchOff, "../.claude/settings.json": `{"env": {"CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH": "20000"}}`}, "", "", ""},
		"a client before one fix":     {tree{"a": ""}, "2.1.331", "client-outdated:1", "lacks a notice when an @-file is dropped (2.1.332)"},
		"a client with every fix":     {tree{"a": ""}, "2.1.332", "", ""},
	})
}

// In a project, want lists "check:line", with "?" for a hint and, after "@", any file's name that matters.
// says is part of the first finding's message or fix.
type project struct {
	files               tree
	version, want, says string
}

type cases map[string]project

func checkAll(t *testing.T, all cases) {
	t.Helper()
	for name, c := range all {
		findings := examine(t, c.files, c.version)
		var got []string
		for _, f := range findings {
			got = append(got, fmt.Sprintf("%s:%d%s", f.Detector.Name, f.Line, map[bool]string{true: "?"}[f.Confidence == detectors.Possible]))
			if file := "@" + filepath.Base(f.File); strings.Contains(c.want, got[len(got)-1]+file) {
				got[len(got)-1] += file
			}
		}
		want := strings.Fields(c.want)
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		} else if c.says != "" && !strings.Contains(string(findings[0].Message+findings[0].Fix), c.says) {
			t.Errorf("%s: %q and %q do not say %q", name, findings[0].Message, findings[0].Fix, c.says)
		}
	}
}
