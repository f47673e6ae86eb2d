package reports

import (
	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports/screen"
)

// A RuleCount says how one of the team's own rules has fared.
type RuleCount struct {
	Name    redact.Text `json:"name"`
	Checked int         `json:"calls_checked"`
	Broken  int         `json:"broken"`
	Refused int         `json:"refused"` // calls that would have broken it
}

func newRuleCounts(counts []detectors.RuleCount, policy redact.Policy) (rules []RuleCount) {
	for _, c := range counts {
		rules = append(rules, RuleCount{policy.Name(c.Rule.Name), c.Checked, c.Broken, c.Refused})
	}
	return rules
}

// Sentence puts the figures into words.
func (c RuleCount) Sentence() redact.Text {
	sentence := redact.Sprintf("Rule %s: broken by %s of %s checked", c.Name, units.Number(c.Broken), units.Count(c.Checked, "call"))
	if c.Refused > 0 {
		sentence += "; " + units.Count(c.Refused, "attempt") + " refused"
	}
	return sentence + "."
}

func (a *Audit) writeRules(s *screen.Screen) {
	for _, rule := range a.Rules {
		s.Text("  ", rule.Sentence())
	}
}
