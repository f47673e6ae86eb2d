package slashpath

import "testing"

func TestResolve(t *testing.T) {
	for _, c := range []struct{ dir, path, want string }{
		{"/home/dev/app", "src/../a.go", "/home/dev/app/a.go"},
		{"/home/dev/app", "~/notes.md", "/home/dev/notes.md"},
		{"/home/dev/app", `odd\name`, `/home/dev/app/odd\name`},
		{"/home/dev/app", "cafe\u0301.md", "/home/dev/app/caf\u00e9.md"},
		{"C:/app", `src\a.go`, "C:/app/src/a.go"},
		{"C:/app", `d:\data\b.go`, "D:/data/b.go"},
		{"/home/dev/app", "", ""},
	} {
		if got := Resolve(c.dir, "/home/dev", c.path); got != c.want {
			t.Errorf("%q from %q: got %q, want %q", c.path, c.dir, got, c.want)
		}
	}
}

func TestWithinGoesByWholeNames(t *testing.T) {
	for path, want := range map[string]bool{"/app": true, "/app/a.go": true, "/apple": false, "/": false} {
		if got := Within("/app", path); got != want {
			t.Errorf("%s: got %v", path, got)
		}
	}
}

func TestProjectFoldsWorktreesIntoTheirRepository(t *testing.T) {
	for dir, want := range map[string]string{"/app/.claude/worktrees/fix/src": "/app", `c:\app\.worktrees\fix`: `C:\app`, "/app/src": "/app/src"} {
		if got := Project(dir); got != want {
			t.Errorf("%s: got %s, want %s", dir, got, want)
		}
	}
}
