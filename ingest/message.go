package ingest

import "cmp"

// MessageKind says who spoke, or what ended a turn.
type MessageKind uint8

// The kinds of message.
const (
	Prompt       MessageKind = iota // typed or scripted; in a subagent, its task
	SlashCommand                    // the text is "/name arguments"
	CommandBody                     // what a slash command expanded to
	Notification                    // a background job ended, or another agent wrote
	QueuedPrompt                    // typed while a turn was running
	Reply                           // one block of the model's own text
	StopFeedback                    // a Stop hook sent the model back to work
	Interrupt                       // a person pressed Esc
	APIError                        // the text is the client's error message
	OutputLimit                     // the reply ran into the output token limit
	TurnLimit                       // the run reached its limit of turns
	TurnEnd                         // the client's sign that the turn ended normally
	Compaction                      // the conversation so far was replaced by a summary
	Fallback                        // the client changed model; the text is "from → to"
)

// opensTurn reports whether the model is asked to speak after such a message.
func (k MessageKind) opensTurn() bool {
	return k == Prompt || k == SlashCommand || k == Notification
}

type messageTable struct {
	factTable
	kind *column[uint8]
	body *textColumn
}

func (t *messageTable) declare() {
	t.declareRecord()
	t.kind = t.enum("kind")
	t.body = t.text("text")
}

func (t *messageTable) add(record int32, kind MessageKind, text string) {
	t.kind.add(uint8(kind))
	t.body.add(text)
	t.addFact(record)
}

// A Message is something said in a thread, or a mark of how a turn ended.
type Message struct{ fact }

// Kind says who spoke.
func (m Message) Kind() MessageKind { return MessageKind(m.b.messages.kind.at(m.row)) }

// Text is what was said, without the client's wrappers.
func (m Message) Text() string { return m.b.messages.body.at(m.row) }

// Gist is Text, but of a notification only the part that is meant for a person.
func (m Message) Gist() string {
	text := m.Text()
	if m.Kind() != Notification {
		return text
	}
	return cmp.Or(tagged(text, "summary"), between(text, "The report follows:", "</agent-message>"), text)
}
