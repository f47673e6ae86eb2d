package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestRewindGap(t *testing.T) {
	const sed = "sed -i s/a/b/ a.go"
	run := func(s *scene, command string, options ...ingesttest.Option) ingesttest.Record {
		s.Prompt("Change it.")
		return s.Bash(command, options...).Record
	}
	check(t, RewindGap, []scenario{
		{"the client lists what a script changed", current, func(s *scene) {
			s.Read("a.go")
			at := run(s, "./generate.sh", ingesttest.Changed("a.go", "b.go"))
			s.want(at, app+"a.go", Medium, Certain)
			s.want(at, app+"b.go", Info, Certain) // nothing shows that it was there before
		}},
		{"a file changed twice is one finding", current, func(s *scene) {
			s.want(run(s, sed), app+"a.go", Medium, Likely).saying("Bash changed a.go (sed)", "hushlint restore", "--checkpoint", "--edit-guard")
			run(s, sed)
		}},
		{"a later Edit restores only the state after sed", current, func(s *scene) {
			s.want(run(s, sed), app+"a.go", Medium, Likely)
			s.Edit("a.go")
		}},
		{"an Edit that failed tracks nothing", current, func(s *scene) {
			s.Prompt("Change it.")
			s.Edit("a.go", ingesttest.Fails("String to replace not found in file."))
			s.want(s.Bash(sed).Record, app+"a.go", Medium, Likely)
		}},
		{"a path is taken from the shell's folder", current, func(s *scene) {
			run(s, "cd api")
			s.Chdir("api")
			s.want(s.Bash(sed).Record, app+"api/a.go", Medium, Likely)
		}},
		{"a removed file is not brought back", current, func(s *scene) {
			s.want(run(s, "rm a.go"), app+"a.go", Info, Likely).saying("removed")
		}},
		{"a Windows path keeps its spelling", windows, func(s *scene) {
			s.want(run(s, "sed -i s/a/b/ src/a.go"), `C:\Users\dev\app\src\a.go`, Medium, Likely)
		}},
		{"Git Bash spells a drive its own way", windows, func(s *scene) {
			s.want(run(s, "sed -i s/a/b/ /c/Users/dev/app/a.go"), `C:\Users\dev\app\a.go`, Medium, Likely)
		}},
		{"a subagent's Edit is not tracked", current, func(s *scene) {
			s.Prompt("Change it.")
			agent := s.Agent("general-purpose", "Change a.go.")
			s.want(agent.Edit("a.go").Record, app+"a.go", Medium, Certain).saying("subagent")
			agent.Report("Changed.")
			s.Edit("a.go")
		}},
		{"hidden targets are one finding with no path", current, func(s *scene) {
			s.want(run(s, "git ls-files | xargs sed -i s/a/b/"), "", Low, Likely)
			s.Bash("gofmt -w .")
		}},
		{"a commit that follows makes it info", current, func(s *scene) {
			s.want(run(s, sed), app+"a.go", Info, Likely)
			s.Bash("git commit -am rename")
			s.want(s.Bash("sed -i s/a/b/ b.go").Record, app+"b.go", Medium, Likely)
		}},
		{"a stash before a commit is git's own affair, and only a hint", current, func(s *scene) {
			s.want(run(s, "git stash"), "", Info, Possible)
			s.Bash("git stash pop && git commit -am rename")
		}},
		{"such a stash does not hide a later writer", current, func(s *scene) {
			run(s, "git stash")
			s.want(s.Bash("gofmt -w .").Record, "", Info, Likely)
			s.Bash("git commit -am format")
		}},
		{"a commit that failed does not", current, func(s *scene) {
			s.want(run(s, sed), app+"a.go", Medium, Likely)
			s.Bash("git commit -am rename", ingesttest.Exits(1, "hook failed"))
		}},
		{"a scratch file is info", current, func(s *scene) {
			s.want(run(s, "sed -i s/a/b/ tmp/note.txt"), app+"tmp/note.txt", Info, Likely).saying("a scratch file")
		}},
		{"a new file is info, whatever is done to it next", current, func(s *scene) {
			s.want(run(s, "echo a > a.go"), app+"a.go", Info, Likely)
			s.Bash(sed)
		}},
		{"a file that was read is no new one", current, func(s *scene) {
			s.Read("a.go")
			s.Read("b.go")
			at := run(s, "echo a > a.go; echo b >> b.go; echo c >> notes.md")
			s.want(at, app+"a.go", Medium, Likely)
			s.want(at, app+"b.go", Medium, Likely)
			s.want(at, app+"notes.md", Info, Likely)
		}},
		{"a rewrite is listed though a harmless change came first", current, func(s *scene) {
			run(s, "gofmt -w a.go")
			s.want(s.Bash(sed).Record, app+"a.go", Medium, Likely)
		}},
		{"a stash is info", current, func(s *scene) {
			s.want(run(s, "git stash push -- a.go"), app+"a.go", Info, Likely)
		}},
		{"with no checkpoints it is low", headless, func(s *scene) { s.want(run(s, sed), app+"a.go", Low, Likely) }},
		{"a sed that the client saw change nothing is only a hint", current, func(s *scene) {
			s.want(run(s, "sed -i s/a/b/ b.go", ingesttest.Changed("b.go")), app+"b.go", Medium, Certain)
			s.want(s.Bash(sed).Record, app+"a.go", Info, Possible)
		}},
		{"a write before the step that failed did happen", current, func(s *scene) {
			s.want(run(s, sed+" && go test", ingesttest.Exits(1, "FAIL")), app+"a.go", Medium, Likely)
		}},
		{"a fork repeats no finding", current, func(s *scene) {
			s.want(run(s, sed), app+"a.go", Medium, Likely)
			s.with(s.Fork("fork")).Bash(sed)
		}},

		{"Edit tracked the file first", current, func(s *scene) {
			s.Prompt("Change it.")
			s.Edit("a.go")
			run(s, sed, ingesttest.Changed("a.go"))
		}},
		{"an old client tracks it by snapshot", client("2.1.100"), func(s *scene) {
			s.Prompt("Change it.")
			s.Edit("a.go")
			run(s, sed)
		}},
		{"Edit tracked the Windows file first", windows, func(s *scene) {
			s.Prompt("Change it.")
			s.Edit("src/a.go")
			run(s, "sed -i s/a/b/ src/a.go")
		}},
		{"the main thread tracked it before the subagent", current, func(s *scene) {
			s.Prompt("Change it.")
			s.Edit("a.go")
			s.Agent("general-purpose", "Change a.go.").Edit("a.go")
		}},
		{"the command was denied", current, func(s *scene) { run(s, sed, ingesttest.Denied()) }},
		{"the writer itself failed", current, func(s *scene) { run(s, sed, ingesttest.Exits(2, "sed: can't read a.go")) }},
		{"cd failed", current, func(s *scene) {
			run(s, "cd api && "+sed+" && make", ingesttest.Exits(1, "(eval):cd:1: no such file or directory: api"))
		}},
		{"sed is only quoted", current, func(s *scene) { run(s, `echo "sed -i s/a/b/ a.go" > /dev/null`) }},
		{"the file is outside the project", current, func(s *scene) { run(s, "echo x > /tmp/a.go; echo x > ../app2/a.go") }},
		{"a build changes no source", current, func(s *scene) { run(s, "go build ./... && make && npm run build") }},
		{"a new file was removed again", current, func(s *scene) {
			run(s, "echo 'print(1)' > probe.py")
			s.Bash("rm probe.py")
		}},
		{"a new folder was removed again", current, func(s *scene) {
			run(s, "mkdir probe && echo 'print(1)' > probe/a.py")
			s.Bash("rm -rf probe")
		}},
		{"PowerShell is unknown, not clean", windows, func(s *scene) {
			s.Prompt("Change it.")
			s.Call("PowerShell", ingesttest.Input{"command": "Set-Content a.go x"})
			s.unknown = 1
		}},
	})
}
