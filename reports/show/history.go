package show

import (
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/search"
	"hushlint/ingest/wire"
)

// A momentStep is a step whose own record holds no facts.
type momentStep struct {
	search.Moment
	*Step
}

// readHistories prepares the steps that only the threads' histories show.
func (b *builder) readHistories() {
	b.histories = search.Histories(b.session)
	for thread, history := range b.histories {
		add := func(at search.Moment, step *Step) {
			b.moments[thread] = append(b.moments[thread], momentStep{at, step})
		}
		for _, queued := range history.Queued {
			if wire.QueuedPassage(queued.Text).Origin == wire.FromPrompt {
				add(queued.Moment, &Step{Kind: prompt, Text: b.prose(queued.Text, queued.Near.MainTurn())})
			}
		}
		for _, drop := range history.Drops {
			for _, id := range drop.Calls {
				b.clearedIn[id] = drop.Near.MainTurn()
			}
			if len(drop.Calls) > 0 {
				add(drop.Moment, &Step{Kind: event, Text: "the client cleared " + units.Count(len(drop.Calls), "earlier result") + " from the context"})
			}
		}
	}
}

// isRewound reports whether the person took a turn of the main thread back.
func (b *builder) isRewound(turn ingest.Turn) bool {
	opener, ok := turn.Opener()
	return ok && b.histories[opener.Thread()].RewindOf(opener.Line()) != nil
}
