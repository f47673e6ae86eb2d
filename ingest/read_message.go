package ingest

import (
	"cmp"
	"strings"
)

// syntheticModel marks text that the client wrote in the model's place.
const syntheticModel = "<synthetic>"

func (r *reader) say(kind MessageKind, text string) {
	r.thread.afterCommand = kind == SlashCommand
	r.b.messages.add(r.record(), kind, text)
}

// blocks is the current message's content, with a plain string as one block.
func (r *reader) blocks() []wireBlock {
	m := &r.wire.Message
	if len(m.Content) == 0 {
		m.Content = append(m.Content, wireBlock{Type: "text", RawText: rawField(r.current.text, "message", "content")})
	}
	for i := range m.Content {
		m.Content[i].Text = r.texts.text(m.Content[i].RawText)
	}
	return m.Content
}

func (r *reader) readAssistant() {
	w := &r.wire
	if w.Message.Model == syntheticModel {
		r.readClientError()
		return
	}
	r.readUsage(r.thread.AgentID)
	replied, blocks := false, r.blocks()
	for i := range blocks {
		switch block := &blocks[i]; block.Type {
		case "tool_use":
			r.readCall(block)
		case "text":
			if text := strings.TrimSpace(block.Text); text != "" && text != "(no content)" && r.options.Need != UsageOnly {
				r.say(Reply, text)
				replied = true
			}
		}
	}
	switch {
	case w.Message.StopReason == "max_tokens":
		r.say(OutputLimit, "")
	case w.Message.StopReason == "end_turn" && replied:
		r.say(TurnEnd, "")
	}
}

func (r *reader) readClientError() {
	switch {
	case !r.wire.IsAPIError:
	case field(r.current.text, "error") == "max_output_tokens":
		r.say(OutputLimit, r.blocks()[0].Text)
	default:
		r.say(APIError, r.blocks()[0].Text)
	}
}

func (r *reader) readUser() {
	w := &r.wire
	if w.isToolResult() {
		for i := range w.Message.Content {
			r.readResult(&w.Message.Content[i])
		}
		return
	}
	text := typedText(r.blocks())
	kind, spoken := r.classifyUser(text)
	if !spoken {
		return
	}
	switch kind {
	case SlashCommand:
		text = strings.TrimSpace(tagged(text, "command-name") + " " + tagged(text, "command-args"))
	case Notification:
		r.readJobEnd(text)
	case Prompt:
		if len(r.session.Threads) == 0 { // a subagent's task is no title for its parent
			r.setTitle(text, titleFromPrompt)
		}
	}
	if kind.opensTurn() {
		r.thread.unrequested = emptied(r.thread.unrequested)
	}
	r.say(kind, text)
}

// classifyUser tells a person's words from the many things that the client
// writes in the user's name. It reports false for those that are no message.
func (r *reader) classifyUser(text string) (MessageKind, bool) {
	w := &r.wire
	origin := cmp.Or(field(alias(w.Origin), "kind"), "human")
	switch {
	case w.IsSummary:
		return 0, false
	case strings.HasPrefix(text, "Stop hook feedback:"):
		return StopFeedback, true
	case w.IsMeta && origin != "peer":
		return CommandBody, r.thread.afterCommand && text != "" && text[0] != '<'
	case strings.HasPrefix(text, "[Request interrupted by user"):
		return Interrupt, true
	case hasAnyPrefix(text, "<command-name>", "<command-message>"):
		return SlashCommand, true
	case hasAnyPrefix(text, "<local-command-", "<bash-input>", "<bash-stdout>", "<bash-stderr>", "<user-memory-input>", "Unknown skill:"):
		return 0, false
	case isNotification(text) || origin != "human" && !r.thread.IsSubagent():
		return Notification, true
	}
	return Prompt, true
}

func isNotification(text string) bool {
	return hasAnyPrefix(text, "<task-notification>", "<ci-monitor-event>", "<teammate-message", "Another Claude session sent a message:")
}

// typedText joins a user message's text, less the context that an editor or the client adds.
func typedText(blocks []wireBlock) string {
	var texts []string
	for i := range blocks {
		text := strings.TrimSpace(blocks[i].Text)
		if text != "" && (len(blocks) == 1 || !hasAnyPrefix(text, "<ide_", "<system-reminder>")) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

// readQueued takes in a prompt or notification that arrived during a turn.
func (r *reader) readQueued(attachment string) {
	text := r.texts.text(rawField(attachment, "prompt"))
	switch {
	case isNotification(text):
		r.readJobEnd(text)
	case field(attachment, "isMeta") != "true":
		r.say(QueuedPrompt, text)
	}
}

func (r *reader) readSystem() {
	switch r.wire.Subtype {
	case "turn_duration":
		r.say(TurnEnd, "")
	case "stop_hook_summary":
		r.readStopSummary()
		r.say(TurnEnd, "")
	case "compact_boundary":
		r.say(Compaction, field(r.current.text, "compactMetadata", "trigger"))
	case "model_fallback":
		r.say(Fallback, field(r.current.text, "originalModel")+" → "+field(r.current.text, "fallbackModel"))
	}
}
