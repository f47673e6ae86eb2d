package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestBashFirst(t *testing.T) {
	const rule = "Never use sed or heredocs to edit files; always use the Edit tool."
	check(t, bashFirst, []scenario{
		{"the edits that follow are split by route", current, func(s *scene) {
			s.Prompt("Rename it.")
			s.want(s.BashFirst(ingesttest.Relaxed), "relaxed", Info, Certain).saying("made 2 of 3 edits with Bash", "CLAUDE_CODE_THRIFTY_SONIC=0")
			s.Bash("sed -i s/a/b/ a.go b.go")
			s.Bash("sed -i s/a/b/ c.go")
			s.Edit("d.go")
		}},
		{"edits that all ignore it are told as such", current, func(s *scene) {
			s.Prompt("Rename it.")
			s.want(s.BashFirst(ingesttest.Relaxed), "relaxed", Info, Certain).saying("made 1 edit, none with Bash")
			s.Edit("d.go")
		}},
		{"a repeated instruction is one finding", current, func(s *scene) {
			s.Prompt("Rename it.")
			s.want(s.BashFirst(ingesttest.Strict), "strict", Info, Certain)
			s.BashFirst(ingesttest.Strict)
		}},
		{"with no wording named it is strict", client("2.1.250"), func(s *scene) {
			s.Prompt("Rename it.")
			s.want(s.BashFirst(ingesttest.Strict), "strict", Info, Certain)
		}},
		{"the project's instructions forbid it", current, func(s *scene) {
			s.Prompt("Rename it.")
			s.Instructions(ingesttest.ProjectFile("CLAUDE.md", "# Rules\n\n"+rule))
			s.want(s.BashFirst(ingesttest.Relaxed), "relaxed", Medium, Certain).saying("CLAUDE.md forbids", rule)
		}},
		{"instructions that merely name sed do not", current, func(s *scene) {
			s.Prompt("Rename it.")
			s.Instructions(ingesttest.ProjectFile("CLAUDE.md", "The release script uses sed to set the version."))
			s.want(s.BashFirst(ingesttest.Relaxed), "relaxed", Info, Certain)
		}},
		{"a subagent is told late, against its task", current, func(s *scene) {
			s.Prompt("Rename it.")
			agent := s.Agent("general-purpose", "Rename it. "+rule)
			agent.Read("a.go")
			s.want(agent.BashFirst(ingesttest.Relaxed), "relaxed", Medium, Certain).saying("general-purpose subagent", "after its first tool call", "its task")
			agent.HandBack("Renamed.")
		}},

		{"auto mode with the instruction off", current, func(s *scene) {
			s.Prompt("Rename it.")
			s.BashFirst(ingesttest.NoSteer)
		}},
		{"leaving auto mode carries the same flag", current, func(s *scene) {
			s.Prompt("Rename it.")
			s.LeaveAutoMode()
		}},
		{"a prompt quotes the record", current, func(s *scene) { s.Prompt(`What is {"type":"auto_mode","bashFirst":true}?`) }},
		{"an old client does not record it", client("2.1.200"), func(s *scene) {
			s.Prompt("Rename it.")
			s.BashFirst(ingesttest.Strict)
			s.unknown = 1
		}},
	})
}

func TestSteeringFigures(t *testing.T) {
	steered := ingesttest.NewSession("steered", current)
	steered.Prompt("Rename it.")
	steered.BashFirst(ingesttest.Relaxed)
	steered.Bash("sed -i s/a/b/ a.go b.go")
	steered.Bash("go test ./... > /tmp/log")
	agent := steered.Agent("general-purpose", "Do the rest.")
	agent.Edit("c.go")
	agent.BashFirst(ingesttest.Relaxed)
	agent.Bash("sed -i s/a/b/ d.go")
	agent.Edit("e.go")
	agent.HandBack("Done.")

	plain := ingesttest.NewSession("plain", ingesttest.Options{Cwd: "/home/dev/code/other"})
	plain.Prompt("Rename it.")
	plain.Edit("a.go")
	plain.Bash("sed -i s/a/b/ b.go")

	tooOld := ingesttest.NewSession("too old to tell", client("2.1.100"))
	tooOld.Prompt("Rename it.")
	tooOld.Edit("a.go")

	result, _ := auditPath(t, ingesttest.TempDir(t, steered, plain, tooOld), bashFirst)
	want := Steering{Threads: 3, Steered: 2, Subagents: 1, Late: 1, Projects: 1, With: Edits{Shell: 2, Tool: 1}, Without: Edits{Shell: 1, Tool: 2}}
	if result.Steering != want {
		t.Errorf("got %+v, want %+v", result.Steering, want)
	}
}

func TestSteeringCountsForkedEditsOnce(t *testing.T) {
	s := ingesttest.NewSession("original", current)
	s.Prompt("Rename it.")
	s.BashFirst(ingesttest.Relaxed)
	s.Bash("sed -i s/a/b/ a.go")
	fork := s.Fork("fork")
	fork.Edit("b.go")

	result, _ := auditPath(t, ingesttest.TempDir(t, s, fork), bashFirst)
	if got, want := result.Steering.With, (Edits{Shell: 1, Tool: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
