package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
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
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "CLAUDE_") || name == "ENABLE_TOOL_SEARCH" {
			t.Setenv(name, "")
		}
	}
	t.Setenv("HUSHLINT_MANAGED_DIR", filepath.Join(home, "managed"))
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
		"~/main/.claude/settings.local.json": `{"permissions": {"defaultMode": "plan"}}`,
		"~/main/.claude/settings.json":       "not read",
	})
	places, err := Locate(places.Dir)
	must(t, err)
	memory := filepath.Join(places.projectFolder(filepath.Join(places.Home, "main")), "memory")
	must(t, os.MkdirAll(memory, 0o755))
	must(t, os.WriteFile(filepath.Join(memory, "MEMORY.md"), []byte("- note\n"), 0o644))
	if p := Load(places); p.DefaultMode.Value != "plan" || p.Memory == nil || len(p.Flaws) > 0 {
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
			map[string]SkipReason{"d/5.md": TooDeep, "gone.md": Absent, "~/out.md": Unapproved, "d": NotAFile, "ja.md": Miswritten},
		},
		"the user's imports need no approval": {tree{"~/.claude/CLAUDE.md": "@~/out.md", "~/out.md": "o"}, "~/.claude/CLAUDE.md ~/out.md", nil},
		"approved imports": {tree{
			"CLAUDE.md": "@~/out.md", "~/out.md": "o", "~/.claude/.claude.json": `{"projects": {"$DIR": {"hasClaudeMdExternalIncludesApproved": true}}}`,
		}, "CLAUDE.md ~/out.md", nil},
		"a blank CLAUDE.md shadows nothing": {tree{"AGENTS.md": "a", "CLAUDE.md": "<!-- x -->\n \n"}, "AGENTS.md", nil},
		"managed files come first":          {tree{"CLAUDE.md": "p", "~/managed/CLAUDE.md": "m"}, "~/managed/CLAUDE.md CLAUDE.md", nil},
		"turned off":                        {tree{"CLAUDE.md": "p", ".claude/settings.json": `{"env": {"CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1"}}`}, "", nil},
		"paths that limit nothing": {tree{
			".claude/rules/a.md": "---\npaths: []\n---\na", ".claude/rules/b.md": "---\npaths: **\n---\nb", ".claude/rules/c.md": "---\npaths:\n  - *.ts\n---\nc",
			".claude/rules/d.md": "---\npaths: **/*.ts\n---\nd", ".claude/rules/e.md": "---\npaths: {a,b}/*.ts\n---\n@../../f.md", "f.md": "f",
		}, ".claude/rules/a.md .claude/rules/b.md .claude/rules/c.md f.md", nil},
		"extended globs": {tree{
			".claude/settings.json": `{"claudeMdExcludes": ["**/@(app|web)/CLAUDE.md", "**/rules/!(b).md"]}`,
			"CLAUDE.md":             "p", ".claude/rules/a.md": "a", ".claude/rules/b.md": "b",
		}, ".claude/rules/b.md", nil},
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
	want := []Unread{
		{Position{File: p.LocalSettings()}, "not a regular file"},
		{Position{File: filepath.Join(p.Dir, "CLAUDE.md"), Line: 1001}, "the imports from here on, since there are over 1000"},
	}
	if !slices.Equal(p.Unread, want) || len(p.Skipped) != mostImports {
		t.Errorf("noted %v, skipped %d", p.Unread, len(p.Skipped))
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
		{"PreToolUse", "mcp__db__", "dead mcp__db__.*"},
		{"PreToolUse", "mcp__", "dead mcp__.*"},
		{"PreToolUse", "mcp__db__query", live},
		{"PreToolUse", "mcp__.*__write.*", live},
		{"PreToolUse", "AToolOfTomorrow", live},
		{"Stop", "write", live}, // the event ignores its matcher
		{"PreToolUse", "^(?!Read).*", unjudged},
		{"AnEventOfTomorrow", "", "dead "},
		{"BeforeToolUse", "", "dead PreToolUse"},
		{"PreToolUse", "Wrtie|Shell", "dead Write"},
		{"PreToolUse", "Bash|Shell|exec", live},
		{"PreToolUse", "BashTool", "dead Bash"},
		{"PreToolUse", "git|rm", "dead "},
		{"PreToolUse", "Write|Bash(touch *)", "partly Bash"},
		{"PreToolUse", "mcp__.* | Bash", "dead mcp__.*"},
		{"PreToolUse", "Bash | Write", live},
		{"PreToolUse", "Bash(*)", "dead Bash"},
		{"PreToolUse", "Bash(.*)", live},
		{"PreToolUse", "Bash:touch", "dead "},
		{"PreToolUse", "Bash.*,Write", "dead "},
		{"PreToolUse", "^(Bash|Edit|mcp__.*)$", live},
	} {
		p := Load(plant(t, tree{".claude/settings.json": hookFile(c.event, c.matcher, `"command": "true"`)}))
		got := live
		switch hook := p.Hooks[0]; {
		case p.Unread != nil:
			got = unjudged
		case hook.Dead:
			got = "dead " + hook.Flaws[0].Instead
		case hook.Flaws != nil:
			got = "partly " + hook.Flaws[0].Instead
		}
		if got != c.want {
			t.Errorf("%s %q: %s, want %s", c.event, c.matcher, got, c.want)
		}
	}
}

func TestMemoryIsCountedWithoutCommentsAndFrontMatter(t *testing.T) {
	m := measureMemory("", loadedText([]byte("---\na: b\n---\n- first\n<!--\nnote\n-->\n"+strings.Repeat("- x\n", 200))))
	if m.Lines != 201 || m.FirstLostLine != 207 {
		t.Errorf("got %+v", m)
	}
}

func TestWhatLoadsHasTheClientsNames(t *testing.T) {
	const server = `{"command": "${CLAUDE_PLUGIN_ROOT}/run"}`
	p := Load(plant(t, tree{
		".claude/settings.json": `{"enabledPlugins": {"p@m": true}, "disabledMcpjsonServers": ["old"],
			"extraKnownMarketplaces": {"m": {"source": {"source": "directory", "path": "m"}}}}`,
		"m/.claude-plugin/marketplace.json": `{"plugins": [{"name": "p", "source": "./p"}]}`,
		"m/p/skills/k/SKILL.md":             "x", "m/p/agents/x.md": "x", "m/p/agents/sub/y.md": "---\nname: why\n---\n", "m/p/.mcp.json": `{"o": ` + server + `}`,
		".claude/skills/dir/SKILL.md": "---\nname: other\n---\n", ".claude/commands/x/y.md": "x", "~/.claude/agents/a.md": "---\nname: b\ndescription: c\n---\n",
		".mcp.json": `{"mcpServers": {"old": {}, "new": {}}}`, "~/.claude/.claude.json": `{"projects": {"$DIR": {"mcpServers": {"mine": {}}}}}`,
	}))
	var got []string
	for _, skill := range p.Skills {
		got = append(got, skill.Name)
	}
	for _, agent := range p.Agents {
		got = append(got, agent.Name)
	}
	for _, server := range p.Servers {
		got = append(got, server.Name)
	}
	if want := "p:k dir x:y p:sub:why p:x b plugin:p:o new mine"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

// Client 2.1.358 listed a skill with the word KEPT for each of the first forms, and for none of the second.
func TestFrontMatterIsReadAsLenientlyAsTheClientDoes(t *testing.T) {
	for kept, forms := range map[bool][]string{
		true: {
			"description: Use when: KEPT", "description: [WIP] KEPT", "description: KEPT\n  more text", "description: a\ndescription: KEPT",
			"description: KEPT\nmetadata:\n\ta: b", "description: KEPT\nargument-hint: [a] [b]", "description: `a` KEPT", "description: @a KEPT",
			"description: KEPT\nallowed-tools: *", `description: KEPT \n<example>Context: a\nuser: "b"</example>`, "description: KEPT\ntools: [Read",
			"description: a: KEPT\r\nx: y\r", "description: >-\n  a: b\n  KEPT", "description: *a* KEPT",
		},
		false: {
			"description: KEPT Examples:\n<example>\nContext: x\nuser: \"a\"\n</example>", "description: KEPT\n  more: text here", `description: "a" KEPT`,
			"description: a #1 KEPT", "description:KEPT", "description:\n  - KEPT", `description: "KEPT`, "description: KEPT for:",
			`description: "say "hi" KEPT"`, "description: 'it's KEPT'",
		},
	} {
		for _, form := range forms {
			pg := parsePage("SKILL.md", []byte("---\nname: s\n"+form+"\n---\nBody.\n"))
			if got := pg.fields.Get("description").Text(); strings.Contains(got, "KEPT") != kept {
				t.Errorf("%q gave %q", form, got)
			}
		}
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(hookFile("PreToolUse", "write|(a", `"if": "Bash(a", "command": "cd \"${HOME:-x}\" && [[ -f a ]] && env A=1 sh $(x) ~/a.sh || exit"`))
	f.Add("---\nhooks:\n  Stop:\n    - hooks: [{type: command, command: &a x, if: *a}]\n---\n")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, content string) {
		places := Places{Dir: dir, Root: dir, Home: dir, Config: dir, Managed: dir, repository: dir}
		p := Preview(places, places.UserSettings(), []byte(content))
		p.readHooks(parsePage("SKILL.md", []byte(content)).fields.Get("hooks"), Owner{})
		p.newLaunch(Position{}, "").startShell(content)
		for _, hook := range p.Hooks {
			if hook.Line < 1 || hook.Line > strings.Count(content, "\n")+strings.Count(content, "\r")+1 || hook.Dead && hook.Flaws == nil {
				t.Errorf("%q: %+v", content, hook)
			}
		}
	})
}
