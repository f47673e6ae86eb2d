package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestTurnCutShort(t *testing.T) {
	working := func(s *scene) *scene {
		s.Prompt("Fix it.")
		s.Read("a.go")
		return s
	}
	check(t, turnCutShort, []scenario{
		{"an API error that the person saw", current, func(s *scene) {
			s.want(working(s).APIError("529 Overloaded"), "API error", Info, Certain).saying("529")
		}},
		{"the output limit", current, func(s *scene) { s.want(working(s).OutputLimit(), "output limit", Info, Certain) }},
		{"the turn limit", headless, func(s *scene) { s.want(working(s).TurnLimit(3), "turn limit", Low, Certain) }},
		{"leaving afterwards is not going on", current, func(s *scene) {
			s.want(working(s).APIError("529 Overloaded"), "API error", Info, Certain)
			s.Prompt("<command-name>/exit</command-name>")
		}},
		{"an API error in a scripted run", headless, func(s *scene) { s.want(working(s).APIError("529 Overloaded"), "API error", Low, Certain) }},
		{"an API error after a timer", current, func(s *scene) {
			working(s).Say("I'll look again in an hour.")
			s.Wake()
			s.want(s.APIError("529 Overloaded"), "API error", Low, Certain)
		}},
		{"an empty response shows no error to anyone", current, func(s *scene) { s.want(working(s).EmptyReply(), "no visible reply", Low, Certain) }},
		{"a hook halts", headless, func(s *scene) {
			s.want(working(s).Halt("Over quota"), "halted by a hook", Low, Certain).saying("Over quota")
		}},
		{"a scripted run is shut down", headless, func(s *scene) { s.want(working(s).ShutDown(), "shut down", Low, Certain) }},
		{"a person closes the client", current, func(s *scene) { s.want(working(s).ShutDown(), "shut down", Info, Certain) }},
		{"the budget runs out", headless, func(s *scene) {
			working(s).Budget(0.1)
			s.NextUsage(ingesttest.Usage{Output: 100_000})
			s.want(s.Bash("make", ingesttest.NoResult()).Record, "budget", Low, Certain).saying("Bash(make)")
		}},

		{"a call is still running within the budget", headless, func(s *scene) {
			working(s).Budget(20)
			s.Bash("make", ingesttest.NoResult())
		}},
		{"asking again got an answer", current, func(s *scene) {
			working(s).EmptyReply()
			s.Say("Fixed.")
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
