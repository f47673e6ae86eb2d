package locate_test

import (
	"testing"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/locate"
	"hushlint/ingest/source"
)

func TestLatestOfAProject(t *testing.T) {
	var sessions []*ingesttest.Session
	for day, dir := range []string{"/home/dev/app", "/home/dev/app/.claude/worktrees/fix", "/home/dev/app-two", "/home/dev", "/home/dev/shop"} {
		s := ingesttest.NewSession(dir, ingesttest.Options{Cwd: dir, Start: time.Date(2026, 12, 1+day, 0, 0, 0, 0, time.UTC)})
		s.Prompt("Go.")
		sessions = append(sessions, s)
	}
	found := source.Discover([]source.Root{{Path: ingesttest.TempDir(t, sessions...)}}, time.Time{})
	for dir, want := range map[string]string{
		"/home/dev/app":     sessions[1].ID, // a worktree is part of its repository
		"/home/dev/app/src": sessions[1].ID,
		"/home/dev":         sessions[3].ID,
		"/home/dev/other":   "", // the home folder is not everything's project
	} {
		got := ""
		if latest, ok := locate.Latest(found, ingest.Filter{}, func(s *ingest.SessionInfo) bool { return s.Covers(dir) }); ok {
			got = latest.ID
		}
		if got != want {
			t.Errorf("in %s: got %q, want %q", dir, got, want)
		}
	}
}
