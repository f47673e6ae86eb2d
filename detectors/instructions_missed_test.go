package detectors

import (
	"testing"
	"time"

	"hushlint/ingest/ingesttest"
)

func TestInstructionsLate(t *testing.T) {
	const nested, rule = app + "api/CLAUDE.md", app + ".claude/rules/sql.md"
	write := func(s *scene, path string) {
		s.Prompt("Add it.")
		s.Write(path)
	}
	check(t, instructionsMissed, []scenario{
		{"they arrive after the write", current, func(s *scene) {
			write(s, "api/v1/a.go")
			s.want(s.NestedInstructions(nested, "Use tabs."), nested, Medium, Certain).saying("after api/v1/a.go")
			s.Write("api/b.go")
		}},
		{"they arrive after a heredoc", current, func(s *scene) {
			s.Prompt("Add it.")
			s.Bash("cat > api/a.go <<EOF\npackage api\nEOF")
			s.Read("api/b.go")
			s.want(s.NestedInstructions(nested, "Use tabs."), nested, Medium, Certain)
		}},
		{"a path rule matches the file", current, func(s *scene) {
			write(s, "db/a.sql")
			s.want(s.NestedInstructions(rule, "Use capitals.", "**/*.sql"), rule, Medium, Certain)
		}},
		{"a Windows path keeps its spelling", windows, func(s *scene) {
			write(s, "api/a.go")
			s.want(s.NestedInstructions("api/CLAUDE.md", "Use tabs."), `C:\Users\dev\app\api\CLAUDE.md`, Medium, Certain)
		}},
		{"an import did not load", current, func(s *scene) {
			s.Prompt("Hello.")
			at := s.Instructions(ingesttest.ProjectFile("CLAUDE.md", "See @docs/here.md and @docs/gone.md but not `@docs/quoted.md`"), ingesttest.ProjectFile("docs/here.md", "Hi."))
			s.want(at, app+"docs/gone.md", Medium, Likely)
		}},

		{"the file was written again", current, func(s *scene) {
			write(s, "api/a.go")
			s.NestedInstructions(nested, "Use tabs.")
			s.Edit("api/a.go")
		}},
		{"they came first, and again after a compaction", current, func(s *scene) {
			s.Prompt("Add it.")
			s.NestedInstructions(nested, "Use tabs.")
			s.Write("api/a.go")
			s.Compact("We added a.go.")
			s.NestedInstructions(nested, "Use tabs.")
		}},
		{"the model had read them itself", current, func(s *scene) {
			s.Prompt("Add it.")
			s.Bash("cat api/CLAUDE.md")
			s.Write("api/a.go")
			s.NestedInstructions(nested, "Use tabs.")
		}},
		{"the model had written them itself", current, func(s *scene) {
			write(s, "api/a.go")
			s.Write(nested)
			s.NestedInstructions(nested, "Use tabs.")
		}},
		{"a folder with a longer name is another folder", current, func(s *scene) {
			write(s, "api2/a.go")
			s.NestedInstructions(nested, "Use tabs.")
		}},
		{"the rule is for other files", current, func(s *scene) {
			write(s, "db/a.go")
			s.NestedInstructions(rule, "Use capitals.", "**/*.sql")
		}},
		{"an old client records none", client("2.0.76"), func(s *scene) {
			write(s, "api/a.go")
			s.unknown = 1
		}},
		{"a client whose Write loads none leaves no trace of them", client("2.1.287"), func(s *scene) {
			write(s, "api/a.go")
			s.unknown = 1
		}},
		{"but none can govern a file in the first folder", client("2.1.287"), func(s *scene) { write(s, "a.go") }},
		{"a compaction drops a folder's rules before a write there", current, func(s *scene) {
			s.NestedInstructions("api/CLAUDE.md", "Add a licence.")
			s.Bash("echo a > api/a.py")
			s.want(s.Compact("Editing."), app+"api/CLAUDE.md", Medium, Likely).saying("api/b.py")
			s.Bash("echo b > api/b.py")
		}},
		{"after a compaction they load again, or are not needed", current, func(s *scene) {
			s.NestedInstructions("api/CLAUDE.md", "Add a licence.")
			s.NestedInstructions("web/CLAUDE.md", "Use tabs.")
			s.Compact("Editing.")
			s.NestedInstructions("api/CLAUDE.md", "Add a licence.")
			s.Bash("echo b > api/b.py")
		}},
	})
}

func TestInstructionsNeverLoaded(t *testing.T) {
	const nested = app + "api/CLAUDE.md"
	// loadedElsewhere scripts another session, some hours from this one, that shows the file exists.
	loadedElsewhere := func(s *scene, hours time.Duration, cwd string) {
		other := s.with(ingesttest.NewSession("other", ingesttest.Options{Start: s.Now().Add(hours * time.Hour), Cwd: cwd}))
		other.Prompt("Explain the API.")
		other.Read("api/a.go")
		other.NestedInstructions("api/CLAUDE.md", "Use tabs.")
		s.Prompt("Rename it.")
	}
	const sed = "sed -i s/a/b/ api/a.go api/b.go"
	check(t, instructionsMissed, []scenario{
		{"an earlier session had them", current, func(s *scene) {
			loadedElsewhere(s, -24, "")
			s.want(s.Bash(sed).Record, nested, Medium, Likely).saying("api/a.go was written without api/CLAUDE.md")
			s.Bash(sed)
			s.with(s.Fork("fork"))
		}},
		{"they may have been written since", current, func(s *scene) {
			loadedElsewhere(s, 24, "")
			s.Bash(sed)
		}},
		{"that was another project", current, func(s *scene) {
			loadedElsewhere(s, -24, "/home/dev/code/other")
			s.Bash(sed)
		}},
		{"the model read them itself", current, func(s *scene) {
			loadedElsewhere(s, -24, "")
			s.Read(nested)
			s.Bash(sed)
		}},
		{"the write is in another folder", current, func(s *scene) {
			loadedElsewhere(s, -24, "")
			s.Write("web/a.go")
		}},
		{"this client would not have recorded them", client("2.0.76"), func(s *scene) {
			loadedElsewhere(s, -24, "")
			s.Bash(sed)
			s.unknown = 1
		}},
	})
}
