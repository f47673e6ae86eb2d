package doctor

import (
	"maps"
	"slices"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/ingest/settings"
	"hushlint/ingest/wire"
)

func isGuard(h settings.Hook) bool { return h.Event == settings.PreToolUse && h.Denies }

var guardFailsOpen = &check{detectors.Detector{
	Name:     "guard-fails-open",
	Severity: detectors.High,
	Title:    "a guard can fail to block a call",
	Signal: `A PreToolUse hook denies calls or exits 2, but lacks "onFailure": "block", so a crash or a timeout lets the call run. It also ` +
		`fires when the hook can never block, because it is async, refuses with exit 1, has its exit code hidden by "|| true", or prints ` +
		`a denial that the client does not accept. For other PreToolUse hooks, and for a plugin's, a missing "onFailure" is only a hint. ` +
		`An explicit "continue" is not reported.`,
	Blind: "It cannot see what a compiled program, an HTTP endpoint or an imported module decides.",
	Fix:   `Add "onFailure": "block" beside this hook's "type", with the path of its script starting from "$CLAUDE_PROJECT_DIR".`,
}, findOpenGuards}

const printDenial = `Print {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}, or exit 2.`

var denialFlaws = flaws{
	settings.MisplacedDenial: {message: `this guard prints "permissionDecision" outside "hookSpecificOutput", where the client ignores it`, fix: printDenial},
	settings.NoEventName:     {message: `this guard's denial has no "hookEventName" of "PreToolUse", so the client drops it`, fix: printDenial},
	settings.WrongDecision:   {message: "this guard prints a decision that the client does not know, so the call runs", fix: printDenial},
	settings.WrongExitCode:   {message: "this guard refuses with an exit code other than 2, which does not block", fix: "Exit with 2 to refuse a call."},
	settings.OnlySaysNo:      {message: "this guard says that it blocks, but neither exits with 2 nor prints a denial on stdout", fix: printDenial},
	settings.HiddenExitCode: {
		message: "this guard refuses with exit 2, but the rest of the command hides that code",
		fix:     `End the command with the guard itself: no "|| true", pipe or other command after it.`,
	},
	settings.DrownedDenial: {
		message: "this guard prints other text before its JSON, so the client does not see a denial",
		fix:     "Send the other text to stderr (add >&2 to the echo), or deny with exit 2.",
	},
}

func findOpenGuards(p *pass) {
	for _, hook := range p.HooksInEffect() {
		if hook.Event != settings.PreToolUse {
			continue
		}
		if _, unheard := hook.Flaw(slices.Collect(maps.Keys(denialFlaws))...); unheard && !hook.Async {
			denialFlaws.reportOfHook(p, hook, func(f *detectors.Finding, _ settings.Flaw) { f.Confidence = detectors.Likely })
			continue
		}
		f := detectors.Finding{
			Subject: hook.Command, Confidence: detectors.Likely, Message: "if this guard crashes or times out, the call runs anyway", Fix: p.howToFailClosed(hook),
		}
		switch {
		case hook.Denies && hook.Async:
			f.Message, f.Fix = "this guard runs in the background, so the call does not wait for its answer", `Remove "async" from this hook.`
		case hook.FailsClosed && p.client.Lacks(wire.SupportsOnFailure):
			f.Message += redact.Sprintf(`: %s ignores "onFailure"`, redact.Word(p.client.Version))
			f.Fix = redact.Sprintf("Update to Claude Code %s or later.", redact.Word(wire.SupportsOnFailure))
		case hook.FailsClosed, hook.FailsOpenByChoice, hook.Async, !hook.CanFailClosed:
			continue
		case !hook.Denies || hook.Owner.Scope == settings.PluginScope:
			f.Severity, f.Confidence = detectors.Low, detectors.Possible
			f.Message = "if this hook is meant to block, a crash or a timeout lets the call run"
		}
		p.report(hook.Position, f)
	}
}

// howToFailClosed puts first whatever would make a hook that fails closed lock the session.
func (p *pass) howToFailClosed(hook settings.Hook) redact.Text {
	var steps []redact.Text
	if p.client.Lacks(wire.SupportsOnFailure) {
		steps = append(steps, "update to Claude Code "+redact.Word(wire.SupportsOnFailure)+" or later")
	}
	if _, missing := hook.Flaw(settings.MissingProgram); missing || hook.Broken() {
		steps = append(steps, "repair the hook")
	}
	if _, relative := hook.Flaw(settings.RelativePath); relative {
		steps = append(steps, `start its script's path from "$CLAUDE_PROJECT_DIR"`)
	}
	steps = append(steps, `add "onFailure": "block" beside its "type".`)
	return redact.Capital(redact.Join(steps, ", then "))
}

var hookBypassed = &check{detectors.Detector{
	Name:     "hook-bypassed",
	Severity: detectors.Low,
	Title:    "Bash edits will skip an Edit or Write hook",
	Signal: "A hook matches Edit or Write, but nothing checks the same change when it is made with sed or a heredoc. Nothing is reported if " +
		"the hook also matches Bash, if hushlint's edit guard is installed, or if the hook is a guard and another guard covers Bash. The " +
		"finding is medium for a guard. For other hooks it is a hint if the hook matches only Write, or if Bash-first is off.",
	Blind: "It cannot tell whether a hook that matches Bash really inspects the command, and it does not consider permission rules that " +
		"would stop the edit.",
	Fix: "Keep edits out of Bash with `hushlint hook install --project --edit-guard`, or make the hook handle Bash and add Bash to its matcher.",
}, findBypassedHooks}

func findBypassedHooks(p *pass) {
	hooks := slices.DeleteFunc(p.HooksInEffect(), func(h settings.Hook) bool { return h.Owner.Scope > settings.PluginScope }) // they run only at times
	onBash, bashGuarded := map[string]bool{}, false
	for _, hook := range hooks {
		if !hook.Watches("Bash") {
			continue
		}
		if hook.Own != "" && hook.Denies {
			return
		}
		onBash[hook.Command] = true
		bashGuarded = bashGuarded || isGuard(hook)
	}
	steered, _ := p.bashFirstConfidence()
	for _, hook := range hooks {
		edit, write := hook.Watches("Edit"), hook.Watches("Write")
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
		if hook.Owner.Scope == settings.PluginScope {
			f.Confidence = detectors.Possible // it is its publisher's to change
		}
		p.report(hook.Position, f)
	}
}
