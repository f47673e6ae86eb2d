package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestCompactionLoss(t *testing.T) {
	// compacted uses a skill and then compacts.
	compacted := func(s *scene) ingesttest.Record {
		s.Prompt("Deploy.")
		s.Call("Skill", ingesttest.Input{"skill": "ops:deploy"})
		return s.Compact("Deploying.")
	}
	check(t, compactionLoss, []scenario{
		{"a cut skill is one finding, though the client names it twice", current, func(s *scene) {
			s.want(compacted(s), "deploy", Medium, Certain).saying("cut the skill")
			s.SkillCarried("deploy", true)
			s.SkillsToReload("deploy")
			s.Bash("make deploy")
		}},
		{"a dropped skill", current, func(s *scene) {
			s.want(compacted(s), "deploy", Medium, Certain).saying("dropped")
			s.SkillsToReload("deploy")
			s.Say("Done.")
		}},
		{"a skill that no compaction carried may have been done with", current, func(s *scene) {
			s.want(compacted(s), "ops:deploy", Medium, Possible)
			s.Say("Done.")
		}},
		{"one compaction carried it and the next did not", current, func(s *scene) {
			compacted(s)
			s.SkillCarried("deploy", false)
			s.Say("Half done.")
			s.want(s.Compact("Still deploying."), "deploy", Medium, Likely)
			s.Say("Done.")
		}},
		{"the model loads it again", current, func(s *scene) {
			compacted(s)
			s.SkillCarried("deploy", true)
			s.Call("Skill", ingesttest.Input{"skill": "ops:deploy"})
		}},
		{"the model reads its file", current, func(s *scene) {
			compacted(s)
			s.SkillsToReload("deploy")
			s.Read(".claude/skills/deploy/SKILL.md")
		}},
		{"nothing followed", current, func(s *scene) {
			compacted(s)
			s.SkillsToReload("deploy")
		}},
		{"the summary leaves out the start", current, func(s *scene) {
			s.Prompt("Go.")
			at := s.Compact("Going.\n\nNote: the first part is NOT covered by this summary.")
			s.want(below(at, 1), "the start of the conversation", Medium, Certain)
			s.Say("Done.")
		}},
		{"a summary that only quotes the note", current, func(s *scene) {
			s.Prompt("Go.")
			s.Compact("Note: the client says that it is NOT covered by this summary.\nNext: fix it.")
			s.Say("Done.")
		}},
	})
}
