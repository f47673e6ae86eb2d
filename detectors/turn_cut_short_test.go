package detectors

import "testing"

func TestTurnCutShort(t *testing.T) {
	working := func(s *scene) *scene {
		s.Prompt("Fix it.")
		s.Read("a.go")
		return s
	}
	check(t, turnCutShort, []scenario{
		{"an API error", current, func(s *scene) { s.want(working(s).APIError("529 Overloaded"), "API error", Low, Certain).saying("529") }},
		{"the output limit", current, func(s *scene) { s.want(working(s).OutputLimit(), "output limit", Low, Certain) }},
		{"the turn limit", headless, func(s *scene) { s.want(working(s).TurnLimit(3), "turn limit", Low, Certain) }},
		{"leaving afterwards is not going on", current, func(s *scene) {
			s.want(working(s).APIError("529 Overloaded"), "API error", Low, Certain)
			s.Prompt("<command-name>/exit</command-name>")
		}},
		{"the person went on", current, func(s *scene) {
			working(s).APIError("529 Overloaded")
			s.Prompt("Go on.")
			s.Say("Fixed.")
		}},
		{"the model went on", current, func(s *scene) {
			working(s).OutputLimit()
			s.Edit("a.go")
		}},
		{"the client is retrying", current, func(s *scene) { working(s).Retry() }},
		{"the person pressed Esc", current, func(s *scene) { working(s).Interrupt() }},
		{"the error was a subagent's", current, func(s *scene) { working(s).Agent("Explore", "Look.").APIError("529 Overloaded") }},
		{"the model quotes an error", current, func(s *scene) { working(s).Say("API Error: 529 is what the log says.") }},
	})
}
