package ingest

import (
	"cmp"
	"fmt"
	"strings"
)

// attachmentReader returns the reader for a type of attachment, or nil if the type holds no facts.
func attachmentReader(kind string) func(*reader, string) {
	switch kind {
	case "hook_success":
		return (*reader).readHookSuccess
	case "hook_non_blocking_error", "hook_error_during_execution":
		return (*reader).readHookFailure
	case "hook_cancelled":
		return (*reader).readHookCancelled
	case "hook_blocking_error":
		return (*reader).readHookBlock
	case "hook_additional_context":
		return (*reader).readHookContext
	case "async_hook_response":
		return (*reader).readAsyncHook
	case "auto_mode":
		return (*reader).readAutoMode
	case "file", "already_read_file", "directory", "pdf_reference":
		return (*reader).readMentionedFile
	case "at_mention_reference":
		return (*reader).readRefusedMention
	case "instructions":
		return (*reader).readInstructions
	case "nested_memory":
		return (*reader).readNestedInstructions
	case "read_truncation_notice":
		return (*reader).readPageNotice
	case "mcp_instructions_delta":
		return (*reader).readServerInstructions
	case "deferred_tools_delta":
		return (*reader).readServerStates
	case "prompt_snapshot", "deferred_tools_record":
		return (*reader).readToolDescriptions
	case "skill_listing":
		return (*reader).readSkillList
	case "environment":
		return (*reader).readEnvironment
	case "queued_command":
		return (*reader).readQueued
	case "max_turns_reached":
		return (*reader).readTurnLimit
	}
	return nil
}

func (r *reader) readAttachment() {
	attachment := alias(r.wire.Attachment)
	if read := attachmentReader(field(attachment, "type")); read != nil {
		read(r, attachment)
	}
}

func (r *reader) deliver(d delivery) { r.b.deliveries.add(r.record(), d) }

func (r *reader) readTurnLimit(string) { r.say(TurnLimit, "") }

func (r *reader) readAutoMode(attachment string) {
	if field(attachment, "bashFirst") == "true" {
		r.deliver(delivery{kind: BashFirst, name: cmp.Or(field(attachment, "bashFirstSteer"), "strict")})
	}
}

func (r *reader) readEnvironment(attachment string) {
	for _, dir := range listField[string](attachment, "snapshot", "additionalWorkingDirectories") {
		r.session.addRoot(strings.Clone(r.resolve(dir)))
	}
}

func (r *reader) readMentionedFile(attachment string) {
	name := field(attachment, "filename")
	if name == "" {
		name = field(attachment, "path")
	}
	file := alias(rawField(attachment, "content", "file"))
	d := delivery{kind: MentionedFile, name: r.resolve(name), size: numberAfter(field(file, "numLines"), "")}
	if field(attachment, "truncated") == "true" {
		d.arrival, d.note = Partial, fmt.Sprintf("only the first %d of %s lines arrived", d.size, field(file, "totalLines"))
	}
	r.deliver(d)
}

func (r *reader) readRefusedMention(attachment string) {
	note := "it was not attached"
	if size := numberAfter(field(attachment, "fileSize"), ""); size > 0 {
		note = fmt.Sprintf("at %d KB it was too large to attach", size>>10)
	}
	for _, name := range listField[string](attachment, "mentions") {
		r.deliver(delivery{kind: MentionedFile, arrival: NotDelivered, name: r.resolve(name), note: note})
	}
}

func (r *reader) readInstructions(attachment string) {
	for _, file := range listField[wireItem](attachment, "files") {
		text := r.texts.text(file.Content)
		d := delivery{kind: Instructions, name: r.resolve(file.Path), text: text, size: characters(text)}
		if file.Type == "AutoMem" {
			d.kind = Memory
			warning, ok := strings.CutPrefix(lastLine(strings.TrimSpace(text)), "> WARNING: ")
			if ok && strings.Contains(warning, "Only part of it was loaded") {
				d.arrival = Partial
				d.note, _, _ = strings.Cut(warning, ` ("`) // the rest quotes the file and advises the model
			}
		}
		r.deliver(d)
	}
}

func (r *reader) readNestedInstructions(attachment string) {
	text := field(attachment, "content", "content")
	r.deliver(delivery{
		kind: NestedInstructions,
		name: r.resolve(field(attachment, "path")),
		text: text,
		size: characters(text),
		note: strings.Join(listField[string](attachment, "content", "globs"), "\n"),
	})
}
