package provenance

import (
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/search"
	"hushlint/ingest/wire"
)

// A Story says how the phrase went through one session.
type Story struct {
	ID      redact.Text `json:"session_id"`
	Title   redact.Text `json:"title"`
	Project redact.Text `json:"project"`
	Threads []*Thread   `json:"threads"` // the main thread first

	// TrailEnds reports that the phrase came in the report of a subagent whose transcript was not found.
	TrailEnds bool `json:"subagent_missing"`

	Hits []*Hit `json:"-"` // those that are listed

	info *ingest.SessionInfo
}

// A Thread says whether one conversation had the phrase, and from where.
type Thread struct {
	AgentID   redact.Text `json:"agent_id"`
	AgentType redact.Text `json:"agent_type"`
	Received  *bool       `json:"received"`     // null where the client may not have recorded it
	Wrote     bool        `json:"wrote"`        // the model used the phrase
	First     redact.Text `json:"first_source"` // where the model first met or used it; empty if it never did

	// These are given for a thread that reported the phrase, or wrote it before it had received it.
	Conclusion redact.Text `json:"conclusion,omitzero"`
	Read       []Reading   `json:"read,omitzero"`
	MoreRead   int         `json:"more_read,omitzero"`

	// Closest is what the thread had received that is most like a phrase which it was the first to write.
	Closest []Neighbour `json:"closest,omitzero"`

	invented bool
}

// Standing sums the thread up. Having received the phrase outweighs having written it.
func (t *Thread) Standing() Standing {
	switch {
	case t.Received != nil && *t.Received:
		return Received
	case t.Wrote:
		return OwnWords
	case t.Received == nil:
		return PerhapsReceived
	}
	return NotReceived
}

func (t *Thread) missedIt() bool { return t.First == "" && t.Received != nil }

// A Reading is a page, file or other output that a thread took in before it used the phrase.
type Reading struct {
	Source redact.Text `json:"source"`
	Holds  bool        `json:"holds_text"`
	Caveat redact.Text `json:"caveat"` // why it may hold the text all the same
}

const (
	maxTitle    = 120
	maxReadings = 100
)

func (n *narrator) story(matches []search.Match) *Story {
	session := n.Session
	story := &Story{
		ID: n.name(session.ID), Title: n.Policy.Quote(session.Title, maxTitle), Project: n.name(session.Project),
		Threads: []*Thread{}, info: session.SessionInfo,
	}
	// Where the text is in an instruction file, a thread's silence counts only if its client records those.
	byThread, reported, inInstructions := map[*ingest.Thread][]search.Match{}, map[string]bool{}, false
	for _, m := range matches {
		byThread[m.Thread] = append(byThread[m.Thread], m)
		if m.Origin == wire.FromReport {
			reported[m.Sender] = m.Sender != ""
			story.TrailEnds = story.TrailEnds || n.subagent(m.Sender) == nil
		}
		inInstructions = inInstructions || m.Origin == wire.FromInstructions
	}
	var inventions []search.Match
	for thread, own := range byThread {
		if first := slices.IndexFunc(own, mayHaveMet); thread != nil && first >= 0 && own[first].Origin.IsOwnWords() {
			inventions = append(inventions, own[first])
		}
	}
	closest := search.Closest(session, inventions)
	for _, thread := range session.Threads {
		if thread.IsWarmup() {
			continue
		}
		t := n.thread(thread, byThread[thread], closest[thread], reported[thread.AgentID])
		if t.First == "" && inInstructions && !thread.RecordsInstructions() {
			t.Received = nil
		}
		story.Threads = append(story.Threads, t)
	}
	return story
}

func mayHaveMet(m search.Match) bool { return standingOf(m) != NotReceived }

func (n *narrator) thread(thread *ingest.Thread, matches []search.Match, closest []search.Neighbour, reported bool) *Thread {
	t := &Thread{AgentID: n.name(thread.AgentID), AgentType: n.name(thread.AgentType)}
	has := func(wanted Standing) func(search.Match) bool {
		return func(m search.Match) bool { return standingOf(m) == wanted }
	}
	if got := slices.ContainsFunc(matches, has(Received)); got || !slices.ContainsFunc(matches, has(PerhapsReceived)) {
		t.Received = &got
	}
	first := slices.IndexFunc(matches, mayHaveMet)
	if first < 0 {
		return t
	}
	t.First = n.source(matches[first])
	written := slices.IndexFunc(matches, has(OwnWords))
	t.Wrote, t.invented, t.Closest = written >= 0, written == first, n.neighbours(closest)
	if t.Wrote && (reported || t.invented) {
		t.Read, t.MoreRead = n.readings(matches[written], matches)
		t.Conclusion = n.conclude(thread, t)
	}
	return t
}

func (n *narrator) conclude(thread *ingest.Thread, t *Thread) redact.Text {
	who := redact.Capital(n.Thread(thread))
	var text redact.Text
	switch read := len(t.Read) + t.MoreRead; {
	case !t.invented:
		text = redact.Sprintf("%s had the text from %s.", who, t.First)
	case t.reworded() != "":
		text = redact.Sprintf("%s was the first to use these words, but may have reworded %s.", who, t.reworded())
	case read > 0:
		text = redact.Sprintf("%s wrote the text itself: it is not in the %s that it had received by then.", who, units.Count(read, "output"))
	default:
		text = who + " wrote the text itself, before it had read anything."
	}
	if t.invented && t.reworded() == "" && !thread.RecordsInstructions() {
		text += " But it may have had it from the system prompt, CLAUDE.md or a tool description, which its client does not record."
	}
	if thread.ReportWithheld() {
		text += " The client withheld its report from the parent."
	}
	return text
}

// readings lists the outputs that a thread took in before it wrote: those with the text first, then pages and files.
func (n *narrator) readings(written search.Match, matches []search.Match) (list []Reading, more int) {
	record, ok := written.Near()
	if !ok {
		return nil, 0
	}
	standings := map[ingest.Call]Standing{}
	for _, m := range matches {
		if call, ok := m.Call(); ok && !m.Origin.IsOwnWords() {
			standings[call] = standingOf(m)
		}
	}
	var ranked [4][]Reading
	listed := map[Reading]bool{}
	for call := range written.Thread.Calls().All() {
		result, answered := call.Result()
		arrivedInTime := answered && !record.Before(result.Record)
		if !arrivedInTime || !isSource(call) && standings[call] == "" {
			continue
		}
		reading := Reading{n.call(call), standings[call] == Received, caveat(call, standings[call])}
		if rank := rankOf(call, standings[call]); !listed[reading] {
			ranked[rank], listed[reading] = append(ranked[rank], reading), true
		}
	}
	list = slices.Concat(ranked[:]...)
	return slices.Clone(list[:min(len(list), maxReadings)]), max(len(list)-maxReadings, 0)
}

func isSource(call ingest.Call) bool {
	switch call.Kind() {
	case wire.EditTool, wire.TaskListTool, wire.HandbackTool:
		return false
	}
	return call.Outcome().Ran()
}

func rankOf(call ingest.Call, s Standing) int {
	switch {
	case s != "":
		return 0
	case call.Kind() == wire.FetchTool:
		return 1
	case call.Kind() == wire.ReadTool:
		return 2
	}
	return 3
}

func caveat(call ingest.Call, s Standing) redact.Text {
	_, cut := call.Cut()
	switch {
	case s == NotReceived:
		return "the text is in a part that was not sent"
	case call.Kind() == wire.FetchTool:
		return "a summary; the page is not recorded"
	case cut && s != Received:
		return "only part of it arrived"
	}
	return ""
}
