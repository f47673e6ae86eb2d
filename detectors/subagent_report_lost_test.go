package detectors

import (
	"strings"
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestSubagentReportLost(t *testing.T) {
	search := func(s *scene, options ...ingesttest.Option) *ingesttest.Agent {
		s.Prompt("Find the leak.")
		agent := s.Agent("Explore", "Search for the leak.", options...)
		agent.Bash("grep -r leak .")
		return agent
	}
	lastLine := func(s *scene) ingesttest.Record { return below(s.Note("Nothing was found."), -1) }
	findings := strings.Repeat("a.go leaks a file on each request. ", 30)
	check(t, subagentReportLost, []scenario{
		{"the report was withheld", current, func(s *scene) { s.want(search(s).Withhold("It is in a.go.").Result, "Explore", High, Certain) }},
		{"a background report was withheld", current, func(s *scene) {
			search(s, ingesttest.Background()).Withhold("It is in a.go.")
			s.want(lastLine(s), "Explore", High, Certain)
		}},
		{"it stopped at a tool result", current, func(s *scene) { s.want(search(s).Abandon().Result, "Explore", High, Likely) }},
		{"it stopped at a call with no result", client("2.0.76"), func(s *scene) {
			agent := search(s)
			agent.Note("Let me look further.")
			agent.Read("a.go", ingesttest.NoResult())
			s.want(agent.Abandon().Result, "Explore", High, Likely)
		}},
		{"its handback was refused", current, func(s *scene) {
			agent := search(s)
			agent.Call("SubagentHandback", ingesttest.Input{"message": "It is in a.go."}, ingesttest.Fails("no caller"))
			s.want(agent.Abandon().Result, "Explore", High, Likely)
		}},
		{"a headless subagent's own subagent has only the text", headless, func(s *scene) {
			s.want(search(s).Agent("Plan", "Plan the fix.").Withhold("Close it.").Result, "Plan", High, Certain)
		}},
		{"a fork lacks the subagent's file and repeats nothing", current, func(s *scene) {
			s.want(search(s).Withhold("It is in a.go.").Result, "Explore", High, Certain)
			s.with(s.Fork("fork")).Prompt("Go on.")
		}},
		{"an error took the report's place", client("2.1.100"), func(s *scene) {
			s.want(search(s).Report("API Error: 500 Internal server error").Result, "Explore", High, Certain).saying("died", "500")
		}},
		{"a newer client words that error", current, func(s *scene) {
			search(s, ingesttest.Background()).Report("Agent terminated early due to an API error: Rate limited\n\nPartial output")
			s.want(lastLine(s), "Explore", High, Certain).saying("\nRate limited\n")
		}},
		{"the report is a next step", current, func(s *scene) {
			s.want(search(s).Report("Now let me check the remaining files.").Result, "Explore", Medium, Likely).saying("next step")
		}},
		{"the answer to a Stop hook replaced the report", current, func(s *scene) {
			agent := search(s)
			agent.Say(findings, ingesttest.HookBlocks("stop.sh", "Are you finished?"))
			s.want(agent.Report("Yes.").Result, "Explore", Medium, Likely).saying("only a few closing words")
		}},
		{"a pointer replaced it", current, func(s *scene) {
			agent := search(s)
			agent.Note(findings)
			agent.Read("a.go")
			s.want(agent.Report("See above.").Result, "Explore", Medium, Likely)
		}},
		{"a subagent of another type is no relaunch", current, func(s *scene) {
			s.want(search(s).Report("Prompt is too long").Result, "Explore", High, Certain)
			s.Agent("Plan", "Plan the release.").Report("Tag it.")
		}},

		{"it was launched again and reported", current, func(s *scene) {
			search(s).Report("API Error: 500")
			s.Agent("Explore", "Search again.").Report("It is in a.go.")
		}},
		{"the long report went to a file", current, func(s *scene) {
			agent := search(s)
			agent.Note(findings)
			agent.Write("report.md")
			agent.Report("report.md")
		}},
		{"the report is about errors", current, func(s *scene) { search(s).Report("API Error handling is sound.") }},
		{"it reported", current, func(s *scene) { search(s).Report("It is in a.go.") }},
		{"it ends on a delivered handback", current, func(s *scene) { search(s).HandBack("It is in a.go.") }},
		{"it is a teammate", current, func(s *scene) {
			s.Call("Agent", ingesttest.Input{"name": "scout"}, ingesttest.Output("Spawned successfully.\nname: scout\n"))
		}},
		{"it is still running", current, func(s *scene) { search(s) }},
		{"it is still running in the background", current, func(s *scene) { search(s, ingesttest.Background()) }},
		{"the parent was told that it failed", current, func(s *scene) {
			s.Notify(ingesttest.Call{TaskID: search(s, ingesttest.Background()).ID}, "failed")
		}},
		{"a person interrupted it", current, func(s *scene) {
			agent := search(s)
			agent.Interrupt()
			agent.Abandon()
		}},
		{"a report quotes the notice", current, func(s *scene) {
			search(s).Report(`The log says "The subagent ended without delivering a report through SubagentHandback".`)
		}},
	})
}
