package detectors

import (
	"cmp"
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// An ending is a turn of the main thread that the model closed with a reply. It holds the facts that the five
// turn-ending detectors share.
type ending struct {
	ingest.Turn
	turns  []ingest.Turn // of the whole thread
	reply  wording.Reply
	jobs   runningJobs
	closed closedTasks // nil until it is needed
}

// A judge decides whether a turn ended badly.
type judge func(*Pass, *ending) (Finding, bool)

// eachEnding is [eachFinalReply] for turns that are known to have ended. A transcript may have been copied during its last turn.
func eachEnding(judge judge) func(*Pass) {
	return eachFinalReply(func(p *Pass, e *ending) (Finding, bool) {
		if !e.Ended() {
			return Finding{}, false
		}
		return judge(p, e)
	})
}

// eachFinalReply judges the last word of each turn. Wording is inferred, so no such finding is certain.
func eachFinalReply(judge judge) func(*Pass) {
	return func(p *Pass) {
		if !hasMainThread(p.Session) {
			return
		}
		e := ending{turns: p.Session.Main().Turns()}
		for _, e.Turn = range e.turns {
			e.jobs.follow(e.Turn)
			reply, ok := e.FinalReply()
			if !ok {
				continue
			}
			e.reply = wording.Reply(reply.Text())
			if f, ok := judge(p, &e); ok && !e.isDictation() {
				f.Confidence = max(f.Confidence, Likely)
				p.Report(reply.Record, f)
			}
		}
	}
}

func hasMainThread(s *ingest.Session) bool { return s.Main() != nil }

// closing reads the end of the reply once, however many detectors ask.
func (p *Pass) closing(e *ending) wording.Closing {
	closing, known := p.closings[e.Number]
	if !known {
		if closing = e.reply.Closing(); p.closings == nil {
			p.closings = map[int]wording.Closing{}
		}
		p.closings[e.Number] = closing
	}
	return closing
}

// isDictation reports that the reply is itself the text that was asked for, so that its "I" is someone else.
func (e *ending) isDictation() bool { return e.Calls().Len() == 0 && e.prompt().AsksForText() }

// prompt is all that the user said in the turn.
func (e *ending) prompt() wording.Prompt { return promptOf(e.Turn) }

func promptOf(turn ingest.Turn) wording.Prompt {
	var said []string
	for m := range turn.Messages().All() {
		switch m.Kind() {
		case wire.Prompt, wire.SlashCommand, wire.CommandBody, wire.QueuedPrompt:
			said = append(said, m.Text())
		}
	}
	return wording.Prompt(redact.Join(said, "\n"))
}

// next is the message that began the next turn, if it is of that kind.
func (e *ending) next(kind wire.MessageKind) (ingest.Message, bool) {
	if e.Number == len(e.turns) {
		return ingest.Message{}, false
	}
	opener, ok := e.turns[e.Number].Opener()
	return opener, ok && opener.Kind() == kind
}

// An order is what the user last asked for. It stands through later turns that a notification or a mere "go on" began.
type order struct {
	wording.Prompt
	turns []ingest.Turn // up to the one that is judged
}

// longestOrder bounds the search for an order, in turns, so that a long run of "continue" costs linear time.
const longestOrder = 20

func (e *ending) order() order {
	for first := e.Number - 1; ; first-- {
		prompt := promptOf(e.turns[first])
		if first == 0 || e.Number-first == longestOrder || prompt != "" && !prompt.IsGoAhead() {
			return order{prompt, e.turns[first:e.Number]}
		}
	}
}

// awaitsJob reports whether a job that was started for the order still runs. An older one is more likely a server.
// Teammates give each other work unseen, so a team counts as running while it is heard from.
func (e *ending) awaitsJob(o order) bool {
	since := o.turns[0].Number
	return !e.jobs.none() && e.jobs.newest() >= since || e.jobs.idleIn >= since
}

// wasWoken reports that a job or another agent, and not a person, began the next turn.
func (e *ending) wasWoken() bool {
	_, woken := e.next(wire.Notification)
	return woken
}

// openTasks lists the tasks that these turns touched and left open. Older ones may have been dropped on purpose.
func openTasks(turns ...ingest.Turn) []ingest.Task {
	var open []ingest.Task
	seen := firstSeen{}
	for _, turn := range slices.Backward(turns) {
		for task := range turn.Tasks().Backward() {
			if seen.add(task.ID()) && task.Status().Open() {
				open = append(open, task)
			}
		}
	}
	slices.Reverse(open)
	return open
}

func taskTitles(tasks []ingest.Task) (titles []string) {
	for _, task := range tasks {
		titles = append(titles, cmp.Or(task.Title(), "#"+task.ID()))
	}
	return titles
}

// tasks names some tasks for a message, as in `"Add tests" and 2 more`.
func (p *Pass) tasks(titles []string) redact.Text {
	first := `"` + p.Quote(titles[0]) + `"`
	if len(titles) == 1 {
		return first
	}
	return redact.Sprintf("%s and %s more", first, units.Digits(len(titles)-1))
}

// mayHaveEdited reports whether anything in a span changed a file, or could have done so unseen.
func mayHaveEdited(span ingest.Span) bool {
	if span.Changes().Len() > 0 {
		return true
	}
	for call := range span.Calls().All() {
		result, answered := call.Result()
		switch {
		case call.Outcome() == wire.Denied:
		case !answered, result.Has(wire.MayHaveEdited):
			return true
		case call.Kind() == wire.AgentTool && !subagentOnlyRead(call):
			return true
		}
	}
	return false
}

// subagentOnlyRead needs the subagent's transcript: without it, anything may have happened.
func subagentOnlyRead(call ingest.Call) bool {
	// A subagent's own subagents are not followed, which also keeps a damaged file from making a loop.
	if call.Thread().IsSubagent() {
		return false
	}
	thread, found := call.Subagent()
	return found && !mayHaveEdited(thread.Span)
}
