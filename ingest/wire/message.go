package wire

import (
	"cmp"
	"slices"
	"strings"
)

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
	Budget                          // the run has a limit on its cost; the text is the dollars that remain
	EmptyReply                      // the model's response showed nothing, and the client asked again
	Halted                          // a hook ended the turn; the text is its reason
	Shutdown                        // the interrupt before it was the client being shut down
	Scheduled                       // a timer, not a person, set the model to work
	TurnEnd                         // the client's sign that the turn ended normally
	Compaction                      // the conversation so far was replaced by a summary
	Fallback                        // the client changed model; the text is "from → to", and perhaps why
)

// OpensTurn reports whether the model is asked to speak after such a message.
func (k MessageKind) OpensTurn() bool {
	return k == Prompt || k == SlashCommand || k == Notification
}

// A Message is something said in a thread, or a mark of how a turn ended.
type Message struct {
	Kind MessageKind
	Text string // without the client's wrappers
}

// Gist is Text, but of a notification only the part that is meant for a person.
func (m Message) Gist() string {
	if m.Kind != Notification {
		return m.Text
	}
	return cmp.Or(tagged(m.Text, "summary"), between(m.Text, "The report follows:", "</agent-message>"), m.Text)
}

// WarmupTask is the prompt of the subagents that 2.0 clients start by themselves.
const WarmupTask = "Warmup"

func systemFacts(f *Facts, r *Record) {
	switch r.subtype() {
	case "turn_duration":
		f.say(TurnEnd, "")
	case "stop_hook_summary":
		stopSummaryFacts(f, r.line)
		f.say(TurnEnd, "")
	case "scheduled_task_fire":
		f.Jobs = append(f.Jobs, Job{wakeUp, JobCompleted})
		f.say(Scheduled, "")
	case "informational":
		overrideFacts(f, r.line)
	case "compact_boundary":
		f.say(Compaction, r.line.field("compactMetadata", "trigger"))
	case "model_fallback":
		fallbackFacts(f, r.line, "")
	case "model_refusal_fallback":
		fallbackFacts(f, r.line, " (after a refusal)")
	case "model_consent_fallback":
		fallbackFacts(f, r.line, " (for want of consent)")
	}
}

func systemPassages(s Searcher, r *Record) {
	s.offer(Passage{Origin: FromClient, Receipt: ReceiptUnknown, Name: r.subtype()}, r.line.field("content"))
}

// fallbackFacts reads the client's note that it changed model. The reason is left out for an overloaded one.
func fallbackFacts(f *Facts, note value, reason string) {
	f.say(Fallback, note.field("originalModel")+" → "+note.field("fallbackModel")+reason)
}

// serverFallbackFacts notes that the API itself had another model answer.
func serverFallbackFacts(f *Facts, r *Record) {
	if !r.raw.Message.Usage.contains(`back_message"`) {
		return
	}
	attempts := slices.Collect(r.raw.Message.Usage.get("iterations").elements())
	if i := slices.IndexFunc(attempts, isFallback); i >= 0 {
		from := cmp.Or(r.line.field("requestedModel"), "the model asked for")
		if i > 0 {
			from = cmp.Or(attempts[0].field("model"), from)
		}
		f.say(Fallback, from+" → "+attempts[i].field("model")+" (by the API)")
	}
}

// summaryFacts looks for the client's note that it had to leave the start of the conversation out.
func summaryFacts(f *Facts, summary string) {
	if note := lastLine(summary); strings.HasPrefix(note, "Note: ") && strings.Contains(note, "is NOT covered by this summary") {
		f.deliver(Delivery{Kind: Summary, Arrival: Partial, Name: "of the conversation", Characters: characters(summary)})
	}
}
