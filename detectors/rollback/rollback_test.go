package rollback

import (
	"strings"
	"testing"
	"time"

	"hushlint/ingest/shell"
	"hushlint/ingest/wire"
)

// oneFile is a disk whose every name holds the same file.
type oneFile File

func (f oneFile) Read(string) (Found, error) {
	return Found{File: File(f), Modified: time.Unix(1, 0)}, nil
}

func (oneFile) Obstacles(string) []string { return nil }

const (
	testFile = "/app/f.txt"
	unknown  = "(left out)"
	gone     = "(absent)"
)

func hunk(start int, lines ...string) []wire.Hunk {
	h := wire.Hunk{OldStart: start, NewStart: start, Lines: lines}
	for _, line := range lines {
		if line[0] == ' ' || line[0] == '-' {
			h.OldLines++
		}
		if line[0] == ' ' || line[0] == '+' {
			h.NewLines++
		}
	}
	return []wire.Hunk{h}
}

func reading(text string) Step {
	return Step{Kind: wire.ReadTool, Path: testFile, Content: wire.Content{Seen: &text}}
}

func editing(c wire.Content) Step {
	return Step{Kind: wire.EditTool, Path: testFile, Content: c, Footprint: shell.Footprint{Writes: []shell.Target{{Path: testFile}}}}
}

func replacing(from, to string, all bool, patch []wire.Hunk) Step {
	return editing(wire.Content{Replacements: []wire.Replacement{{Old: from, New: to, All: all}}, Patch: patch})
}

func running(command string) Step {
	return Step{Kind: wire.BashTool, Footprint: shell.NewAnalyzer().Footprint(command, shell.Env{Dir: "/app"})}
}

func diffing(hunks []wire.Hunk, deleted bool) Step {
	step := running("./script")
	step.Listed, step.Diffs = true, []wire.FileDiff{{Path: testFile, Shown: true, Deleted: deleted, Hunks: hunks}}
	return step
}

func rough(step Step) Step {
	step.Rough = true
	return step
}

// overlapping makes a step last until the end, beside those after it.
func overlapping(step Step) Step {
	step.End = time.Unix(1000, 0)
	return step
}

func TestEarlierContent(t *testing.T) {
	for _, c := range []struct {
		name      string
		steps     []Step
		now, want string
	}{
		{"a Read of a CRLF file that a diff then removed", []Step{reading("a\nb\n"), rough(diffing(hunk(1, "-a\r", "-b"), true))}, gone, "a\r\nb\r\n"},
		{"a Read of UTF-16", []Step{reading("a\n"), running("./fix f.txt")}, "\xff\xfeb\x00\r\x00\n\x00", "\xff\xfea\x00\r\x00\n\x00"},
		{"a Read of mixed endings", []Step{reading("a\nb\n"), running("sed -i s/a/c/ f.txt")}, "c\r\nb\n", unknown},
		{"a Read that lost bytes", []Step{reading("\ufffda\n"), running("rm f.txt")}, gone, unknown},
		{"a Read that lost bytes which a diff keeps", []Step{reading("\ufffd\na\n"), diffing(hunk(1, " \ufffd", "-a", "+b"), false)}, "\x93\nb\n", "\x93\na\n"},
		{"a Read before a pattern was written", []Step{reading("a\n"), running("sed -i s/a/b/ *.txt")}, "b\n", "a\n"},
		{"a Read before its folder was removed", []Step{reading("a\n"), running("rm -rf /app")}, gone, "a\n"},
		{"a Read after a pattern was written", []Step{running("sed -i s/a/b/ *.txt"), reading("b\n"), running("rm f.txt")}, gone, unknown},
		{"a Read after another pattern was", []Step{running("sed -i s/a/b/ *.md"), reading("b\n"), running("rm f.txt")}, gone, "b\n"},
		{"a diff of a whole file that has grown since", []Step{diffing(hunk(1, "-a", "+b", " c"), false)}, "b\nc\nmine\n", "a\nc\n"},
		{"a diff of the end of a file that has grown since", []Step{diffing(hunk(2, " 2", " 3", " 4", "-a", "+b"), false)}, "1\n2\n3\n4\nb\nmine\n", unknown},
		{"a first diff whose context has no newline", []Step{rough(diffing(hunk(1, "-a", "+b", " c"), false))}, "b\nc", "a\nc"},
		{"a first diff that adds a newline", []Step{rough(diffing(hunk(1, " a", "-b", "+b", "+c"), false))}, "a\nb\nc\n", "a\nb"},
		{"a first diff that adds CRs", []Step{rough(diffing(hunk(1, "-a", "-b", "+a\r", "+b"), false))}, "a\r\nb\r\n", "a\nb\n"},
		{"a first diff of a last line with no newline", []Step{rough(diffing(hunk(1, " a", "-b", "+c"), false))}, "a\nc", unknown},
		{"a Read before a first diff", []Step{reading("a"), rough(diffing(hunk(1, "-a"), true))}, gone, "a"},
		{"a stash that is popped", []Step{running("git stash"), running("make"), running("git stash pop"), reading("a\n"), running("rm f.txt")}, gone, "a\n"},
		{"a stash that is not", []Step{running("git stash"), reading("a\n"), running("rm f.txt")}, gone, unknown},
		{"a program that is given the name", []Step{running("./fix f.txt")}, "a\n", unknown},
		{"a diff that is cut short", []Step{diffing([]wire.Hunk{{OldStart: 1, OldLines: 9, Lines: []string{"-a"}}}, true)}, gone, unknown},
		{"a diff with absurd numbers", []Step{diffing([]wire.Hunk{{NewStart: 1 << 62, NewLines: -5, Lines: []string{"", "+"}}}, false)}, "a\n", unknown},
		{
			"a diff that holds another thread's edit, after its own",
			[]Step{overlapping(diffing(hunk(1, "-a", "-b", "+A", "+B"), false)), reading("A\nb\n"), replacing("b", "B", false, nil)},
			"A\nB\n", unknown,
		},
		{"an edit of one of two equal lines", []Step{replacing("a", "b", false, hunk(1, " b", "-a", "+b"))}, "b\nb\n", "b\na\n"},
		{"the same with no patch", []Step{replacing("a", "b", false, nil)}, "b\nb\n", unknown},
		{"an edit of all, beside text that was there", []Step{replacing("a", "b", true, hunk(1, "-  a b", "-a", "+  b b", "+b"))}, "\tb b\nb\n", "\ta b\na\n"},
		{"an edit from tabs to spaces", []Step{replacing("\ta", "  b", false, hunk(1, "-  a", "+  b"))}, "  b\n", "\ta\n"},
		{"an edit that took its newline along", []Step{replacing("a", "", false, hunk(1, " x", "-a", " y"))}, "x\r\ny\r\n", "x\r\na\r\ny\r\n"},
		{"an edit within a line of mixed endings", []Step{replacing("a", "b", false, hunk(1, "-a", "+b", " c"))}, "b\r\nc\n", "a\r\nc\n"},
		{"an edit in curly quotes", []Step{replacing(`"a"`, `"b"`, false, hunk(1, "-“a”", "+“b”"))}, "“b”\n", "“a”\n"},
		{"a Write whose patch has no indent", []Step{editing(wire.Content{Written: new("b\n"), Patch: hunk(1, "-a", "+b")})}, "b\n", "a\n"},
		{"a Write whose patch may hide tabs", []Step{editing(wire.Content{Written: new("b\n"), Patch: hunk(1, "-  a", "+b")})}, "b\n", unknown},
		{"an append to nothing", []Step{running("echo a >> f.txt")}, "a\n", unknown},
		{"a move whose target was then changed", []Step{running("mv f.txt g.txt"), running("sed -i s/a/b/ g.txt")}, gone, unknown},
	} {
		timeline := &Timeline{Dir: "/app", Turn: 1, Steps: c.steps}
		for i := range c.steps {
			step := &timeline.Steps[i]
			step.Succeeded, step.Start, step.End = true, time.Unix(int64(i), 0), later(step.End, time.Unix(int64(i), 1))
		}
		cancelStashes(timeline.Steps)
		disk := oneFile{Kind: Regular, Content: c.now}
		if c.now == gone {
			disk = oneFile{}
		}
		plan, err := Work(timeline, Sources{
			Disk: disk, Unwatched: func([]string) []string { return nil }, Committed: func(string) (string, bool) { return "", false },
		})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, change := range plan.Changes {
			got = append(got, change.Then.Content)
		}
		for _, file := range plan.LeftOut {
			if file.Name == "f.txt" {
				got = append(got, unknown)
			}
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%s: got %q, not %q", c.name, got, c.want)
		}
	}
}
