package detectors

import (
	"strings"
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestContextBloat(t *testing.T) {
	file := func(path string, chars int) ingesttest.Instruction {
		return ingesttest.ProjectFile(path, strings.Repeat("a", chars))
	}
	check(t, contextBloat, []scenario{
		{"imports add up, and the largest is named", current, func(s *scene) {
			s.Prompt("Hello.")
			s.want(s.Instructions(file("CLAUDE.md", 10_001), file("docs/api.md", 30_000)), app+"docs/api.md", Low, Certain).saying("40,001 characters")
		}},
		{"subagents pay too, but not Explore", current, func(s *scene) {
			// 100,000 tokens: two cache writes at $0.50 and three reads at $0.02.
			s.Prompt("Hello.")
			s.want(s.Instructions(file("CLAUDE.md", 400_000)), app+"CLAUDE.md", Low, Certain).saying("5 requests", "$1.06")
			agent := s.Agent("general-purpose", "Look.")
			agent.Instructions(file("CLAUDE.md", 400_000))
			agent.Read("a.go")
			agent.Report("Seen.")
			s.Agent("Explore", "Look again.").Report("Seen.")
			s.Say("Hello.")
		}},
		{"the limit itself is allowed", current, func(s *scene) { s.Instructions(file("CLAUDE.md", 40_000)) }},
		{"characters count, not bytes", current, func(s *scene) { s.Instructions(ingesttest.ProjectFile("CLAUDE.md", strings.Repeat("あ", 30_000))) }},
		{"loading them again after a compaction adds nothing", current, func(s *scene) {
			s.Instructions(file("CLAUDE.md", 30_000))
			s.Compact("So far.")
			s.Instructions(file("CLAUDE.md", 30_000))
		}},
		{"nested instructions do not ride from the start", current, func(s *scene) { s.NestedInstructions("api/CLAUDE.md", strings.Repeat("a", 50_000)) }},
		{"an old client records none", client("2.1.200"), func(s *scene) {
			s.Prompt("Hello.")
			s.unknown = 1
		}},
	})
}
