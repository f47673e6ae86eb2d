package wire

import (
	"cmp"
	"strings"

	"hushlint/ingest/substr"
)

// classifyUser tells a person's words from the many things that the client
// writes in the user's name. It reports false for those that are no message.
func classifyUser(r *Record, at *Context, text string) (kind MessageKind, spoken bool) {
	origin := cmp.Or(r.raw.Origin.field("kind"), "human")
	switch {
	case r.raw.IsSummary:
		return 0, false
	case strings.HasPrefix(text, "Stop hook feedback:"):
		return StopFeedback, true
	case r.raw.IsMeta && strings.HasPrefix(text, "[Your previous response had no visible output."):
		return EmptyReply, true
	case r.raw.IsMeta && origin != "peer":
		return CommandBody, at.AfterCommand && text != "" && text[0] != '<'
	case strings.HasPrefix(text, "[Request interrupted by user"):
		return Interrupt, true
	case substr.AnyPrefix(text, "<command-name>", "<command-message>"):
		return SlashCommand, true
	case substr.AnyPrefix(text, "<local-command-", "<bash-input>", "<bash-stdout>", "<bash-stderr>", "<user-memory-input>", "Unknown skill:"):
		return 0, false
	case isNotification(text) || origin != "human" && !at.Subagent:
		return Notification, true
	}
	return Prompt, true
}

func isNotification(text string) bool {
	return substr.AnyPrefix(text, "<task-notification>", "<ci-monitor-event>", "<teammate-message", "Another Claude session sent a message:")
}

// isAddedContext spots what an editor or the client puts beside a person's words.
func isAddedContext(text string) bool { return substr.AnyPrefix(text, "<ide_", "<system-reminder>") }

func userFacts(f *Facts, r *Record) {
	if r.isToolResult() {
		for i := range r.raw.Message.Content {
			f.Outputs = append(f.Outputs, Output{r, &r.raw.Message.Content[i]})
		}
		return
	}
	text := typedText(r.blocks())
	if r.raw.IsMeta && f.at.AfterCommand {
		if cut, ok := savedCutWithin(text); ok {
			f.Cuts = append(f.Cuts, cut)
		}
	}
	switch kind, spoken := classifyUser(r, f.at, text); {
	case r.raw.IsSummary:
		summaryFacts(f, text)
	case !spoken:
	case kind == Interrupt && r.line.flag("interruptedByShutdown"):
		f.say(kind, text)
		f.say(Shutdown, "")
	case kind == SlashCommand:
		f.say(kind, strings.TrimSpace(tagged(text, "command-name")+" "+tagged(text, "command-args")))
	case kind == Notification:
		notificationFacts(f, text)
		f.say(kind, text)
	default:
		f.say(kind, text)
	}
}

func typedText(blocks []block) string {
	var texts []string
	for i := range blocks {
		if text := strings.TrimSpace(blocks[i].Text.text()); text != "" && (len(blocks) == 1 || !isAddedContext(text)) {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

func userPassages(s Searcher, r *Record) {
	blocks := r.blocks()
	for i := range blocks {
		if block := &blocks[i]; block.Type == "tool_result" {
			resultPassages(s, Output{r, block})
		} else {
			text := block.Text.text()
			s.offer(userPassage(r, s.Subagent, strings.TrimSpace(text)), text)
		}
	}
}

func userPassage(r *Record, subagent bool, text string) Passage {
	switch kind, spoken := classifyUser(r, &Context{Subagent: subagent}, text); {
	case r.raw.IsSummary:
		return Passage{Origin: FromSummary}
	case kind == Notification:
		return notificationPassage(text)
	case kind == StopFeedback:
		return Passage{Origin: FromHook, Name: "Stop"}
	case !spoken || kind == Interrupt || kind == EmptyReply || isAddedContext(text):
		return Passage{Origin: FromClient}
	case subagent:
		return Passage{Origin: FromTask}
	}
	return Passage{Origin: FromPrompt}
}

func notificationPassage(text string) Passage {
	sender := cmp.Or(wordAfter(text, `<agent-message from="`), tagged(text, "task-id"))
	return Passage{Origin: FromClient, Name: "notification", Sender: sender}
}

// queuedFacts takes in a prompt or notification that arrived during a turn.
func queuedFacts(f *Facts, attachment value) {
	switch text := attachment.get("prompt").text(); {
	case isNotification(text):
		notificationFacts(f, text)
	case !attachment.flag("isMeta"):
		f.say(QueuedPrompt, text)
	}
}

func queuedPassages(s Searcher, attachment value) bool {
	text := attachment.get("prompt").text()
	if isNotification(text) || attachment.flag("isMeta") {
		return s.offer(notificationPassage(text), text)
	}
	return s.offer(Passage{Origin: FromPrompt}, text)
}
