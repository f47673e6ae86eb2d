package wire

import (
	"slices"
	"strings"

	"hushlint/ingest/substr"
)

func unknownCommandFacts(f *Facts, attachment value) {
	d := Delivery{Kind: Command, Arrival: NotDelivered, Name: "/" + attachment.field("commandName")}
	if meant := attachment.field("suggestion"); meant != "" {
		d.Loss = "the nearest command is /" + meant
	}
	f.deliver(d)
}

// removedMediaFacts reports whether an error is one after which the client takes an image out and goes on.
func removedMediaFacts(f *Facts, message string) bool {
	what, _, removed := strings.Cut(strings.TrimPrefix(message, "API Error: "), " in the conversation could not be processed and was removed")
	if removed {
		_, medium, _ := strings.Cut(what, " ")
		f.deliver(Delivery{Kind: Media, Arrival: NotDelivered, Name: medium, Loss: message})
	}
	return removed
}

// answerOf reads the details of an AskUserQuestion call. Its Name is empty if they tell of no answers.
func answerOf(details value) (d Delivery) {
	if answers := details.get("answers"); len(answers) > 0 {
		d = Delivery{Kind: Answer, Name: details.field("questions", 0, "question")}
		if !answers.contains(`"`) {
			d.Arrival = NotDelivered
		}
	}
	return d
}

// A Queue follows the prompts that wait for their turn. The zero value is empty.
type Queue struct {
	waiting []string
	taken   string // it has left the queue to open a turn, which has not opened yet
}

// maxQueued bounds the work, whatever a transcript claims.
const maxQueued = 64

// Follow takes in any record of the main thread. It reports a prompt that left the
// queue, if the record is the model's and so shows it going on without that prompt.
func (q *Queue) Follow(r *Record) (lost Delivery, ok bool) {
	switch {
	case r.raw.Type == "queue-operation":
		q.apply(r.line.field("operation"), r.line.get("content").text())
	case q.taken == "":
	case r.IsPrompt():
		q.taken = ""
	case r.IsResponse():
		lost, q.taken = Delivery{Kind: QueuedInput, Arrival: NotDelivered, Name: q.taken}, ""
		return lost, true
	}
	return Delivery{}, false
}

func (q *Queue) apply(operation, text string) {
	switch {
	case operation == "enqueue":
		q.waiting = append(q.waiting[max(len(q.waiting)-maxQueued, 0):], text)
	case operation == "popAll":
		q.waiting = nil
	case len(q.waiting) > 0:
		i := max(slices.Index(q.waiting, text), 0) // older clients do not say which
		// Commands and notifications may be dealt with by the client alone.
		if head := strings.TrimSpace(q.waiting[i]); operation == "dequeue" && !substr.AnyPrefix(head, "/", "!", "<") {
			q.taken = head
		}
		q.waiting = slices.Delete(q.waiting, i, i+1)
	}
}
