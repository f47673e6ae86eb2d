package detectors

import (
	"strings"
	"testing"

	"hushlint/detectors/redact"
	"hushlint/ingest/ingesttest"
)

func TestDescriptionTruncated(t *testing.T) {
	const tool = "mcp__weather__lookup"
	cut := ingesttest.Cut("Looks up the weather. Never")
	check(t, descriptionTruncated, []scenario{
		{"copies of a cut description are one finding", current, func(s *scene) {
			s.Prompt("Hello.")
			s.want(s.MCPTool(tool, cut), tool, Info, Certain).saying("27 characters", "Never")
			s.MCPTool(tool, cut)
			s.MCPToolSearched(tool, cut)
		}},
		{"a secret lies across the start of the evidence", current, func(s *scene) {
			end := "ghp_" + strings.Repeat("Zq7", 12) + " is sent with each request for the weather, and never"
			s.want(s.MCPInstructions("weather", ingesttest.Cut("Mind that "+end)), "weather", Info, Certain).saying(redact.Secrets(end))
		}},
		{"tool search cuts too", current, func(s *scene) { s.want(s.MCPToolSearched(tool, cut), tool, Info, Certain) }},
		{"a server's instructions are cut", client("2.1.100"), func(s *scene) { s.want(s.MCPInstructions("weather", cut), "weather", Info, Certain) }},
		{"skills lose their descriptions", current, func(s *scene) {
			at := s.Skills(ingesttest.Skill{Name: "whole", Description: "Fine."}, ingesttest.Skill{Name: "kit:bare"}, ingesttest.Skill{Name: "short", Description: "Use when…"})
			s.want(at, "skill list", Info, Certain).saying("1 dropped, 1 shortened", "kit:bare, short")
		}},
		{"another tool of the server was called", current, func(s *scene) {
			s.want(s.MCPTool(tool, cut), tool, Medium, Certain).saying("If the server is your own")
			s.want(s.MCPInstructions("weather-2", cut), "weather-2", Info, Certain)
			s.Call("mcp__weather__forecast", nil)
		}},
		{"a plugin's server has another name in its tools", current, func(s *scene) {
			s.want(s.MCPInstructions("plugin:kit:db", cut), "plugin:kit:db", Medium, Certain)
			s.Call("mcp__plugin_kit_db__query", nil)
		}},
		{"the person's own skill is a bare name", current, func(s *scene) {
			s.want(s.Skills(ingesttest.Skill{Name: "kit:bare"}, ingesttest.Skill{Name: "deploy"}), "skill list", Low, Certain).saying("\ndeploy\n")
		}},

		{"the marker is not at the end", current, func(s *scene) { s.MCPTool(tool, cut+" marks a long reply.") }},
		{"the word alone is no marker", current, func(s *scene) { s.MCPInstructions("weather", "Long replies end in [truncated]") }},
		{"it is the client's own tool", current, func(s *scene) { s.MCPTool("Bash", cut) }},
		{"nobody can shorten the client's own skill", current, func(s *scene) { s.Skills(ingesttest.Skill{Name: "update-config", Description: "Use when…"}) }},
		{"a description has a list of its own", current, func(s *scene) {
			s.Skills(ingesttest.Skill{Name: "deploy", Description: "Deploys to:\n- staging\n- production"})
		}},
		{"likewise, on a client that lists no names", current, func(s *scene) {
			s.Skills(ingesttest.Skill{Name: "deploy", Description: "Deploys to:\n- staging\n- production"})
			s.replace(`,"names":["deploy"]`, "")
		}},
		{"an old client records no descriptions", client("2.1.100"), func(s *scene) {
			s.Prompt("Hello.")
			s.MCPTool(tool, cut)
			s.unknown = 1
		}},
	})
}
