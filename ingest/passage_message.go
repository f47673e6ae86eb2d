package ingest

import (
	"cmp"
	"strings"
)

func (p *passageReader) readAssistant() {
	r := &p.records
	for i, block := range r.blocks() {
		switch {
		case r.wire.Message.Model == syntheticModel:
			p.offer(Passage{Origin: FromClient, Receipt: ReceiptUnknown}, block.Text)
		case block.Type == "text":
			p.offer(Passage{Origin: FromReply, Receipt: NotReceived}, block.Text)
		case block.Type == "thinking":
			p.offer(Passage{Origin: FromThinking, Receipt: NotReceived}, field(r.current.text, "message", "content", i, "thinking"))
		case len(block.Input) > 0:
			p.offerValues(Passage{Origin: FromCall, Receipt: NotReceived, callID: block.ID}, block.Input)
		default: // the result of a tool that the API ran
			p.offerValues(Passage{Origin: FromResult, callID: block.ToolUseID}, block.Content)
		}
	}
}

func (p *passageReader) readUser() {
	blocks := p.records.blocks()
	for i := range blocks {
		if block := &blocks[i]; block.Type == "tool_result" {
			p.readResult(block)
		} else {
			p.offer(p.userPassage(strings.TrimSpace(block.Text)), block.Text)
		}
	}
}

func (p *passageReader) userPassage(text string) Passage {
	kind, spoken := p.records.classifyUser(text)
	switch {
	case p.records.wire.IsSummary:
		return Passage{Origin: FromSummary}
	case kind == Notification:
		return notificationPassage(text)
	case kind == StopFeedback:
		return Passage{Origin: FromHook, Name: "Stop"}
	case !spoken || kind == Interrupt || hasAnyPrefix(text, "<ide_", "<system-reminder>"):
		return Passage{Origin: FromClient}
	case p.agentID != "":
		return Passage{Origin: FromTask}
	}
	return Passage{Origin: FromPrompt}
}

func notificationPassage(text string) Passage {
	sender := cmp.Or(wordAfter(text, `<agent-message from="`), tagged(text, "task-id"))
	return Passage{Origin: FromClient, Name: "notification", sender: sender}
}

func (p *passageReader) readResult(block *wireBlock) {
	r := &p.records
	text, details := r.texts.text(block.Content), r.wire.ToolUseResult
	result := Passage{Origin: FromResult, callID: block.ToolUseID}
	if strings.HasPrefix(text, "<retrieval_status>") {
		result.sender = tagged(text, "task_id")
	}
	if p.offer(result, text) || !p.wants(alias(details)) {
		return
	}
	// Read sends these very lines, but numbered, which would break up a phrase.
	if p.offer(result, field(alias(details), "file", "content")) {
		return
	}
	if len(rawField(alias(details), "oldTodos")) == 0 { // those repeat earlier calls
		p.offerValues(Passage{Origin: FromDetails, Receipt: NotReceived, callID: block.ToolUseID}, details)
	}
}
