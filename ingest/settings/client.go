package settings

import (
	"slices"
	"strconv"
	"strings"

	"hushlint/ingest/settings/jsontree"
)

// This file holds the client's rules, as seen with 2.1.358. A new release should change nothing but these tables.

// The client's limits.
const (
	AdvisedLines        = 200
	largestInstructions = 4 << 20 // bytes; a larger file is skipped
	DeepestImport       = 4
	MemoryLines         = 200
	MemoryCharacters    = 25_000
	SkillCharacters     = 1536 // of "description" and "when_to_use" together
)

// names is a list with spaces between its entries.
type names string

func (n names) all() []string { return strings.Fields(string(n)) }

func (n names) has(name string) bool {
	for known := range strings.FieldsSeq(string(n)) {
		if known == name {
			return true
		}
	}
	return false
}

const (
	toolEvents names = "PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied"
	events           = toolEvents + " SessionStart SessionEnd Setup UserPromptSubmit UserPromptExpansion Notification Stop StopFailure " +
		"Interrupt SubagentStart SubagentStop PreCompact PostCompact PreModelSwitch PostModelSwitch PostToolBatch ConfigChange " +
		"CwdChanged DirectoryAdded FileChanged InstructionsLoaded Elicitation ElicitationResult TeammateIdle TaskCreated " +
		"TaskCompleted WorktreeCreate WorktreeRemove MessageDisplay PreSkillShellCommand"
	// guardEvents have hooks that the client will not do without: if it cannot load one, it ignores the whole file.
	guardEvents names = "PreToolUse PermissionRequest"
	// startEvents come before the model can change folder.
	startEvents names = "SessionStart Setup"

	// tools has the retired ones too. It need not be complete: a name is called wrong only when it is taken for one of these.
	tools names = "Bash PowerShell Monitor Read Edit MultiEdit Write NotebookEdit NotebookRead Glob Grep LS LSP WebFetch WebSearch Agent Task " +
		"Skill SlashCommand TodoWrite TodoRead TaskCreate TaskUpdate TaskList TaskGet TaskStop TaskOutput BashOutput KillShell KillBash " +
		"ToolSearch AskUserQuestion EnterPlanMode ExitPlanMode EnterWorktree ExitWorktree CronCreate CronDelete CronList ListAgents " +
		"SendMessage ScheduleWakeup ReportFindings Workflow TeamCreate TeamDelete"

	// hookVariables are set for a hook by the client, or by whoever started it.
	hookVariables names = "CLAUDE_PROJECT_DIR CLAUDE_ENV_FILE CLAUDE_CONFIG_DIR CLAUDE_PLUGIN_DATA CLAUDE_SKILL_DIR CLAUDE_SESSION_ID CLAUDE_EFFORT"
	// sandboxPrograms are needed on Linux.
	sandboxPrograms names = "bwrap socat"
	// pluginsWithoutCopy are marketplaces whose plugins are not installed.
	pluginsWithoutCopy names = "builtin inline skills-dir synced"
)

// matchedValues lists what an event's matcher is compared with, where that is neither a tool nor the user's to name.
var matchedValues = map[Event]names{
	"SessionStart": "startup resume clear compact fork",
	"PreCompact":   "manual auto",
	"PostCompact":  "manual auto",
}

// otherNames are what people, and other products, call the client's tools and events.
var otherNames = map[string]names{
	"Bash":             "shell terminal runcommand runshellcommand execute",
	"Read":             "readfile fileread view",
	"Write":            "writefile filewrite create createfile",
	"Edit":             "editfile fileedit update replace strreplace",
	"Grep":             "search",
	"WebFetch":         "fetch",
	"PreToolUse":       "beforetooluse beforetool pretool pretoolcall",
	"PostToolUse":      "aftertooluse aftertool posttool posttoolcall",
	"UserPromptSubmit": "userpromptsubmitted promptsubmit",
}

// pathRuleTools maps a tool whose permission rules take no path to the tool whose rules cover it.
var pathRuleTools = map[string]string{"Write": "Edit", "MultiEdit": "Edit", "NotebookEdit": "Edit", "Glob": "Read"}

// A valueType is what the client accepts for a key.
type valueType struct {
	name    string
	accepts func(jsontree.Node) bool
}

var (
	anything  = valueType{"anything", func(jsontree.Node) bool { return true }}
	aString   = valueType{"a string", func(n jsontree.Node) bool { return n.Is('"') }}
	aBoolean  = valueType{"true or false, without quotes", func(n jsontree.Node) bool { return n.Is('t') || n.Is('f') }}
	aNumber   = valueType{"a number, without quotes", func(n jsontree.Node) bool { return n.Is('0') }}
	anObject  = valueType{"an object in { }", func(n jsontree.Node) bool { return n.Is('{') }}
	aList     = valueType{"a list in [ ]", func(n jsontree.Node) bool { return n.Is('[') }}
	someTexts = valueType{"a list of strings", func(n jsontree.Node) bool {
		return n.Is('[') && !slices.ContainsFunc(n.Items(), func(item jsontree.Node) bool { return !item.Is('"') })
	}}
	aboveZero      = valueType{"a number above 0, without quotes", func(n jsontree.Node) bool { return number(n) > 0 }}
	wholeAboveZero = valueType{"a whole number above 0, without quotes", func(n jsontree.Node) bool {
		return number(n) > 0 && number(n) == float64(int64(number(n)))
	}}
	aURL = valueType{"a URL", func(n jsontree.Node) bool { return strings.Contains(n.Text(), "://") }}
)

func number(n jsontree.Node) float64 {
	if !n.Is('0') {
		return 0
	}
	value, _ := strconv.ParseFloat(n.Text(), 64)
	return value
}

func oneOf(words names) valueType {
	return valueType{`"` + strings.Join(words.all(), `" or "`) + `"`, func(n jsontree.Node) bool { return n.Is('"') && words.has(n.Text()) }}
}

// or also accepts another type, which is not the one to advise.
func (t valueType) or(other valueType) valueType {
	return valueType{t.name, func(n jsontree.Node) bool { return t.accepts(n) || other.accepts(n) }}
}

// A shape gives the type of each key of an object. "a.b" is a key inside "a", "a.*" is every such key, and "!" marks one that is required.
type shape []struct {
	want valueType
	keys names
}

var settingsShape = shape{
	{aString, "model advisorModel agent outputStyle language apiKeyHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh " +
		"otelHeadersHelper minimumVersion plansDirectory autoMemoryDirectory attribution.commit attribution.pr statusLine.command!"},
	{aBoolean, "respectGitignore includeCoAuthoredBy includeGitInstructions enableAllProjectMcpServers disableAllHooks " +
		"disableSkillShellExecution allowManagedHooksOnly allowManagedPermissionRulesOnly skipWebFetchPreflight spinnerTipsEnabled " +
		"syntaxHighlightingDisabled alwaysThinkingEnabled fastMode promptSuggestionEnabled prefersReducedMotion autoMemoryEnabled " +
		"showThinkingSummaries skipDangerousModePermissionPrompt verbose autoCompactEnabled showTurnDuration voiceEnabled " +
		"permissions.blockReadsOutsideWorkingDirectories sandbox.enabled sandbox.failIfUnavailable sandbox.autoAllowBashIfSandboxed " +
		"sandbox.allowUnsandboxedCommands sandbox.enableWeakerNestedSandbox"},
	{anObject, "env permissions sandbox sandbox.network sandbox.filesystem statusLine fileSuggestion enabledPlugins pluginConfigs " +
		"modelOverrides skillOverrides worktree spinnerVerbs autoMode"},
	{aList, "permissions.allow permissions.deny permissions.ask fallbackModel availableModels allowedHttpHookUrls httpHookAllowedEnvVars " +
		"companyAnnouncements sandbox.excludedCommands sandbox.network.allowedDomains sandbox.filesystem.allowWrite " +
		"sandbox.filesystem.denyWrite sandbox.filesystem.denyRead"},
	{someTexts, "claudeMdExcludes permissions.additionalDirectories"},
	{aList.or(aString), "enabledMcpjsonServers disabledMcpjsonServers"},
	{aString.or(aList), "forceLoginOrgUUID"},
	{anObject.or(aBoolean), "attribution"},
	{aBoolean.or(aList), "enabledPlugins.*"},
	{aNumber, "feedbackSurveyRate statusLine.padding"},
	{wholeAboveZero, "cleanupPeriodDays"},
	{oneOf("default acceptEdits plan auto dontAsk bypassPermissions").or(oneOf("manual")), "permissions.defaultMode"},
	{oneOf("disable"), "permissions.disableBypassPermissionsMode permissions.disableAutoMode disableAutoMode"},
	{oneOf("latest stable rc"), "autoUpdatesChannel"},
	{oneOf("bash powershell"), "defaultShell"},
	{oneOf("default fullscreen"), "tui"},
	{oneOf("command"), "statusLine.type! fileSuggestion.type!"},
	{anything, "hooks effortLevel theme extraKnownMarketplaces"},
}

// misplacedKeys maps a key that does nothing where it stands to the place where it would.
var misplacedKeys = map[string]string{
	"allow": "permissions.allow", "allowedTools": "permissions.allow", "permissions.allowedTools": "permissions.allow",
	"deny": "permissions.deny", "disallowedTools": "permissions.deny", "deniedTools": "permissions.deny",
	"permissions.disallowedTools": "permissions.deny", "permissions.denied": "permissions.deny", "permissions.block": "permissions.deny",
	"ask": "permissions.ask", "defaultMode": "permissions.defaultMode", "additionalDirectories": "permissions.additionalDirectories",
	"disableBypassPermissionsMode": "permissions.disableBypassPermissionsMode", "permissions.hooks": "hooks",
	"permissions.sandbox": "sandbox", "environment": "env",
}

// managedKeys count only in managed settings.
const managedKeys names = "allowManagedHooksOnly allowManagedPermissionRulesOnly"

var groupShape = shape{{aString, "matcher"}, {aList, "hooks!"}}

var handlerShape = shape{
	{oneOf("command prompt agent http mcp_tool"), "type!"},
	{aboveZero, "timeout"},
	{aString, "if statusMessage"},
	{aBoolean, "async asyncRewake once"},
	{someTexts, "args"},
	{oneOf("block continue"), "onFailure"},
	{oneOf("bash powershell"), "shell"},
}

// handlerShapes add what each type of handler needs.
var handlerShapes = map[string]shape{
	"command":  {{aString, "command!"}},
	"prompt":   {{aString, "prompt!"}},
	"agent":    {{aString, "prompt!"}},
	"http":     {{aURL, "url!"}},
	"mcp_tool": {{aString, "server! tool!"}},
}

var (
	localServerShape  = shape{{oneOf("stdio"), "type"}, {aString, "command! env.*"}, {someTexts, "args"}, {anObject, "env"}}
	remoteServerShape = shape{{oneOf("http sse").or(aString), "type!"}, {aString, "url!"}}
)

// The keys of front matter that look as if they did the work of "paths" in a rule, and of "tools" in an agent.
const (
	notPaths names = "globs glob path Paths applyTo files"
	notTools names = "allowed-tools allowedTools allowed_tools disallowed-tools disallowed_tools"
)

// skillFields are the keys of a skill's front matter whose loss matters.
const skillFields names = "description disable-model-invocation"

// notMarkdown are endings under which a rule or an agent is not loaded.
const notMarkdown names = ".mdc .mdx .markdown .txt .MD"

// Where people put what the client reads elsewhere, starting from the project's .claude folder or the user's.
const (
	straySettings names = "hooks.json hooks/hooks.json setting.json Settings.json settings.jsonc settings.json5 config.json " +
		"local.settings.json settings-local.json ../settings.json ../.claude.settings.json ../.claude.json"
	strayServers names = "mcp.json .mcp.json mcp_servers.json mcp-servers.json ../mcp.json"
)

// strayFolders are other spellings of the folders in .claude.
var strayFolders = map[string]names{
	"agents":   "agent Agents subagents sub-agents",
	"skills":   "skill Skills",
	"commands": "command Commands",
	"rules":    "rule Rules",
}

// managedFolders hold an organisation's settings on each system but Linux and its like, where they are in /etc/claude-code.
var managedFolders = map[string]string{"darwin": "/Library/Application Support/ClaudeCode", "windows": `C:\Program Files\ClaudeCode`}
