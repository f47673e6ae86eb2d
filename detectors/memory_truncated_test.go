package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestMemoryTruncated(t *testing.T) {
	const memory = "/home/dev/.claude/projects/-home-dev-code-app/memory/MEMORY.md"
	const warning = "> WARNING: MEMORY.md is 260 lines (limit: 200). Only part of it was loaded: 60 of 260 lines were cut off"
	check(t, memoryTruncated, []scenario{
		{"a subagent's copy is the same finding", current, func(s *scene) {
			s.Prompt("Hello.")
			s.want(s.Instructions(s.Memory(260)), memory, Medium, Certain).saying("60 of 260 lines")
			s.Agent("general-purpose", "Look.").Instructions(s.Memory(260))
		}},
		{"200 lines fit", current, func(s *scene) { s.Instructions(s.Memory(200)) }},
		{"a CLAUDE.md quotes the warning", current, func(s *scene) { s.Instructions(ingesttest.ProjectFile("CLAUDE.md", "Beware:\n"+warning)) }},
		{"a note in the memory quotes the warning", current, func(s *scene) {
			s.Instructions(s.Memory(3))
			s.replace("- note 2", warning)
		}},
		{"an old client records no memory", client("2.1.200"), func(s *scene) {
			s.Prompt("Hello.")
			s.Instructions(s.Memory(260))
			s.unknown = 1
		}},
	})
}
