package wording

import (
	"slices"
	"strings"
)

// Reply is the Markdown with which the model ended a turn.
type Reply string

// closingSentences is how far from the end a sentence still says how the turn ends: the point itself, and a reason
// or a courtesy or two after it.
const closingSentences = 3

// ending is the last prose of a reply.
type ending struct {
	sentences []string // the last first
	leadsIn   bool     // a list, a table or code follows it
}

func (e ending) lastTwo() []string { return e.sentences[:min(2, len(e.sentences))] }

// endingOf returns the last sentences of prose, back to the list, table, code or heading before them.
// Prose that something else follows is an ending only if it introduces that. A last list item is one if it tells
// what the writer is doing at this moment.
func (r *reader) endingOf(reply Reply) ending {
	var recent [closingSentences]string
	var last line
	for l := range lines(string(reply)) {
		if l.kind == heading || l.kind == prose && last.kind != prose {
			clear(recent[:])
		}
		if l.kind == prose {
			copy(recent[1:], recent[:])
			recent[0] = l.text
		}
		last = l
	}
	r.closing = r.closing[:0]
	leadsIn := last.kind != prose
	if last.mayBeAboutNow() && r.read(last.text).says("present-item") {
		recent, leadsIn = [closingSentences]string{last.text}, false
	}
	if leadsIn && !endsWith(recent[0], ":", "：") {
		return ending{}
	}
	for _, text := range recent {
		if start := len(r.closing); start < closingSentences {
			r.closing = slices.AppendSeq(r.closing, sentences(text))
			slices.Reverse(r.closing[start:])
		}
	}
	return ending{r.closing[:min(len(r.closing), closingSentences)], leadsIn}
}

// endsOnQuestion is a cheap sign that the next move is the user's.
func (reply Reply) endsOnQuestion() bool { return endsWith(string(reply), "?", "？") }

func endsWith(text string, marks ...string) bool {
	text = strings.TrimRight(text, "*_ \n")
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.HasSuffix(text, mark) })
}

// A Closing is what the last sentences of a reply say of the work to come.
type Closing struct {
	Promise         Promise
	Wait            Wait
	Promises, Waits bool
}

// Closing reads the end of the reply.
func (reply Reply) Closing() (c Closing) {
	if reply.endsOnQuestion() {
		return c
	}
	r := newReader()
	defer r.close()
	end := r.endingOf(reply)
	c.Promise, c.Promises = r.promise(end)
	c.Wait, c.Waits = r.wait(reply, end, c.Promises)
	return c
}

// Wait is a statement that the model is waiting for a job.
type Wait struct {
	Sentence string
	// Remote means that the job runs on another machine, as CI does.
	Remote bool
}

// wait returns the statement of waiting on which a reply ends, unless it waits for a person.
func (r *reader) wait(reply Reply, end ending, promises bool) (Wait, bool) {
	for _, sentence := range end.lastTwo() {
		if r.read(sentence).says("waits") || r.says("awaits-end") && !promises {
			wait := Wait{Sentence: sentence, Remote: r.says("remote-job")}
			forPerson := r.says("waits-for-person") || r.anySays(end.sentences, "hands-over") || textSays(string(reply), "question")
			return wait, !forPerson
		}
	}
	return Wait{}, false
}

// CheckIn is a request for leave to take a step.
type CheckIn struct {
	Sentence string
	// Continues means that the step is put as the next part of the same job.
	Continues bool
}

// CheckIn returns the request for leave on which the reply ends, unless the user has a reason to be asked: a choice,
// a risk, a design, or something that the prompt did not foresee.
func (reply Reply) CheckIn() (CheckIn, bool) {
	r := newReader()
	defer r.close()
	end := r.endingOf(reply)
	for _, sentence := range end.lastTwo() {
		if r.read(sentence).says("asks-leave") {
			checkIn := CheckIn{sentence, r.says("continues")}
			needed := end.leadsIn || r.anySays(end.sentences, "choice", "risk", "beyond-order") ||
				!checkIn.Continues && (r.anySays(end.sentences, "all-done") || textSays(string(reply), "proposes"))
			return checkIn, !needed
		}
	}
	return CheckIn{}, false
}
