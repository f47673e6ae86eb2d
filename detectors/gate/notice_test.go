package gate

import (
	"strings"
	"testing"

	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/tail"
)

func TestNotice(t *testing.T) {
	const promise = "I'll now implement it."
	breakGuard := func(s *ingesttest.Session) {
		s.Edit("app.py", ingesttest.Before(ingesttest.HookCrashes("guard.sh", "jq: not found")))
	}
	breakFormatter := func(s *ingesttest.Session) {
		s.Edit("app.py", ingesttest.After(ingesttest.HookCrashes("format.sh", "black: not found")))
	}
	sendBack := func(s *ingesttest.Session) { s.Say(promise, ingesttest.HookBlocks("hushlint hook stop", "go on")) }
	nextTurn := func(s *ingesttest.Session) {
		s.Say("Set.")
		s.Prompt("Thanks.")
	}
	type work = []func(*ingesttest.Session)
	for name, c := range map[string]struct {
		work                work
		reply, config, want string // want is the detector of the one line, if there is one
		sentBack            bool
	}{
		"a cause is one line":               {work{breakGuard, breakGuard}, "Set.", "", "hook-fail-open", false},
		"an earlier turn's was told":        {work{breakGuard, nextTurn}, "Sure.", "", "", false},
		"a guard fails again":               {work{breakGuard, nextTurn, breakGuard}, "Sure.", "", "hook-fail-open", false},
		"a lesser cause is told":            {work{breakFormatter}, "Sure.", "", "hook-error", false},
		"but not in every turn":             {work{breakFormatter, nextTurn, breakFormatter}, "Sure.", "", "", false},
		"what came before a block was told": {work{breakGuard, sendBack}, "Set.", "", "", true},
		"but not what came after":           {work{sendBack, breakGuard}, "Set.", "", "hook-fail-open", true},
		"a block speaks for itself":         {nil, promise, "", "", false},
		"what outlasts a block is told":     {work{sendBack}, promise, "", "promised-then-stopped", true},
		"a hint is not listed":              {work{edit}, "All tests pass.", "", "", false},
		"nor is a detector that is off":     {work{breakGuard}, "Set.", `disable = ["hook-fail-open"]`, "", false},
	} {
		s := ingesttest.NewSession(name, ingesttest.Options{})
		s.Prompt("Set x to 2 in app.py.")
		for _, step := range c.work {
			step(s)
		}
		s.Say(c.reply)
		live, got := &ingest.Live{Transcript: s.Path(ingesttest.TempDir(t, s)), Reply: c.reply}, "never judged"
		err := tail.LastTurn(live, func(session *ingest.Session, turn ingest.Turn) bool {
			got = Notice(session, turn, live, c.sentBack, configOf(t, c.config))
			return false
		})
		if err != nil || (got == "") != (c.want == "") || !strings.Contains(got, c.want) || strings.Contains(got, "\n") {
			t.Errorf("%s: %q, %v; want one line of %q", name, got, err, c.want)
		}
	}
}
