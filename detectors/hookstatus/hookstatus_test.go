package hookstatus

import (
	"maps"
	"slices"
	"testing"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/settings"
	"hushlint/ingest/source"
)

func TestEachRunIsCountedOnceForItsHook(t *testing.T) {
	for _, version := range []string{"", "2.1.100"} {
		s := ingesttest.NewSession("a", ingesttest.Options{Version: version})
		s.Prompt("Go.")
		s.Bash("rm a", ingesttest.Before(ingesttest.HookBlocks("guard.sh", "No.")))
		s.Bash("ls", ingesttest.Before(ingesttest.HookCrashes("guard.sh", "oops")), ingesttest.After(ingesttest.HookCrashes("gone.sh", "oops")))
		s.Bash("ls", ingesttest.Before(ingesttest.HookPasses("guard.sh", "ok")))
		s.Say("Done.", ingesttest.HookBlocks("stop.sh", "Go on."))
		elsewhere := ingesttest.NewSession("b", ingesttest.Options{Cwd: "/home/dev/other"})
		elsewhere.Prompt("Go.")
		elsewhere.Bash("ls", ingesttest.Before(ingesttest.HookCrashes("guard.sh", "oops")))

		tally := &Tally{Dir: "/home/dev/code/app", Hooks: []settings.Hook{
			{Event: settings.PreToolUse, Command: "guard.sh"}, {Event: settings.Stop, Command: "stop.sh"},
		}}
		found := source.Discover([]source.Root{{Path: ingesttest.TempDir(t, s, s.Fork("fork"), elsewhere)}}, time.Time{})
		ingest.Scan(found.Sources, ingest.Options{}, tally.Visit)
		got := tally.Status()
		guard, stop := got.InEffect[0], got.InEffect[1]
		if got.Sessions != 2 || guard.Blocked != 1 || guard.Failed != 1 || guard.LastFailure.IsZero() || stop != (Counts{Blocked: 1}) ||
			!slices.Equal(slices.Collect(maps.Keys(got.Others)), []Name{{"PostToolUse", "gone.sh"}}) {
			t.Errorf("client %q: %+v", version, got)
		}
	}
}
