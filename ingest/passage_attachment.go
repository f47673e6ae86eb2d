package ingest

import (
	"cmp"
	"strings"
)

// readAttachment prefers the attachment's own fields, which say where a text
// came from, to its rendering, which says only that it was sent.
func (p *passageReader) readAttachment() {
	attachment := alias(p.records.wire.Attachment)
	kind := field(attachment, "type")
	taken, known := p.readKnownAttachment(kind, attachment)
	if taken {
		return
	}
	note := Passage{Origin: FromClient, Name: strings.ReplaceAll(kind, "_", " ")}
	rendered := rawField(p.records.current.text, "rendered")
	if !p.offerValues(note, rendered) && !known && len(rendered) <= len("null") {
		note.Receipt = ReceiptUnknown
		p.offerValues(note, bytesOf(attachment))
	}
}

func (p *passageReader) readKnownAttachment(kind, attachment string) (taken, known bool) {
	switch kind {
	case "instructions":
		for _, file := range listField[wireItem](attachment, "files") {
			taken = p.offer(Passage{Origin: FromInstructions, Name: file.Path}, p.records.texts.text(file.Content)) || taken
		}
	case "nested_memory":
		path := field(attachment, "path")
		taken = p.offer(Passage{Origin: FromInstructions, Name: path}, field(attachment, "content", "content")) ||
			p.offer(Passage{Origin: FromInstructions, Name: path, Receipt: NotReceived}, field(attachment, "content", "rawContent"))
	case "file":
		taken = p.offer(Passage{Origin: FromMention, Name: field(attachment, "filename")}, field(attachment, "content", "file", "content"))
	case "directory":
		taken = p.offer(Passage{Origin: FromMention, Name: field(attachment, "path")}, field(attachment, "content"))
	case "already_read_file": // a copy of what was sent earlier
	case "prompt_snapshot", "deferred_tools_record":
		taken = p.readTools(attachment)
	case "mcp_instructions_delta":
		for _, block := range listField[string](attachment, "addedBlocks") {
			heading, text, _ := strings.Cut(block, "\n")
			taken = p.offer(Passage{Origin: FromServer, Name: strings.TrimPrefix(heading, "## ")}, text) || taken
		}
	case "skill_listing":
		taken = p.offer(Passage{Origin: FromSkillList}, field(attachment, "content"))
	case "queued_command":
		text := p.records.texts.text(rawField(attachment, "prompt"))
		passage := Passage{Origin: FromPrompt}
		if isNotification(text) || field(attachment, "isMeta") == "true" {
			passage = notificationPassage(text)
		}
		taken = p.offer(passage, text)
	default:
		isHook := strings.HasPrefix(kind, "hook_") || kind == "async_hook_response"
		return isHook && p.readHook(kind, attachment), isHook
	}
	return taken, true
}

func (p *passageReader) readTools(attachment string) bool {
	taken := p.offerValues(Passage{Origin: FromSystemPrompt}, rawField(attachment, "systemPrompt"))
	for _, list := range [...]string{"tools", "entries"} {
		for _, tool := range listField[rawJSON](attachment, list) {
			taken = p.offerValues(Passage{Origin: FromDescription, Name: field(alias(tool), "name")}, tool) || taken
		}
	}
	return taken
}

func (p *passageReader) readHook(kind, attachment string) bool {
	var w wireHook
	decode(attachment, &w)
	output := Passage{Origin: FromHook, Name: cmp.Or(w.Name, w.Event)}
	if kind != "hook_system_message" { // that is for the person
		for _, text := range p.records.hookContext(&w) {
			if p.offer(output, text) {
				return true
			}
		}
	}
	if p.offer(output, field(attachment, "blockingError", "blockingError")) {
		return true
	}
	output.Receipt = NotReceived
	if kind == "async_hook_response" {
		output.Receipt = ReceiptUnknown
	}
	return p.offer(output, w.Stdout) || p.offer(output, w.Stderr) || p.offerValues(output, w.Content)
}
