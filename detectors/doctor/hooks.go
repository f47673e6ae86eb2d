package doctor

import (
	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/ingest/settings"
	"hushlint/ingest/wire"
)

// weight is high for a hook that stands between the model and a tool.
func weight(h settings.Hook) detectors.Severity {
	if h.Event == settings.PreToolUse || h.Denies && h.Dead {
		return detectors.High
	}
	return detectors.Medium
}

// blocksOnFailure reports whether a failure of the hook stops the call.
func (p *pass) blocksOnFailure(h settings.Hook) bool {
	return h.Event == settings.PreToolUse && h.FailsClosed && !p.client.Lacks(wire.SupportsOnFailure)
}

var hookScriptMissing = &check{detectors.Detector{
	Name:     "hook-script-missing",
	Severity: detectors.Medium,
	Title:    "a hook's script or program cannot be started",
	Signal: "A hook's script is missing, is not executable or has CRLF line ends, or its path has a variable or a ~ that nothing expands. It " +
		"also fires when a program that the hook or its shell script needs is not on PATH. The finding is high for a PreToolUse hook. It " +
		"is a hint if the hook needs the program only sometimes or tolerates its failure, and nothing is reported if the hook tests for " +
		"it first.",
	Blind: "It cannot check paths that are known only at run time, programs that a script in another language starts, or any program on " +
		"Windows. It searches hushlint's own PATH, which may differ from the client's.",
	Fix: "Restore the script, correct its path, or remove the hook.",
}, findMissingScripts}

// startFlaws keep a hook or a server from starting.
var startFlaws = flaws{
	settings.MissingScript:  {message: "{path} does not exist", fix: "Restore {path}, correct the path, or remove the entry."},
	settings.NotExecutable:  {message: "{path} is not executable", fix: "Run `chmod +x {path}`."},
	settings.MissingProgram: {message: `there is no program "{text}" on PATH`, fix: "Install it, or name it by its whole path.", confidence: detectors.Likely},
	settings.CarriageReturns: {
		message: "{path} has CRLF line ends", fix: `Save it with LF line ends, and keep them with "eol=lf" for it in .gitattributes.`,
	},
	settings.UnsetVariable: {
		message: "nothing sets {text} here", confidence: detectors.Likely, fix: `Start the path from "$CLAUDE_PROJECT_DIR". CLAUDE_PLUGIN_ROOT is only for a plugin's own hooks.`,
	},
	settings.UnexpandedTilde: {message: `nothing expands the ~ in "{text}"`, fix: "Write the whole path. A ~ works only through a shell, and outside quotes."},
	settings.UnclosedCommand: {message: "the command has a quote or a bracket that is never closed", fix: "Close it."},
	settings.UnquotedFolder:  {message: "the shell splits the project's path at its space", fix: `Put the path in double quotes, as in "$CLAUDE_PROJECT_DIR/…".`},
}

func findMissingScripts(p *pass) {
	for _, hook := range p.HooksInEffect() {
		startFlaws.reportOfHook(p, hook, func(f *detectors.Finding, flaw settings.Flaw) {
			if hook.Own == "checkpoint" { // without the flag, the others would be added
				f.Fix = "Run `hushlint hook install --checkpoint` again, with --project or --user as before, so that the hook points at this binary."
			} else if hook.Own != "" {
				f.Fix = "Run `hushlint hook install` again, with --project or --user as before, so that the hook points at this binary."
			}
			if flaw.File != hook.File && flaw.Kind != settings.CarriageReturns {
				if f.Message += ", so this line fails"; isGuard(hook) {
					f.Message += ", and the guard may go on to let every call through"
				}
				return
			}
			f.Message += redact.Sprintf(", so this %s hook fails every time", p.Policy.Name(string(hook.Event)))
			if p.blocksOnFailure(hook) {
				f.Message += " and blocks each call that it matches"
			}
		})
	}
}

var hookPathRelative = &check{detectors.Detector{
	Name:     "hook-path-relative",
	Severity: detectors.Low,
	Title:    "a hook will lose its script after a cd",
	Signal: "A hook names its script by a relative path, but hooks run in whichever folder the model last changed to. The finding is medium " +
		"for a PreToolUse hook. Hooks that run at the start of a session are not reported.",
	Blind: "It does not check relative paths inside a script.",
	Fix:   `Start the path from the project, as in "$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh". With "args", write ${CLAUDE_PROJECT_DIR}.`,
}, findRelativePaths}

func findRelativePaths(p *pass) {
	relative := flaws{settings.RelativePath: {message: "once the model changes folder, {text} is not found", severity: detectors.Low}}
	for _, hook := range p.HooksInEffect() {
		relative.reportOfHook(p, hook, func(f *detectors.Finding, _ settings.Flaw) {
			if p.blocksOnFailure(hook) {
				f.Message, f.Severity = f.Message+", and every call that this hook matches is blocked", detectors.Medium
			} else if hook.Event == settings.PreToolUse {
				f.Message, f.Severity = f.Message+", and this hook checks nothing", detectors.Medium
			}
		})
	}
}

var hookInputMissing = &check{detectors.Detector{
	Name:     "hook-input-missing",
	Severity: detectors.Medium,
	Title:    "a hook looks for its input in the wrong place",
	Signal: "A hook or its script reads a variable that the client does not set, such as CLAUDE_TOOL_INPUT or CLAUDE_FILE_PATHS, or a guard " +
		"reads only its arguments. The finding is high for a PreToolUse hook, and a hint if the hook falls back on its standard input.",
	Blind: "It knows only the variable names that are commonly used by mistake.",
	Fix:   "Read the call as JSON from standard input, as `jq -r .tool_input.command` does.",
}, findInputVariables}

func findInputVariables(p *pass) {
	unset := flaws{
		settings.InputVariable: {message: "the client does not set {text}, so this hook never sees the call", confidence: detectors.Likely},
		settings.InputArgument: {message: "the client passes no arguments, so this guard never sees the call", confidence: detectors.Likely},
	}
	for _, hook := range p.HooksInEffect() {
		unset.reportOfHook(p, hook, func(*detectors.Finding, settings.Flaw) {})
	}
}

var hookNeverRuns = &check{detectors.Detector{
	Name:     "hook-never-runs",
	Severity: detectors.Medium,
	Title:    "a hook can never run",
	Signal: `The hook's event is unknown. Or its matcher is misspelt ("write"), names an MCP server without "__.*", is written as a ` +
		`permission rule or is an invalid pattern. Or its "if" is not a single permission rule for a tool that the matcher covers. It ` +
		`also fires when "disableAllHooks" or the managed setting "allowManagedHooksOnly" is on. The finding is high for a PreToolUse ` +
		"hook.",
	Blind: "A name that resembles no built-in tool is not reported, since it may be new. Patterns that need JavaScript's regular expressions " +
		"are listed as not checked.",
	Fix: `Use exact names joined by "|", as in "Edit|Write", or a JavaScript regular expression.`,
}, findDeadHooks}

const (
	changeIt  = `Change "{text}" to "{instead}".`
	oneIfRule = `Give "if" one rule, as in "Bash(git push *)", and repeat the hook for each further rule.`
)

var triggerFlaws = flaws{
	settings.UnknownEvent:  {message: `"{text}" is not an event`, fix: "Use one of the client's events, such as PreToolUse, PostToolUse or Stop.", confidence: detectors.Likely},
	settings.MisspeltEvent: {message: `"{text}" is not an event, since names are compared exactly`, fix: changeIt},
	settings.MisspeltName:  {message: `"{text}" is compared exactly, case included`, fix: changeIt},
	settings.ServerForTool: {message: `"{text}" names a server, but is compared with whole tool names`, fix: changeIt},
	settings.SpaceForBar:   {message: `"{text}" is read as one name, since a space does not separate`, fix: changeIt},
	settings.SpacedPattern: {message: `spaces count in a regular expression, and there is one beside "{text}"`, fix: `Remove the spaces around "|".`},
	settings.RuleForMatcher: {
		message: `"{text}" is a permission rule, but a matcher sees only the tool's name`,
		fix:     `Change it to "{instead}", and put the rule in the handler's "if".`,
	},
	settings.InvalidPattern:        {message: `"{text}" matches nothing, since {want}`},
	settings.PatternMatchesNothing: {message: `"{text}" matches no tool's name, which is all that a matcher sees`},

	settings.IfWithoutTool:  {message: `"{text}" is an "if" condition, which only tool events can meet`, fix: `Remove "if" from this hook.`},
	settings.IfForOtherTool: {message: `the condition "{text}" is about a tool that the matcher does not take`, fix: `Name the same tool in "if" and in the matcher.`},
	settings.MalformedRule:  {message: `the condition "{text}" {want}`, fix: oneIfRule},
	settings.JoinedRules:    {message: `the condition "{text}" joins several rules`, fix: oneIfRule},
	settings.MisspeltTool:   {message: `the condition "{text}" misspells its tool`, fix: changeIt},
}

var hooksOff = flaws{settings.HooksOff: {message: `"{want}" turns off your hooks`, fix: `Remove "{want}" or, if it is in managed settings, ask your administrator.`}}

func findDeadHooks(p *pass) {
	hooksOff.report(p)
	for _, hook := range p.Hooks {
		triggerFlaws.reportOfHook(p, hook, func(f *detectors.Finding, flaw settings.Flaw) {
			if f.Message += ", so the hook never runs"; !hook.Dead {
				f.Message += " for it"
			}
			if flaw.Kind == settings.UnknownEvent && p.client.Version > wire.NewestTested {
				f.Confidence = detectors.Possible
			}
		})
	}
}
