package detectors

import (
	"slices"
	"strings"
	"time"

	"hushlint/detectors/config"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// RuleBroken finds the calls that break a team's own rules.
var RuleBroken = &Detector{
	Name:     "rule-broken",
	Severity: Medium,
	Title:    "a call broke one of your rules",
	Signal:   "A call matches a `[[rule]]` in your configuration and was not refused. The rule sets the finding's subject, severity and fix.",
	Blind:    "It cannot see what a script file does, or the changes that PowerShell or an MCP tool makes.",
	Fix:      "Tell the model about the rule in CLAUDE.md, or set `block = true` and run `hushlint hook install --project --edit-guard`.",
	Run: func(p *Pass) {
		for i := range p.Config.Rules {
			for call := range p.Session.Calls().All() {
				if p.Config.Rules[i].Watches(call.Tool(), p.Session.Project) {
					p.Notes.RuleChecks = append(p.Notes.RuleChecks, ruleCheck{wire.KeyOf(call.ID()), call.Time(), i, checkRule(p, &p.Config.Rules[i], call)})
				}
			}
		}
	},
}

type ruleVerdict uint8

const (
	ruleKept ruleVerdict = iota
	ruleWasBroken
	ruleBreachRefused
)

func checkRule(p *Pass, rule *config.Rule, call ingest.Call) ruleVerdict {
	act, outcome := config.Act{Project: p.Session.Dir, Text: call.Subject()}, call.Outcome()
	refused := outcome == wire.Denied || call.Excerpt(wire.PolicyRefusal) != ""
	switch {
	case rule.Path == "":
	case refused:
		act.Changed = intendedChanges(call)
	default:
		for change := range call.Changes().All() {
			act.Changed = append(act.Changed, change.Path())
		}
	}
	file, broken := rule.BrokenBy(act)
	switch {
	case broken && refused:
		return ruleBreachRefused
	case !broken || outcome == wire.Unanswered || outcome == wire.Interrupted:
		return ruleKept
	}
	f := Finding{
		Subject: rule.Name, Evidence: call.Subject(), Severity: SeverityNamed(rule.Severity), Fix: p.Policy.Quote(rule.Message, maxSubject),
		Message: p.Call(call) + " broke the rule " + p.Quote(rule.Name),
	}
	if file != "" && call.Kind() == wire.BashTool {
		f.Message, f.Confidence = f.Message+" by changing "+p.Quote(file), Likely
	}
	p.Report(call.Record, f)
	return ruleWasBroken
}

// intendedChanges lists what a refused call would have changed.
func intendedChanges(call ingest.Call) []string {
	if call.Kind() != wire.BashTool {
		return []string{call.Subject()}
	}
	effects, _ := new(commandReader).shell().Analyze(call.Subject(), call.Env()) // a command past the limits has none
	return effects.Paths()
}

// A ruleCheck is one call judged by one rule. It is kept so that a fork's copy of the call counts once.
type ruleCheck struct {
	Call    wire.Key
	At      time.Time
	Rule    int
	Verdict ruleVerdict
}

// A RuleCount says how a rule has fared, so that one which never fires is seen too.
type RuleCount struct {
	Rule                     *config.Rule
	Checked, Broken, Refused int
}

func (a *Audit) countRules(sessions []*ingest.SessionInfo, filter ingest.Filter) []RuleCount {
	counts, counted := make([]RuleCount, len(a.config.Rules)), map[ruleCheck]bool{}
	for i := range counts {
		counts[i].Rule = &a.config.Rules[i]
	}
	for _, s := range sessions {
		for _, check := range a.checked[s].Notes.RuleChecks {
			id := ruleCheck{Call: check.Call, Rule: check.Rule}
			if counted[id] || !filter.PicksTime(check.At) {
				continue
			}
			counted[id] = true
			count := &counts[check.Rule]
			switch count.Checked++; check.Verdict {
			case ruleWasBroken:
				count.Broken++
			case ruleBreachRefused:
				count.Refused++
			}
		}
	}
	return counts
}

// BlockingRules lists the rules that the guard is to enforce in a project.
func BlockingRules(c *config.Config, project string) []config.Rule {
	return slices.DeleteFunc(slices.Clone(c.Rules), func(rule config.Rule) bool {
		return !rule.Block || !strings.Contains(project, rule.Project) || slices.Contains(c.Disable, RuleBroken.Name) || c.Ignores(RuleBroken.Name, rule.Name, project)
	})
}
