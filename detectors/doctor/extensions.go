package doctor

import (
	"hushlint/detectors"
	"hushlint/ingest/settings"
)

var frontMatterIgnored = &check{detectors.Detector{
	Name:     "front-matter-ignored",
	Severity: detectors.Medium,
	Title:    "front matter is ignored",
	Signal: "The front matter of a skill, command, agent or rule is not at the top of its file, or is YAML that the client cannot read. It " +
		`also fires for a key that has no effect there, such as "globs" in a rule or "allowed-tools" in an agent.`,
	Blind: "It does not report every key that the client does not know.",
	Fix:   `Begin the file with "---", one "key: value" on each line, and "---". Write a value of several lines after "key: |", indented.`,
}, flaws{
	settings.BrokenFrontMatter: {message: "the front matter is not valid YAML, so {want}"},
	settings.LateFrontMatter: {
		message: "the front matter is not at the very top, so {want}", fix: `Remove or move all that comes before the first "---".`,
	},
	settings.ScopeIgnored: {
		message: `"{want}" means nothing to the client, so this rule loads at every start`, fix: `Change "{want}" to "paths".`, severity: detectors.Low,
	},
	settings.MisspeltField: {message: `the client does not know the key "{text}", so it does nothing`, fix: changeIt},
	settings.ToolsIgnored:  {message: `"{want}" has no effect in an agent, so this agent's tools are not limited`, fix: `Change "{want}" to "{place}".`},
}.report}

var skillNotListed = &check{detectors.Detector{
	Name:     "skill-not-listed",
	Severity: detectors.Medium,
	Title:    "a skill is not found, or is described in part",
	Signal: "A skill is not exactly at skills/NAME/SKILL.md, or a command is not under commands/. The finding is low if a skill's " +
		`"description" and "when_to_use" together are over 1,536 characters, where the client cuts them.`,
	Blind: "It does not check skills in subfolders of the project, which load on demand, or the limit on the whole list of skills.",
	Fix:   "Give each skill a folder of its own, directly in .claude/skills, with a file named SKILL.md.",
}, flaws{
	settings.MisplacedSkill: {message: "the client does not look for a skill here, so this one does not exist", fix: "Move it to {place}."},
	settings.LongDescription: {
		message: `the description is cut at 1,536 characters, before "{text}"`, severity: detectors.Low,
		fix: "Shorten it, and say first when to use the skill.",
	},
}.report}

var agentNotAsWritten = &check{detectors.Detector{
	Name:     "agent-not-as-written",
	Severity: detectors.Medium,
	Title:    "a subagent does not load as its file says",
	Signal: `An agent's file is outside .claude/agents, lacks a "name" or a "description", or misspells a tool. The finding is low if ` +
		"CLAUDE_CODE_SUBAGENT_MODEL_FORCE overrides the model that the file names.",
	Blind: "A tool name that resembles no built-in one is not reported, since it may be new. Agents given on the command line are not " +
		"checked.",
	Fix: `Put the agent in .claude/agents, with "name" and "description" in its front matter.`,
}, flaws{
	settings.MisplacedAgent: {message: "the client does not look for an agent here, so this one does not exist", fix: "Move it to {place}."},
	settings.MissingField:   {message: `an agent with no "{want}" does not exist`, fix: `Add "{want}: …" to its front matter.`},
	settings.UnknownAgentTool: {
		message: `the client knows no tool "{text}", and drops the name without saying so`, fix: `Change "{text}" to "{instead}".`,
	},
	settings.PinOverridden: {
		message: "this agent is pinned to {text}, but CLAUDE_CODE_SUBAGENT_MODEL_FORCE runs it on {instead}", severity: detectors.Low,
		fix: `Unset CLAUDE_CODE_SUBAGENT_MODEL_FORCE, or take "model" out of the agent.`,
	},
}.report}

var pluginNotLoaded = &check{detectors.Detector{
	Name:     "plugin-not-loaded",
	Severity: detectors.Medium,
	Title:    "a plugin that is turned on does not load",
	Signal: `"enabledPlugins" names a plugin that is not installed for this project. The finding is low if the local settings turn off a ` +
		"plugin that the project turns on.",
	Blind: "It does not check plugins that come from the command line or from an account.",
	Fix:   `Install it with "claude plugin install", or take it out of "enabledPlugins".`,
}, flaws{
	settings.PluginAbsent: {
		message: "this plugin is not installed here, so sessions start without its hooks, skills and servers", confidence: detectors.Likely,
		fix: "Run `claude plugin install {text}`, or take it out of \"enabledPlugins\".",
	},
	settings.PluginOff: {
		message: "the project turns this plugin on, and your local settings turn it off, hooks included", severity: detectors.Low,
		fix: "Remove this entry, unless you mean it.",
	},
}.report}

var serverUnusable = &check{detectors.Detector{
	Name:     "mcp-server-unusable",
	Severity: detectors.Medium,
	Title:    "an MCP server will not start as configured",
	Signal: "Servers are listed in a file or under a key that the client does not read, or in a .mcp.json that is not strict JSON. It also " +
		"fires when a server's entry is malformed, its program or script is missing, or it names a variable that is not set.",
	Blind: "doctor starts no server, so it cannot tell whether one answers, and it does not check that you have approved it. It cannot see " +
		"variables that are set only in the client's shell.",
	Fix: "Correct the server's entry, or remove it.",
}, findUnusableServers}

var serverFlaws = flaws{
	settings.ServersNotJSON: {
		message: "the whole file is ignored, so none of its servers starts: {want}",
		fix:     "Repair the JSON at this line. Comments and trailing commas are not allowed.",
	},
	settings.ServersElsewhere: {
		message: "the client does not look for servers here, so none of these starts", fix: `Put them under "mcpServers" in {place}.`,
	},
	settings.MisshapenServer: {message: "{want}, so this server is skipped"},
	settings.LiteralVariable: {
		message: "{text} is not set, so this server gets the variable's name in place of a value", confidence: detectors.Likely,
		fix: `Set it in your shell, or under "env" in your user settings; or give it a default, as in ${NAME:-default}.`,
	},
	settings.VariableWithoutBraces: {message: "the client fills in no variable without braces, so this server gets its name", fix: "Write ${{text}}."},
	settings.TerminalOnlyVariable: {
		message: "only the project's settings set {text}, and they do not fill it for `claude -p`", severity: detectors.Info, confidence: detectors.Likely,
		fix: `Set it in your shell, or under "env" in your user settings.`,
	},
}

func findUnusableServers(p *pass) {
	serverFlaws.report(p)
	for _, server := range p.Servers {
		for _, flaw := range server.Flaws {
			f, ok := p.word(serverFlaws, flaw)
			if !ok {
				f, ok = p.word(startFlaws, flaw)
				f.Message += ", so this server cannot start"
			}
			if f.Subject = server.Name; ok {
				p.report(flaw.Position, f)
			}
		}
	}
}
