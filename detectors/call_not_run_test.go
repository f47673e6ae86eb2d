package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestCallNotRun(t *testing.T) {
	const markup = "<invoke name=\"Bash\">\n<parameter name=\"command\">wc -l app.py</parameter>\n</invoke>"
	const asJSON = "<tool_call>\n{\"name\": \"Bash\"}\n</tool_call>\n412"
	says := func(prompt, reply string) func(*scene) {
		return func(s *scene) {
			s.Prompt(prompt)
			s.Say(reply)
		}
	}
	check(t, CallNotRun, []scenario{
		{"the turn ends on it", current, func(s *scene) {
			s.Prompt("Count.")
			s.want(s.Say("Counting.\n\n"+markup), "", High, Likely).saying("the main thread", "wc -l")
		}},
		{"only another tool was then called", current, func(s *scene) {
			s.Prompt("Count.")
			s.want(s.Note(markup), "", High, Likely)
			s.Read("lib.py")
		}},
		{"a subagent with no transcript made no call", current, func(s *scene) {
			s.Prompt("Count.")
			call := s.Call("Agent", ingesttest.Input{"subagent_type": "Explore"}, ingesttest.Output(asJSON+"\n<usage>tool_uses: 0\n</usage>"))
			s.want(call.Result, "", High, Likely).saying("the Explore subagent")
		}},
		{"nor did one in the background", current, func(s *scene) {
			s.Prompt("Count.")
			s.Call("Agent", ingesttest.Input{"subagent_type": "Explore"}, ingesttest.Output("Async agent launched successfully.\nagentId: a1b2c3 (internal ID)"))
			s.Say("Started.")
			at := s.Prompt("<task-notification><task-id>a1b2c3</task-id><status>completed</status><result>" + asJSON +
				"</result><usage><tool_uses>0</tool_uses></usage></task-notification>")
			s.want(at, "", High, Likely).saying("the Explore subagent", "Bash")
		}},
		{"one that made calls may be quoting", current, func(s *scene) {
			s.Prompt("Count.")
			s.Call("Agent", ingesttest.Input{}, ingesttest.Output(asJSON+"\n<usage>tool_uses: 3\n</usage>"))
		}},
		{"a subagent's own transcript has it", current, func(s *scene) {
			s.Prompt("Count.")
			agent := s.Agent("Explore", "Count the lines.")
			s.want(agent.Note(markup), "", High, Likely).saying("the Explore subagent")
			agent.Report("412.")
		}},
		{"one that was given no task is a warm-up", current, func(s *scene) {
			s.Prompt("Count.")
			agent := s.Agent("Explore", "")
			agent.Note(markup)
			agent.Report("Ready.")
		}},
		{"it was then made", current, func(s *scene) {
			s.Prompt("Count.")
			s.Note(markup)
			s.Bash("wc -l app.py")
		}},
		{"another program's tool", current, func(s *scene) {
			s.Prompt("What is in the last row?")
			s.want(s.Say("<tool_call>\n{\"name\": \"get_weather\"}\n</tool_call>"), "", High, Possible)
		}},
		{"an earlier prompt brought it up", current, func(s *scene) {
			says("Our parser reads "+markup, "I see.")(s)
			s.Prompt("Give me another sample.")
			s.want(s.Say(markup), "", High, Possible)
		}},
		{"in a fence", current, says("Explain.", "```xml\n"+markup+"\n```")},
		{"in a sentence", current, says("Explain.", "It wraps the name in <tool_call> and </tool_call>.")},
		{"the prompt asks for that notation", current, says("Answer with <tool_call> tags.", asJSON)},
	})
}
