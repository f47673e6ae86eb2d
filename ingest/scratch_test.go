package ingest

import "testing"

func TestIsScratch(t *testing.T) {
	for _, c := range []struct {
		project, path string
		want          bool
	}{
		{"/home/dev/app", "/home/dev/app/tmp/note.txt", true},
		{"/home/dev/app", "/home/dev/app/run.log", true},
		{"/home/dev/app", "/home/dev/.cache/tool", true},
		{"/home/dev/app", "/var/folders/x/T", true},
		{"/tmp/app", "/tmp/other", true},
		{"/tmp/app", "/tmp/app/tmp/a.go", true},

		{"/home/dev/app", "/home/dev/app/template/tmp.go", false},
		{"/home/dev/temp/app/src", "/home/dev/temp/app", false},
		{"/tmp/app", "/tmp/app/a.go", false},
		{"/tmp/app/.worktrees/fix", "/tmp/app/a.go", false},
	} {
		if got := SessionIn(c.project).IsScratch(c.path); got != c.want {
			t.Errorf("%s in a session in %s: got %t", c.path, c.project, got)
		}
	}
}
