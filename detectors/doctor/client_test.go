//go:build linux

package doctor

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

// These tests hold what client 2.1.358 was seen to do on Linux.

const (
	open     = `, "onFailure": "continue"`
	runGuard = `bash "$CLAUDE_PROJECT_DIR/g.sh"`
	refuses  = "#!/bin/sh\ngrep -q danger && exit 2\n"
)

func with(files tree, more ...string) tree {
	files = maps.Clone(files)
	for i := 0; i < len(more); i += 2 {
		files[more[i]] = more[i+1]
	}
	return files
}

func guard(command, more, script string) tree {
	return with(hooks(hook("PreToolUse", "Bash", command, more)), "g.sh", script)
}

func configured(keys string) tree { return tree{projectSettings: "{" + keys + "}"} }

func TestValues(t *testing.T) {
	all := cases{}
	for want, values := range map[string][]string{
		"settings-invalid:1": {
			`"model": 5`, `"apiKeyHelper": null`, `"env": ["A=1"]`, `"permissions": []`, `"attribution": "none"`, `"sandbox": true`,
			`"permissions": {"deny": "Bash(rm *)"}`, `"permissions": {"defaultMode": "bypass"}`, `"claudeMdExcludes": [5]`, `"disableAllHooks": "false"`,
			`"permissions": {"disableBypassPermissionsMode": true}`, `"cleanupPeriodDays": 0`, `"cleanupPeriodDays": "30"`, `"cleanupPeriodDays": 5.5`,
			`"autoUpdatesChannel": "beta"`, `"statusLine": {"command": "x"}`, `"enabledPlugins": {"a@b": "true"}`, `"fallbackModel": "sonnet"`,
			hook("PreToolUse", "", "x", ""), `"_off": {` + hook("PreToolUse", "", "x", "") + `}`, `"hooks": {"PreToolUse": {}}`, `"hooks": "x"`,
			`"hooks": {` + hook("PermissionRequest", "", "x", `, "timeout": "5"`) + `}`, `"hooks": {` + hook("Stop", "", "x", `, "shell": "sh"`) + `}`,
			`"hooks": {"Stop": [{"hooks": [{"type": "prompt"}]}]}`,
		},
		"setting-ignored:1": {
			`"permission": {"deny": ["Read(.env)"]}`, `"permissions": {"Deny": []}`, `"deny": ["Bash"]`, hook("Stop", "", "x", ""),
			`"permissions": {"deny": ["Bash"]}, "permissions": {}`, `"hooks": {` + hook("Stop", "", "true", "") + `, "Stop": []}`,
			`"allowManagedHooksOnly": true`, `"sandbox": {"enable": true}`, `"hooks": {` + hook("Stop", "", "true", `, "timeOut": 5`) + `}`,
		},
		"sandbox-unavailable:1": {`"sandbox": {"enabled": true}`},
		"plugin-not-loaded:1":   {`"enabledPlugins": {"safety@team": true}`},
		"mcp-server-unusable:1": {`"mcpServers": {"a": {"command": "node"}}`},
		"": {
			`"permissions": {"allow": ["bash(ls", 5], "defaultMode": "manual"}`, `"effortLevel": "extreme"`, `"enabledMcpjsonServers": "a"`, `"$schema": "x"`,
			`"someUnknownKey": 1`, `"env": {"MAX": 5, "ON": true}`, `"attribution": false`, `"hooks": {"PreToolUse": null, "_note": "x"}`, `"_permissions": {}`,
			`"cleanupPeriodDays": 30.0`, `"sandbox": {"enabled": false}`, `"enabledPlugins": {"a@b": false, "agents-md@builtin": true}`,
		},
	} {
		for _, value := range values {
			all[value] = project{configured(value), "", want, ""}
		}
	}
	checkAll(t, all)
}

func TestDenyRules(t *testing.T) {
	all := cases{}
	for rules, fix := range map[string]string{
		`"bash(rm *)"`: "Bash(rm *)", `"Bash(rm *"`: "Bash(rm *)", `"Bash (rm *)"`: "Bash(rm *)", `"Bash(rm *) "`: "Bash(rm *)", `"Bsh(rm)"`: "Bash(rm)",
		`"Write(vendor/**)"`: "Edit(vendor/**)", `"Read($TOP/app/.env)"`: "two slashes", `"Edit(/etc/**)"`: "Edit(//etc/**)", `".env"`: "Read(.env)",
		`"WebFetch(https://example.com/a)"`: "WebFetch(domain:example.com)", `"Bash(a), Bash(b)"`: "of its own", `"Bash(rm:* -rf)"`: "Bash(rm * -rf)",
		`"mcp__db(drop)"`: "MCP", `"Bash()"`: `"Bash"`, `"Read(a:*)"`: "only a Bash rule", `"rm -rf"`: "name of a tool",
		`"Read($HOME/.ssh/**)"`: "Read(~/.ssh/**)", `"Read('.env')"`: "Read(.env)", `"Read(.env, a/**)"`: "of its own", `"Bash(^rm.*)"`: "regular",
		`"Bash(rm)"`: "Bash(rm *)", `"Bash(rm *|mv *)"`: "of its own",

		`"Bash(rm *)", "Bash(rm:*)", "Read(./.env)", "Edit(/vendor/**)", "Read(~/a)", "Edit(//etc/**)", "WebFetch", "Write", "Write(*)"`: "",
		`"mcp__db", "mcp__db__*", "*", "Agent(Explore)", "Bash(curl * | sh)", "Bash(:(){ :|:& };:)", "NewTool(a)", "// why not"`:         "",
		`"Bash(rm)", "Bash(rm:*)", "Bash(env)", "Bash(curl *|sh *)", "Bash(git push)"`:                                                   "",
		`"Write(a/**)", "Edit(a/**)", "Write(.env)", "Read(.env)"`:                                                                       "",
	} {
		c := project{files: configured(`"permissions": {"deny": [` + rules + `]}`), says: fix}
		if fix != "" {
			c.want = "deny-rule-ignored:1"
		}
		all[rules] = c
	}
	checkAll(t, all)
}

func TestConditions(t *testing.T) {
	all := cases{}
	for want, conditions := range map[string][]string{
		"":                  {"Bash", "", "Bash(touch:*)", "Bash(git push *)"},
		"hook-never-runs:1": {"Edit(*.ts)", "bash(a)", "Bash(a)|Bash(b)", "Bash(a) || Bash(b)", "Bash(a *|b *)", "*", "*danger*", "Bash|Write", "Bash(a"},
	} {
		for _, condition := range conditions {
			all[condition] = project{guard(runGuard, closed+fmt.Sprintf(`, "if": %q`, condition), refuses), "", want, ""}
		}
	}
	checkAll(t, all)
}

func TestCommands(t *testing.T) {
	all := cases{}
	for want, commands := range map[string][]string{
		"": {
			runGuard, `"$CLAUDE_PROJECT_DIR"/g.sh`, `cd "$(dirname "$CLAUDE_PROJECT_DIR")" && bash app/g.sh`, `bash "${UNSET_DIR:-$CLAUDE_PROJECT_DIR}/g.sh"`,
			`cd "$CLAUDE_PROJECT_DIR"; (cd /tmp && true); bash g.sh`, `D=$CLAUDE_PROJECT_DIR; timeout 5 sh $D/g.sh`, `[ -x ./gone.sh ] && ./gone.sh`,
			`if command -v absent >/dev/null; then absent; fi`, runGuard + ` || exit 2`, `python3 -m pkg.hook; bash -c 'echo a.b'`, `$UNSET_DIR/gone.sh`,
			`sh "$(git rev-parse --show-toplevel)/g.sh"`, `PATH="$CLAUDE_PROJECT_DIR:$PATH" g.sh`,
		},
		"hook-script-missing:1?": {`source "$CLAUDE_PROJECT_DIR/.env" 2>/dev/null || true; ` + runGuard, `absent || true`, `sh /gone.sh 2>/dev/null || true`},
		"hook-script-missing:1": {
			`absent check`, `FOO=1 env python3 -u ~/gone.py`, `cat | node "$CLAUDE_PROJECT_DIR"/gone.js`, `bash "${CLAUDE_PLUGIN_ROOT}/g.sh"`, `bash "~/app/g.sh"`,
			`bash $CLAUDE_PROJECT_ROOT/g.sh`, `bash "${UNSET_DIR:-/gone}/g.sh"`, `bash -c 'absent'`,
			`bash -eu /gone.sh`, `python3 -B /gone.py`, `cd /gone && sh g.sh`, `sh "$UNSET_DIR/g.sh"`, `sh /gone.sh || true`, `sh "unclosed`,
			`$CLAUDE_PROJECT_DIR/.claude/settings.json`,
		},
		"hook-path-relative:1": {`bash g.sh`, `./g.sh`, `cd .claude && sh ../g.sh`, `sh "$PWD/g.sh"`, `[ ! -f g.sh ] || sh g.sh`},
		"guard-fails-open:1":   {runGuard + ` || true`, runGuard + `; exit 0`, runGuard + ` | tee log`, `bash -c '` + runGuard + `' || :`},
		"hook-input-missing:1": {`echo "$CLAUDE_TOOL_INPUT" | jq .`, `make $CLAUDE_FILE_PATHS`},
	} {
		for _, command := range commands {
			all[command] = project{guard(command, closed, refuses), "", want, ""}
		}
	}
	checkAll(t, all)
}

func TestScripts(t *testing.T) {
	const denial = `echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}'`
	checkAll(t, cases{
		"a sound denial":          {guard(runGuard, closed, "echo checking >&2\nif grep -q ok; then echo fine; exit; fi\n"+denial), "", "", ""},
		"text before it":          {guard(runGuard, closed, "echo checking $PWD\n"+denial), "", "guard-fails-open:1", "other text"},
		"text before exit 2":      {guard(runGuard, closed, "echo checking\n"+denial+"\nexit 2"), "", "", ""},
		"no wrapper":              {guard(runGuard, closed, `echo '{"permissionDecision": "deny"}'`), "", "guard-fails-open:1", "outside"},
		"no event name":           {guard(runGuard, open, "\n"+strings.Replace(denial, "hookEventName", "x", 1)), "", "guard-fails-open:2@g.sh", "hookEventName"},
		"an unknown decision":     {guard(runGuard, open, `echo '{"decision": "deny"}'`), "", "guard-fails-open:1@g.sh", "does not know"},
		"exit 1":                  {guard(runGuard, open, "echo BLOCKED >&2\nexit 1"), "", "guard-fails-open:2@g.sh", "Exit with 2"},
		"exit 1, failing closed":  {guard(runGuard, closed, "echo BLOCKED >&2\nexit 1"), "", "", ""},
		"exit 1 for bad input":    {guard(runGuard, open, "grep -q x && { echo blocked; exit 2; }\njq . || exit 1"), "", "", ""},
		"a guard's only exit":     {with(guard(`sh "$CLAUDE_PROJECT_DIR/guard.sh"`, open, ""), "guard.sh", "grep -q x && exit 1"), "", "guard-fails-open:1@guard.sh", "with 2"},
		"a guard that hands over": {with(guard(`sh "$CLAUDE_PROJECT_DIR/guard.sh"`, open, ""), "guard.sh", "cd / || exit 1\nmake check"), "", "", ""},
		"words alone":             {guard(runGuard, closed, "cat\necho BLOCKED >&2"), "", "guard-fails-open:2@g.sh", "neither"},
		"a computed exit code":    {guard(runGuard, closed, "cat\necho BLOCKED >&2\nexit $code"), "", "", ""},
		"a denial on stderr":      {guard(runGuard, closed, denial+" >&2"), "", "guard-fails-open:1@g.sh", "stdout"},
		"text on its branch":      {guard(runGuard, closed, "if grep -q x; then\necho no\n"+denial+"\nfi"), "", "guard-fails-open:1", "other text"},
		"another event's name":    {guard(runGuard, open, strings.Replace(denial, "PreToolUse", "Stop", 1)), "", "guard-fails-open:1@g.sh", "hookEventName"},
		"Python's exit 1":         {guard(`python3 "$CLAUDE_PROJECT_DIR/g.sh"`, open, `"""Exit 2 blocks.`+"\n"+`"""`+"\n"+`sys.exit("Blocked")`), "", "guard-fails-open:3@g.sh", "with 2"},
		"an argument for input":   {guard(runGuard, closed, "[[ $1 == x ]] && exit 2"), "", "hook-input-missing:1@g.sh", "arguments"},
		"a function's argument":   {guard(runGuard, closed, "f() { [[ $1 == x ]] && exit 2; }\nf \"$(cat)\""), "", "", ""},
		"a variable, else stdin":  {guard(runGuard, closed, "c=${CLAUDE_TOOL_INPUT:-$(cat)}"), "", "hook-input-missing:1?", ""},
		"output that is needed":   {guard(runGuard, closed, "if true; then c=$(yq .a || true); fi"), "", "hook-script-missing:1@g.sh", `"yq"`},
		"output from another":     {guard(runGuard, closed, "c=$(yq .a || jq .a)"), "", "hook-script-missing:1?", ""},
		"a comment":               {guard(runGuard, open, "# blocked: exit 1\nexit 0"), "", "", ""},
		"a variable for input":    {guard(runGuard, closed, "\n[[ $CLAUDE_TOOL_INPUT == x ]] && exit 2"), "", "hook-input-missing:2@g.sh", "standard input"},
		"its own variable":        {guard(runGuard, closed, "TOOL_INPUT=$(jq .)\n[[ $TOOL_INPUT == x ]] && exit 2"), "", "", ""},
		"CRLF":                    {guard(`$CLAUDE_PROJECT_DIR/g.sh`, closed, "#!/bin/sh\r\nexit 2\r\n"), "", "hook-script-missing:1@g.sh", "CRLF"},
		"no interpreter":          {guard(`$CLAUDE_PROJECT_DIR/g.sh`, closed, "#!/usr/bin/env absent\n"), "", "hook-script-missing:1@g.sh", "absent"},
		"a program in a script":   {guard(runGuard, closed, "f() { c=$(yq .a); }\n\nf"), "", "hook-script-missing:1@g.sh", `"yq"`},
		"one that it tests for":   {guard(runGuard, closed, "command -v yq || exit 2\nyq ."), "", "", ""},
		"one on a branch":         {guard(runGuard, closed, "case $1 in\n*.py) black ;;\nesac"), "", "hook-script-missing:2?", ""},
		"a library's function":    {guard(runGuard, closed, `. "$UNSET_DIR/lib.sh"`+"\ncheck_call"), "", "", ""},

		"args":                 {guard("bash", closed+`, "args": ["${CLAUDE_PROJECT_DIR}/g.sh"]`, refuses), "", "", ""},
		"a tilde in args":      {guard("bash", closed+`, "args": ["~/app/g.sh"]`, refuses), "", "hook-script-missing:1", "~"},
		"relative and open":    {guard("bash g.sh", "", refuses), "", "guard-fails-open:1 hook-path-relative:1", `from "$CLAUDE_PROJECT_DIR", then add "onFailure"`},
		"relative, at a start": {with(hooks(hook("SessionStart", "", "sh g.sh", "")), "g.sh", ""), "", "", ""},
		"PATH from settings":   {with(guard("g.sh", closed, refuses), ".claude/settings.local.json", `{"env": {"PATH": "$TOP/app"}}`), "", "", ""},
	})
}

func TestPolicies(t *testing.T) {
	const policy = "../managed/managed-settings.json"
	guarded := guard(runGuard, closed, refuses)
	checkAll(t, cases{
		"the user turns hooks off":   {with(guarded, "../.claude/settings.json", `{"disableAllHooks": true}`), "", "hook-never-runs:1", "disableAllHooks"},
		"only managed hooks":         {with(guarded, policy, `{"allowManagedHooksOnly": true}`), "", "hook-never-runs:1@managed-settings.json", "administrator"},
		"a policy's own hooks stay":  {tree{"../managed/managed-settings.d/a.json": hooks(hook("Stop", "", "true", ""))[projectSettings], projectSettings: `{"disableAllHooks": true}`}, "", "", ""},
		"a policy outlives a slip":   {with(guarded, policy, `{"disableAllHooks": true, "model": 5}`), "", "hook-never-runs:1 settings-invalid:1", ""},
		"only managed rules":         {with(configured(`"permissions": {"deny": ["Bash"]}`), policy, `{"allowManagedPermissionRulesOnly": true}`), "", "deny-rule-ignored:1", ""},
		"hooks.json":                 {tree{".claude/hooks.json": guarded[projectSettings]}, "", "setting-ignored:1", ".claude/settings.json"},
		"settings.jsonc":             {tree{projectSettings + "c": "// ours\n" + guarded[projectSettings]}, "", "setting-ignored:1", ""},
		"another program's settings": {tree{"settings.json": `{"hooks": {"build": []}, "permissions": {"admin": true}}`}, "", "", ""},
		"hooks.json, copied":         {with(guarded, ".claude/hooks.json", guarded[projectSettings]), "", "", ""},
		"the user's local file":      {tree{"../.claude/settings.local.json": guarded[projectSettings]}, "", "setting-ignored:1", "~/.claude/settings.json"},
		"approvals in that file":     {tree{"../.claude/settings.local.json": `{"permissions": {"allow": ["Bash(ls)"]}}`}, "", "", ""},
	})
}

func TestPages(t *testing.T) {
	const (
		skill, agent, rule = ".claude/skills/ship/SKILL.md", ".claude/agents/a.md", ".claude/rules/a.md"
		described          = "name: a\ndescription: b\n"
		yamlHook           = "hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          onFailure: block\n          command: /gone.sh\n"
	)
	front := func(fields string) string { return "---\n" + fields + "---\nText.\n" }
	checkAll(t, cases{
		"a Japanese import":  {tree{"CLAUDE.md": "@規約.md", "規約.md": "x"}, "", "import-not-loaded:1", `"./"`},
		"an .mdc import":     {tree{"CLAUDE.md": "@a.mdc", "a.mdc": "x"}, "", "import-not-loaded:1", "ending"},
		"claude.md":          {tree{"claude.md": "x"}, "", "instructions-skipped:1", "its text to CLAUDE.md"},
		"claude.md, linked":  {tree{"claude.md": "x", "CLAUDE.md": "-> claude.md"}, "", "", ""},
		"Shift-JIS":          {tree{"CLAUDE.md": "a\n\x96\x7b"}, "", "instructions-skipped:2", "UTF-8"},
		"an .mdc rule":       {tree{rule + "c": "x"}, "", "instructions-skipped:1", rule},
		"a rule from afar":   {tree{rule: "-> ../../../a.md", "../a.md": "x"}, "", "instructions-skipped:1", "outside"},
		"a rule from nearby": {tree{rule: "-> ../../a.md", "a.md": "x"}, "", "", ""},
		"globs":              {tree{rule: front("globs: *.py\n")}, "", "front-matter-ignored:2", `"paths"`},
		"Cursor's always":    {tree{rule: front("globs: *.py\nalwaysApply: true\n")}, "", "", ""},
		"unquoted paths":     {tree{rule: front("paths:\n  - **/*.py\n")}, "", "front-matter-ignored:1", "every start"},

		"a skill and its files": {tree{skill: front(described), ".claude/skills/ship/a.md": front(described), ".claude/skills/README.md": "x"}, "", "", ""},
		"skill.md":              {tree{strings.ToLower(skill): front(described)}, "", "skill-not-listed:1", skill},
		"a flat skill":          {tree{".claude/skills/ship.md": front(described)}, "", "skill-not-listed:1", skill},
		"a deep skill":          {tree{".claude/skills/all/ship/SKILL.md": "x"}, "", "skill-not-listed:1", skill},
		"a late front matter":   {tree{skill: "\n" + front(described)}, "", "front-matter-ignored:1", "top"},
		"a misspelt field":      {tree{skill: front("Description: a\n")}, "", "front-matter-ignored:2", `to "description"`},
		"an agent in YAML":      {tree{".claude/agents/a.yaml": described}, "", "agent-not-as-written:1", agent},
		"an example of one":     {tree{skill: "```\n" + front(described) + "```"}, "", "", ""},
		"1,536 characters":      {tree{skill: front("description: " + strings.Repeat("記", 1536) + "\n")}, "", "", ""},
		"more with when_to_use": {tree{skill: front("description: " + strings.Repeat("記", 1530) + "\nwhen_to_use: not on Friday\n")}, "", "skill-not-listed:2", "Friday"},
		"a skill's hook":        {tree{skill: front(yamlHook)}, "", "hook-script-missing:8@SKILL.md", "/gone.sh"},

		"an agent and its notes": {tree{agent: front(described + "tools: Read, Grep, Bash(git *), mcp__a__b\n"), ".claude/agents/README.md": "x"}, "", "", ""},
		"no description":         {tree{agent: front("name: a\n")}, "", "agent-not-as-written:1", `"description"`},
		"the wrong folder":       {tree{".claude/agent/a.md": front(described)}, "", "agent-not-as-written:1", agent},
		"misspelt tools":         {tree{agent: front(described + "tools:\n  - Grepp\n  - write\n")}, "", "agent-not-as-written:5", `"Grep, Write"`},
		"allowed-tools":          {tree{agent: front(described + "allowed-tools: Read\n")}, "", "front-matter-ignored:4", `to "tools"`},
		"an agent's hook":        {tree{agent: front(described + strings.Replace(yamlHook, "Bash", "bash", 1))}, "", "hook-never-runs:6", `"Bash"`},
		"a pin that holds":       {with(configured(`"env": {"CLAUDE_CODE_SUBAGENT_MODEL": "sonnet"}`), agent, front(described+"model: haiku\n")), "", "", ""},
		"a forced pin": {
			with(configured(`"env": {"CLAUDE_CODE_SUBAGENT_MODEL": "sonnet", "CLAUDE_CODE_SUBAGENT_MODEL_FORCE": "1"}`), agent, front(described+"model: haiku\n")),
			"", "agent-not-as-written:4", "sonnet",
		},
	})
}

func TestPlugins(t *testing.T) {
	const pluginHooks = "../copy/hooks/hooks.json"
	installed := with(configured(`"enabledPlugins": {"p@m": true}`),
		"../.claude/plugins/installed_plugins.json", `{"plugins": {"p@m": [{"installPath": "$TOP/copy"}]}}`, "../copy/g.sh", refuses,
		pluginHooks, hooks(hook("PreToolUse", "Bash", `bash "${CLAUDE_PLUGIN_ROOT}/g.sh"`, closed))[projectSettings])
	checkAll(t, cases{
		"installed":           {installed, "", "", ""},
		"no wrapper":          {with(installed, pluginHooks, "{"+hook("Stop", "", "true", "")+"}"), "", "setting-ignored:1@hooks.json", "hooks.Stop"},
		"off here":            {with(installed, ".claude/settings.local.json", `{"enabledPlugins": {"p@m": false}}`), "", "plugin-not-loaded:1@settings.local.json", ""},
		"for another project": {with(installed, "../.claude/plugins/installed_plugins.json", `{"plugins": {"p@m": [{"installPath": "$TOP/copy", "projectPath": "/else"}]}}`), "", "plugin-not-loaded:1", ""},
		"hooks in its manifest": {
			with(installed, "../copy/.claude-plugin/plugin.json", hooks(hook("Stop", "", "absent", ""))[projectSettings]), "", "hook-script-missing:1@plugin.json", "",
		},
		"run in place": {
			with(installed, "../.claude/plugins/known_marketplaces.json", `{"m": {"source": {"source": "directory"}, "installLocation": "$TOP/m"}}`,
				"../m/.claude-plugin/marketplace.json", `{"plugins": [{"name": "p", "source": "./p"}]}`, "../m/p/hooks/hooks.json", installed[pluginHooks]),
			"", "hook-script-missing:1@hooks.json", "~/m/p/g.sh",
		},
	})
}

func TestServers(t *testing.T) {
	server := func(entry string) tree {
		return tree{".mcp.json": `{"mcpServers": {"a": {` + entry + `}}}`, "s.py": ""}
	}
	const unusable, shop = "mcp-server-unusable:1", `"command": "node", "env": {"SHOP": "${SHOP_NAME}"}`
	checkAll(t, cases{
		"sound":                  {server(`"command": "${RUNNER:-python3}", "args": ["s.py"]`), "", "", ""},
		"remote":                 {server(`"type": "http", "url": "https://example.test"`), "", "", ""},
		"remote with no type":    {server(`"url": "https://example.test"`), "", unusable, `"type"`},
		"no program":             {server(`"command": "python3 s.py"`), "", unusable, "PATH"},
		"no script":              {server(`"command": "python3", "args": ["gone.py"]`), "", unusable, "gone.py"},
		"turned off":             {with(server(`"command": "absent"`), projectSettings, `{"disabledMcpjsonServers": ["a"]}`), "", "", ""},
		"a number in env":        {server(`"command": "node", "env": {"PORT": 80}`), "", unusable, "env.PORT"},
		"an unset variable":      {server(shop), "", unusable, "SHOP_NAME"},
		"no braces":              {server(`"command": "node", "env": {"A": "$SHOP_NAME"}`), "", unusable, "${SHOP_NAME}"},
		"one from the user":      {with(server(shop), "../.claude/settings.json", `{"env": {"SHOP_NAME": "a"}}`), "", "", ""},
		"one from the project":   {with(server(shop), projectSettings, `{"env": {"SHOP_NAME": "a"}}`), "", unusable, "-p"},
		"another editor's key":   {tree{".mcp.json": `{"servers": {"a": {}}}`}, "", unusable, "mcpServers"},
		"a trailing comma":       {tree{".mcp.json": `{"mcpServers": {},}`}, "", unusable, "whole file"},
		"a file that is unread":  {tree{".claude/mcp.json": server(shop)[".mcp.json"]}, "", unusable + "@mcp.json", "in .mcp.json"},
		"a server of the user's": {tree{"../.claude/.claude.json": server(`"command": "absent"`)[".mcp.json"]}, "", unusable + "@.claude.json", ""},
	})
}
