package doctor

import (
	"slices"

	"hushlint/ingest/wire"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/ingest/settings"
)

// liveHooks are those that the client will start.
func (p *pass) liveHooks() []settings.Hook {
	if p.HooksDisabled.On() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Hooks), func(h settings.Hook) bool { return h.Dead })
}

func isGuard(h settings.Hook) bool { return h.Event == settings.PreToolUse && h.Denies() }

// weight is high for a hook that stands between the model and a tool.
func weight(h settings.Hook) detectors.Severity {
	if h.Event == settings.PreToolUse || h.Denies() && h.Dead {
		return detectors.High
	}
	return detectors.Medium
}

var hookScriptMissing = &check{detectors.Detector{
	Name:     "hook-script-missing",
	Severity: detectors.Medium,
	Title:    "a hook's script is missing or not executable",
	Signal: "A hook names a script by its path, and there is no such file, or it is run directly without permission to. " +
		"It is high for a PreToolUse hook. A command that tests for the script first is not a finding.",
	Blind: "Programs found through PATH, and paths built from variables other than HOME and CLAUDE_PROJECT_DIR.",
	Fix:   "Restore the script, correct its path, or remove the hook.",
}, findMissingScripts}

func findMissingScripts(p *pass) {
	for _, hook := range p.liveHooks() {
		i := slices.IndexFunc(hook.Scripts, func(s settings.Script) bool { return s.Missing || s.NotExecutable })
		if i < 0 {
			continue
		}
		script, fault := p.name(hook.Scripts[i].Path), redact.Text("is not executable")
		f := detectors.Finding{Subject: hook.Command, Severity: weight(hook), Fix: redact.Sprintf("Run `chmod +x %s`.", script)}
		if hook.Scripts[i].Missing {
			fault, f.Fix = "does not exist", redact.Sprintf("Restore %s, correct the path, or remove the hook.", script)
		}
		if hook.Own {
			f.Fix = "Run `hushlint hook install` again, so that the hook points at this binary, or `hushlint hook uninstall`."
		}
		f.Message = redact.Sprintf("%s %s, so this %s hook fails every time", script, fault, p.Policy.Name(string(hook.Event)))
		if hook.Event == settings.PreToolUse && hook.FailsClosed && !p.client.Lacks(wire.SupportsOnFailure) {
			f.Message += " and blocks each call that it matches"
		}
		p.report(hook.Position, f)
	}
}

var hookNeverRuns = &check{detectors.Detector{
	Name:     "hook-never-runs",
	Severity: detectors.Medium,
	Title:    "a hook's matcher or event can never match",
	Signal: `A matcher or event is misspelt ("write"), names an MCP server without "__.*", is a permission rule or an invalid ` +
		`pattern; or "disableAllHooks" is on. It is high for a PreToolUse hook.`,
	Blind: "A name that resembles no built-in tool, which may be a new one. Patterns that need JavaScript's engine are listed as not checked.",
	Fix:   `Use exact names joined by "|", as in "Edit|Write", or a JavaScript regular expression.`,
}, findDeadHooks}

func findDeadHooks(p *pass) {
	if p.HooksDisabled.On() && len(p.Hooks) > 0 {
		p.report(p.HooksDisabled.Position, detectors.Finding{
			Subject: "disableAllHooks",
			Message: "no hook runs while this is set",
			Fix:     `Remove "disableAllHooks".`,
		})
	}
	for _, hook := range p.Hooks {
		for _, mistake := range hook.Mistakes {
			f := detectors.Finding{
				Subject:  hook.Command,
				Severity: weight(hook),
				Message:  redact.Sprintf(`"%s" %s, so the hook never runs`, p.Quote(mistake.Text), p.Policy.Name(mistake.Cause)),
			}
			if !hook.Dead {
				f.Message += " for it"
			}
			if mistake.Instead != "" {
				f.Fix = redact.Sprintf(`Change "%s" to "%s".`, p.Quote(mistake.Text), p.Policy.Name(mistake.Instead))
			} else if mistake.IsCondition {
				f.Fix = `Remove "if" from this hook.`
			}
			p.report(mistake.Position, f)
		}
	}
}

var guardFailsOpen = &check{detectors.Detector{
	Name:     "guard-fails-open",
	Severity: detectors.High,
	Title:    "a guard lets the call through when it breaks",
	Signal: `A PreToolUse hook visibly denies or exits 2, but lacks "onFailure": "block", so a crash or a timeout allows the ` +
		`call; or it can never block, because it is async or its denial is misplaced or follows other output. For other PreToolUse ` +
		`hooks it is only a hint. An explicit "onFailure": "continue" is taken as meant.`,
	Blind: "What a compiled program, an HTTP endpoint or an imported module decides.",
	Fix:   `Add "onFailure": "block" beside this hook's "type".`,
}, findOpenGuards}

func findOpenGuards(p *pass) {
	for _, hook := range p.liveHooks() {
		if hook.Event != settings.PreToolUse {
			continue
		}
		f := detectors.Finding{Subject: hook.Command, Confidence: detectors.Likely, Message: "if this guard crashes or times out, the call runs anyway"}
		switch {
		case hook.Denies() && hook.Async:
			f.Message, f.Fix = "this guard runs in the background, so the call does not wait for its answer", `Remove "async" from this hook.`
		case hook.Denial == settings.DrownedDenial:
			f.Message = "this guard prints other text before its JSON, so the client does not see a denial"
			f.Fix = "Send the other text to stderr (add >&2 to the echo), or deny with exit 2."
		case hook.Denial == settings.MisplacedDenial:
			f.Message = `this guard prints "permissionDecision" outside "hookSpecificOutput", where the client ignores it`
			f.Fix = `Print {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}, or exit 2.`
		case hook.FailsClosed && p.client.Lacks(wire.SupportsOnFailure):
			f.Message += redact.Sprintf(`: %s ignores "onFailure"`, redact.Word(p.client.Version))
			f.Fix = redact.Sprintf("Update to Claude Code %s or later.", redact.Word(wire.SupportsOnFailure))
		case hook.FailsClosed, hook.FailsOpenByChoice, hook.Async, !hook.CanFailClosed:
			continue
		case !hook.Denies():
			f.Severity, f.Confidence = detectors.Low, detectors.Possible
			f.Message, f.Fix = "if this hook is meant to block, a crash or a timeout lets the call run", ""
		case p.client.Lacks(wire.SupportsOnFailure):
			f.Fix = redact.Sprintf(`Update to Claude Code %s or later, and add "onFailure": "block" to this hook.`, redact.Word(wire.SupportsOnFailure))
		}
		p.report(hook.Position, f)
	}
}

var hookBypassed = &check{detectors.Detector{
	Name:     "hook-bypassed",
	Severity: detectors.Low,
	Title:    "Bash edits will go around an Edit or Write hook",
	Signal: "A hook matches Edit or Write, and nothing covers the same change made with sed or a heredoc: not that hook, not " +
		"hushlint's edit guard and, for a guard, no other guard on Bash. It is medium for a guard. For another hook it is " +
		"only a hint if it matches Write alone, or if Bash-first is off.",
	Blind: "Whether a hook that matches Bash really inspects the command. Permission rules that stop the edit.",
	Fix:   "Keep edits out of Bash with `hushlint hook install --project --edit-guard`, or make the hook handle Bash and add Bash to its matcher.",
}, findBypassedHooks}

func findBypassedHooks(p *pass) {
	hooks := p.liveHooks()
	onBash, bashGuarded := map[string]bool{}, false
	for _, hook := range hooks {
		if !hook.WatchesBash() {
			continue
		}
		if hook.Own && hook.Denies() {
			return
		}
		onBash[hook.Command] = true
		bashGuarded = bashGuarded || isGuard(hook)
	}
	steered, _ := p.bashFirstConfidence()
	for _, hook := range hooks {
		edit, write := hook.WatchesFiles()
		covered := onBash[hook.Command] || isGuard(hook) && bashGuarded
		if covered || !edit && !write {
			continue
		}
		f := detectors.Finding{
			Subject:    hook.Command,
			Confidence: steered,
			Message:    redact.Sprintf(`this %s hook matches "%s", so it does not run when Bash changes a file`, p.Policy.Name(string(hook.Event)), p.Quote(hook.Matcher.Text)),
		}
		if isGuard(hook) {
			f.Severity, f.Confidence = detectors.Medium, detectors.Likely
		} else if !edit {
			f.Confidence = detectors.Possible // it is about new files, not about every change
		}
		p.report(hook.Position, f)
	}
}
