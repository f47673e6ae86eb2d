package provenance

import (
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest/search"
	"hushlint/ingest/wire"
)

// A fate says what became of a passage that left the context.
type fate struct {
	lost  bool // no other passage kept the phrase there
	words redact.Text
}

// turnOf counts a rewind to the turn that it began, though a local command may come before that turn's prompt.
func turnOf(d *search.Drop) int {
	if d.Cause == search.Rewind && d.Near.Line() < d.Line {
		return min(d.Near.MainTurn()+1, len(d.Near.Thread().Turns()))
	}
	return d.Near.MainTurn()
}

// describeDrop completes "The text was".
func describeDrop(d *search.Drop) redact.Text {
	how, turn := redact.Text("dropped by a compaction"), turnOf(d)
	switch d.Cause {
	case search.Rewind:
		return "dropped by a rewind before turn " + units.Digits(turn)
	case search.Cleared:
		how = "cleared from the context"
	}
	if turn > 0 {
		how += " in turn " + units.Digits(turn)
	}
	return how
}

// fateOf follows the phrase from a passage that was dropped, through the thread's others, to where the model first lacks it.
func (n *narrator) fateOf(dropped search.Match, matches []search.Match) fate {
	held := slices.DeleteFunc(slices.Clone(matches), func(m search.Match) bool {
		return m.Thread != dropped.Thread || !m.WasInContext() || m.Origin == wire.FromThinking // thinking may not be sent again
	})
	slices.SortStableFunc(held, func(a, b search.Match) int { return a.Entered - b.Entered })
	last, again := dropped.Drop, redact.Text("")
	for _, m := range held {
		if m.Entered > last.Line {
			again = " It is next in " + n.sourceAndTurn(m) + "."
			break
		}
		if m.Drop == nil {
			return fate{words: redact.Sprintf("The text was %s, but stayed in %s.", describeDrop(dropped.Drop), n.sourceAndTurn(m))}
		}
		if m.Drop.Line > last.Line {
			last = m.Drop
		}
	}
	words := "The text was " + describeDrop(last)
	if last.Cause == search.Compaction {
		words += ", whose summary does not have these words"
	}
	return fate{true, words + "." + again}
}

func (n *narrator) sourceAndTurn(m search.Match) redact.Text {
	if turn := m.Turn(); turn > 0 {
		return n.source(m) + " (turn " + units.Digits(turn) + ")"
	}
	return n.source(m)
}
