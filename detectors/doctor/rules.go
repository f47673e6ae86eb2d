package doctor

import (
	"path/filepath"
	"slices"
	"strings"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest/settings"
)

var ruleNotEnforced = &check{detectors.Detector{
	Name:     "rule-not-enforced",
	Severity: detectors.Medium,
	Title:    "a rule that should block is not enforced",
	Signal:   "A `[[rule]]` has `block = true`, but hushlint's guard is not installed for one of its tools.",
	Blind:    "It does not know the rules of a guard that is given another configuration file.",
	Fix:      "Run `hushlint hook install --project --edit-guard`, which adds an entry for the tools that the rules name.",
}, func(p *pass) {
	file, _ := filepath.Abs(p.Config.Path) // it has just been read
	for _, rule := range detectors.BlockingRules(p.Config, p.Dir) {
		if tools := UnguardedTools(p.Project, "", rule); tools != nil {
			p.report(settings.Position{File: file, Line: rule.Line}, detectors.Finding{
				Subject: rule.Name,
				Message: redact.Sprintf("the guard does not run for %s, so the rule %s does not block there", p.Quote(units.Some(tools)), p.Quote(rule.Name)),
			})
		}
	}
}}

// UnguardedTools lists the rules' tools for which the client would not run the guard, whose program may have another name than hushlint.
func UnguardedTools(project *settings.Project, program string, rules ...config.Rule) (tools []string) {
	guards := slices.DeleteFunc(project.HooksInEffect(), func(hook settings.Hook) bool {
		return hook.Event != settings.PreToolUse || hook.Calls(program) != settings.GuardCommand || hook.Condition != "" || hook.Async
	})
	for _, rule := range rules {
		for _, tool := range rule.Tools {
			example := strings.ReplaceAll(tool, "*", "any")
			if !slices.Contains(tools, tool) && !slices.ContainsFunc(guards, func(hook settings.Hook) bool { return hook.Matcher.Matches(example) }) {
				tools = append(tools, tool)
			}
		}
	}
	return tools
}

// HookChecks lists the checks that find a hook which will not do its work.
func HookChecks() (all []*detectors.Detector) {
	for _, c := range []*check{settingsInvalid, hookScriptMissing, hookPathRelative, hookInputMissing, hookNeverRuns, ruleNotEnforced} {
		all = append(all, &c.Detector)
	}
	return all
}
