package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"hushlint/ingest/settings/jsontree"
)

// tree maps paths to content. They are relative to the project, ~/app, unless they begin with "~/". "-> x" makes a link.
type tree map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func plant(t *testing.T, files tree) Places {
	t.Helper()
	home := t.TempDir()
	for name := range new(Options).variables() {
		t.Setenv(name, "")
	}
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME"} {
		t.Setenv(name, home)
	}
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(home, ".claude"))
	must(t, os.Mkdir(filepath.Join(home, "app"), 0o755))
	places, err := Locate(filepath.Join(home, "app"))
	must(t, err)
	for name, content := range files {
		path := places.resolve(places.Dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, isLink := strings.CutPrefix(content, "-> "); !isLink {
			must(t, os.WriteFile(path, []byte(strings.ReplaceAll(content, "$DIR", filepath.ToSlash(places.Dir))), 0o644))
		} else if err := os.Symlink(target, path); err != nil {
			t.Skip(err)
		}
	}
	return places
}

func TestStrongerSettingsWin(t *testing.T) {
	places := plant(t, tree{
		"~/.claude/settings.json":     `{"env": {"ENABLE_TOOL_SEARCH": "true"}, "permissions": {"defaultMode": "plan"}}`,
		".claude/settings.json":       `{"env": {"ENABLE_TOOL_SEARCH": "auto"}}`,
		".claude/settings.local.json": "\ufeff{\r\n\"env\": {\r\n\"ENABLE_TOOL_SEARCH\": \"false\"}}",
	})
	t.Setenv("ENABLE_TOOL_SEARCH", "1")
	t.Setenv("CLAUDE_CODE_THRIFTY_SONIC", "0")
	p := Load(places)
	if want := (Option{Position{File: places.LocalSettings(), Line: 3}, "false"}); p.ToolSearch != want {
		t.Errorf("ToolSearch = %v, want %v", p.ToolSearch, want)
	}
	if !p.BashFirst.Off() || p.MayStartBashFirst() || len(p.Files) != 3 {
		t.Errorf("got %+v from %v", p.Options, p.Files)
	}
}

func TestAWorktreeSharesLocalSettingsAndMemoryWithItsRepository(t *testing.T) {
	places := plant(t, tree{
		".git":                               "gitdir: ../main/.git/worktrees/app\n",
		"~/main/.claude/settings.local.json": `{"disableAllHooks": true}`,
		"~/main/.claude/settings.json":       "not read",
	})
	places, err := Locate(places.Dir)
	must(t, err)
	memory := filepath.Join(places.projectFolder(filepath.Join(places.Home, "main")), "memory")
	must(t, os.MkdirAll(memory, 0o755))
	must(t, os.WriteFile(filepath.Join(memory, "MEMORY.md"), []byte("- note\n"), 0o644))
	if p := Load(places); !p.HooksDisabled.On() || p.Memory == nil || len(p.Invalid) > 0 {
		t.Errorf("got %+v", p)
	}
}

func TestInstructions(t *testing.T) {
	const both = `{"pluginConfigs": {"cc-plugin-agents-md@builtin": {"options": {"instructionFiles": "claude-md-and-agents-md"}}}}`
	for name, c := range map[string]struct {
		files   tree
		loaded  string
		skipped map[string]SkipReason
	}{
		"every kind in order": {tree{
			"~/.claude/CLAUDE.md": "u", "~/CLAUDE.md": "up", "CLAUDE.md": "p", "CLAUDE.local.md": "l", "sub/CLAUDE.md": "on demand",
			".claude/rules/a/b.md": "r", ".claude/rules/scoped.md": "---\npaths:\n  - x\n---\ns", ".claude/rules/loop": "-> .",
		}, "~/.claude/CLAUDE.md ~/CLAUDE.md CLAUDE.md CLAUDE.local.md .claude/rules/a/b.md", nil},
		"excluded": {tree{"~/CLAUDE.md": "up", "AGENTS.md": "a", ".claude/settings.json": `{"claudeMdExcludes": ["**/CLAUDE.md"]}`}, "AGENTS.md", nil},

		"AGENTS.md beside the user's file": {tree{"AGENTS.md": "a", "~/.claude/CLAUDE.md": "u"}, "~/.claude/CLAUDE.md AGENTS.md", nil},
		"AGENTS.md shadowed":               {tree{"AGENTS.md": "a", "CLAUDE.local.md": "l"}, "CLAUDE.local.md", map[string]SkipReason{"AGENTS.md": Shadowed}},
		"AGENTS.md imported":               {tree{"AGENTS.md": "a", "CLAUDE.md": "@AGENTS.md"}, "CLAUDE.md AGENTS.md", nil},
		"AGENTS.md linked":                 {tree{"AGENTS.md": "a", "CLAUDE.md": "-> AGENTS.md"}, "CLAUDE.md", nil},
		"AGENTS.md copied":                 {tree{"AGENTS.md": "a", "CLAUDE.md": "a"}, "CLAUDE.md", nil},
		"both files":                       {tree{"AGENTS.md": "a", "CLAUDE.md": "p", "~/.claude/settings.json": both}, "CLAUDE.md AGENTS.md", nil},
		"both files, set in the project":   {tree{"AGENTS.md": "a", "CLAUDE.md": "p", ".claude/settings.json": both}, "CLAUDE.md", map[string]SkipReason{"AGENTS.md": Shadowed}},

		"imports": {
			tree{
				"CLAUDE.md": "@d/1.md @gone.md @~/out.md @alice @NOTES @d/ @ja.md。 @CLAUDE.md", "~/out.md": "o", "NOTES": "n", "ja.md": "j",
				"d/1.md": "@2.md", "d/2.md": "@3.md", "d/3.md": "@4.md", "d/4.md": "@5.md", "d/5.md": "5",
			},
			"CLAUDE.md d/1.md d/2.md d/3.md d/4.md NOTES",
			map[string]SkipReason{"d/5.md": TooDeep, "gone.md": Absent, "~/out.md": Unapproved, "d": NotText, "ja.md": RunsOn},
		},
		"the user's imports need no approval": {tree{"~/.claude/CLAUDE.md": "@~/out.md", "~/out.md": "o"}, "~/.claude/CLAUDE.md ~/out.md", nil},
		"approved imports": {tree{
			"CLAUDE.md": "@~/out.md", "~/out.md": "o", "~/.claude/.claude.json": `{"projects": {"$DIR": {"hasClaudeMdExternalIncludesApproved": true}}}`,
		}, "CLAUDE.md ~/out.md", nil},
		"too large": {tree{"CLAUDE.md": strings.Repeat("x", largestInstructions+1)}, "", map[string]SkipReason{"CLAUDE.md": TooLarge}},
	} {
		t.Run(name, func(t *testing.T) {
			p := Load(plant(t, c.files))
			var loaded []string
			for _, file := range p.Instructions {
				loaded = append(loaded, p.Short(file.Path))
			}
			skipped := map[string]SkipReason{}
			for _, s := range p.Skipped {
				skipped[p.Short(s.Path)] = s.Why
			}
			if strings.Join(loaded, " ") != c.loaded || fmt.Sprint(skipped) != fmt.Sprint(c.skipped) || p.Unread != nil {
				t.Errorf("loaded %v, skipped %v, unread %v", loaded, skipped, p.Unread)
			}
		})
	}
}

func TestCommentsAreNotCountedButKeepLineNumbers(t *testing.T) {
	p := Load(plant(t, tree{"CLAUDE.md": "\ufeff日本\r\n<!-- a\r\nb -->\r\n@gone.md\r\n"}))
	if file := p.Instructions[0]; file.Lines != 2 || file.Characters != 11 || p.Skipped[0].Line != 4 {
		t.Errorf("got %+v and %+v", file, p.Skipped)
	}
}

func TestWhatCannotBeReadIsNotedOnce(t *testing.T) {
	p := Load(plant(t, tree{".claude/settings.local.json/x": "", "CLAUDE.md": strings.Repeat("@gone.md\n", mostImports+5)}))
	want := []string{".claude/settings.local.json: not a regular file", "CLAUDE.md: imports from line 1001 on, since there are over 1000"}
	if !slices.Equal(p.Unread, want) || len(p.Skipped) != mostImports {
		t.Errorf("noted %q, skipped %d", p.Unread, len(p.Skipped))
	}
}

// The expected lines are the client's own, from its warnings on files of these shapes.
func TestMemoryCut(t *testing.T) {
	for _, c := range []struct {
		line            string
		count, firstCut int
	}{
		{strings.Repeat("x", 39), 198, 0},
		{strings.Repeat("x", 39), 258, 201},
		{strings.Repeat("x", 303), 103, 84},
		{strings.Repeat("x", 199), 298, 126},
		{strings.Repeat("記", 102), 103, 0},
	} {
		m := measureMemory("", "- first line\n"+strings.Repeat(c.line+"\n", c.count)+"- last line\n")
		if m.FirstLostLine != c.firstCut || m.Lines != c.count+2 {
			t.Errorf("%d lines of %d bytes: %+v", c.count, len(c.line), m)
		}
	}
}

func hookFile(event, matcher, handler string) string {
	return fmt.Sprintf(`{"hooks": {%q: [{"matcher": %q, "hooks": [{"type": "command", %s}]}]}}`, event, matcher, handler)
}

func TestTriggers(t *testing.T) {
	const live, unjudged = "live", "unjudged"
	for _, c := range []struct{ event, matcher, want string }{
		{"PreToolUse", "write", "dead Write"},
		{"PreToolUse", "Edit|write", "partly Write"},
		{"PreToolUse", "Edit Write", "dead Edit|Write"},
		{"PreToolUse", "mcp__db", "dead mcp__db__.*"},
		{"PreToolUse", "Bash(git *)", "dead Bash"},
		{"PreToolUse", "^(read|grep)$", "dead Read|Grep"},
		{"PreToolUse", "*Write", "dead "},
		{"PreToolUse", "(?i)write", "dead "},
		{"PreToolUse", `tool == "Bash"`, "dead "},
		{"preToolUse", "", "dead PreToolUse"},
		{"SessionStart", "Startup", "dead startup"},
		{"PreToolUse", "*", live},
		{"PreToolUse", "Edit, Write", live},
		{"PreToolUse", "Write|write", live},
		{"PreToolUse", "Write*", live},
		{"PreToolUse", "mcp__db__query", live},
		{"PreToolUse", "mcp__.*__write.*", live},
		{"PreToolUse", "AToolOfTomorrow", live},
		{"Stop", "write", live}, // the event ignores its matcher
		{"PreToolUse", "^(?!Read).*", unjudged},
		{"AnEventOfTomorrow", "", unjudged},
	} {
		p := Load(plant(t, tree{".claude/settings.json": hookFile(c.event, c.matcher, `"command": "true"`)}))
		got := live
		switch hook := p.Hooks[0]; {
		case p.Unread != nil:
			got = unjudged
		case hook.Dead:
			got = "dead " + hook.Mistakes[0].Instead
		case hook.Mistakes != nil:
			got = "partly " + hook.Mistakes[0].Instead
		}
		if got != c.want {
			t.Errorf("%s %q: %s, want %s", c.event, c.matcher, got, c.want)
		}
	}
}

func TestScripts(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no executable bit")
	}
	const printDenial = `echo '{"hookSpecificOutput": {"permissionDecision": "deny"}}'`
	for handler, want := range map[string]string{
		`"command": "bash gone.sh"`:                                  "missing gone.sh",
		`"command": "FOO=1 env python3 -u ~/gone.py"`:                "missing ~/gone.py",
		`"command": "cat | uv run \"$CLAUDE_PROJECT_DIR\"/gone.py"`:  "missing gone.py",
		`"command": "${CLAUDE_PROJECT_DIR}/gone.sh", "args": ["-x"]`: "missing gone.sh",
		`"command": "./h/deny.sh"`:                                   "unexecutable h/deny.sh denies",
		`"command": "cd h && sh deny.sh"`:                            "denies",
		`"command": "node", "args": ["h/misplaced.js"]`:              "denies misplaced",
		`"command": "sh h/noisy.sh"`:                                 "denies drowned",
		`"command": "sh h/tidy.sh"`:                                  "denies",
		`"command": "grep -q x || exit 2"`:                           "denies",
		`"command": "sh h/talk.sh"`:                                  "",
		`"command": "[ -x ./gone.sh ] && ./gone.sh"`:                 "",
		`"command": "python3 -m pkg.hook; bash -c 'echo a.b'"`:       "",
		`"command": "npx prettier --write gone.js"`:                  "",
		`"command": "${#TOOLS}/gone.sh"`:                             "unknown",
		`"command": "$TOOLS/gone.sh"`:                                "unknown",
		`"command": "bash $(touch ran)/x.sh"`:                        "unknown",
	} {
		p := Load(plant(t, tree{
			".claude/settings.json": hookFile("PreToolUse", "", handler),
			"h/deny.sh":             "exit 2",
			"h/noisy.sh":            "echo checking $1\n" + printDenial,
			"h/tidy.sh":             "echo checking >&2\nif ok; then echo fine; exit; fi\n" + printDenial,
			"h/talk.sh":             "# exit 2 would block\nexit 20",
			"h/misplaced.js":        `print({permissionDecision: "deny"})`,
		}))
		var got []string
		note := func(holds bool, text string) {
			if holds {
				got = append(got, text)
			}
		}
		for _, script := range p.Hooks[0].Scripts {
			note(script.Missing, "missing "+p.Short(script.Path))
			note(script.NotExecutable, "unexecutable "+p.Short(script.Path))
		}
		note(p.Hooks[0].Denies(), "denies")
		note(p.Hooks[0].Denial == MisplacedDenial, "misplaced")
		note(p.Hooks[0].Denial == DrownedDenial, "drowned")
		note(p.Unread != nil, "unknown")
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %q, want %q", handler, got, want)
		}
	}
}

func TestInvalidSettings(t *testing.T) {
	for content, want := range map[string][]Loss{
		"":                  nil,
		"{\"a\": 1,\n}":     {LosesFile},
		"\n// note\n{}":     {LosesFile},
		"{\n\"hooks\": []}": {LosesHooks},
		"{\"hooks\": {\"PreToolUse\": [\n{\"command\": \"x\"}]}}":           {LosesHooks},
		"{\"hooks\": {\"Stop\": [\n{\"command\": \"x\"}]}}":                 {LosesEntry},
		"\n" + hookFile("PreToolUse", "", `"command": "x", "timeout": "5"`): {LosesHooks},
	} {
		var got []Loss
		for _, invalid := range Load(plant(t, tree{".claude/settings.json": content})).Invalid {
			if got = append(got, invalid.Loses); invalid.Line != 2 {
				t.Errorf("%q: line %d", content, invalid.Line)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: %v, want %v", content, got, want)
		}
	}
}

func FuzzHooks(f *testing.F) {
	f.Add(hookFile("PreToolUse", "write|(a", `"command": "cd \"${HOME:-x}\" && [[ -f a ]] && env A=1 sh $(x) ~/a.sh"`))
	f.Fuzz(func(t *testing.T, content string) {
		doc, err := jsontree.Parse("settings.json", []byte(content))
		if err != nil {
			return
		}
		p := Project{Places: Places{Dir: t.TempDir()}}
		p.readHooks(doc.Top().Get("hooks"))
		for _, hook := range p.Hooks {
			if hook.Line < 1 || hook.Line > strings.Count(content, "\n")+1 || hook.Dead && hook.Mistakes == nil {
				t.Errorf("%q: %+v", content, hook)
			}
		}
	})
}
