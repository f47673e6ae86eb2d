package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestHookSkipped(t *testing.T) {
	formatter := ingesttest.After(ingesttest.HookPasses("fmt.sh", "formatted"))
	formatted := func(s *scene) {
		s.Prompt("Rename it.")
		s.Edit("a.go", formatter)
	}
	check(t, hookSkipped, []scenario{
		{"sed goes around the formatter, which is said once", current, func(s *scene) {
			formatted(s)
			s.Edit("d.go", formatter)
			s.want(s.Bash("sed -i s/a/b/ b.go").Record, "fmt.sh", Low, Likely).saying("2 files", "first b.go")
			s.Bash("sed -i s/a/b/ c.go")
		}},
		{"the hook may show itself only afterwards", current, func(s *scene) {
			s.Prompt("Rename it.")
			s.want(s.Bash("sed -i s/a/b/ b.go").Record, "fmt.sh", Low, Likely)
			s.Edit("a.go", formatter)
		}},
		{"the hook never had anything to say", current, func(s *scene) {
			s.Prompt("Rename it.")
			s.Edit("a.go", ingesttest.After(ingesttest.HookPasses("lint.sh", "{}")))
			s.want(s.Bash("sed -i s/a/b/ b.go").Record, "lint.sh", Info, Likely)
			s.replace(`"content":"{}"`, `"content":""`)
		}},
		{"the hook runs for Bash too", current, func(s *scene) {
			formatted(s)
			s.Bash("sed -i s/a/b/ b.go", formatter)
		}},
		{"Bash only read", current, func(s *scene) {
			formatted(s)
			s.Bash("sed -n 1,5p b.go")
		}},
		{"Bash wrote outside the project", current, func(s *scene) {
			formatted(s)
			s.Bash("echo hi > /tmp/note.txt")
		}},
		{"the command was denied", current, func(s *scene) {
			formatted(s)
			s.Bash("sed -i s/a/b/ b.go", ingesttest.Denied())
		}},
		{"no Edit hook shows", current, func(s *scene) {
			s.Prompt("Rename it.")
			s.Edit("a.go")
			s.Bash("sed -i s/a/b/ b.go")
		}},
		{"an old client records no hooks", client("2.0.76"), func(s *scene) {
			formatted(s)
			s.Bash("sed -i s/a/b/ b.go")
			s.unknown = 1
		}},
	})
}
