package wire

import (
	"strings"

	"hushlint/ingest/substr"
)

// An audit reads nothing of what is in this file: show and trace go back to the records for it.

// A Branch is a record in the user's name, as part of the tree that a thread's records form.
type Branch struct {
	Parent  Key
	Prompt  bool // a person's words
	Command bool // a slash command, which the client may answer alone
	// MayRewind reports that sharing a parent with an earlier prompt shows a rewind.
	MayRewind bool
}

// AsBranch reports false for a tool result, and for a record that does not say what it follows.
func (r *Record) AsBranch() (b Branch, ok bool) {
	if !r.IsPrompt() || len(r.line.get("parentUuid")) == 0 {
		return b, false
	}
	kind, spoken := classifyUser(r, &Context{}, typedText(r.blocks()))
	b.Prompt, b.Command = spoken && kind == Prompt, spoken && kind == SlashCommand
	// 1.0 clients hang one local command after another on the same parent, and a cleared session starts with none.
	if parent := r.line.field("parentUuid"); parent != "" {
		b.Parent, b.MayRewind = KeyOf(parent), b.Prompt || r.Version >= HasRewind && kind != Notification
	} else {
		b.Parent, b.MayRewind = KeyOf(r.SessionID), b.Prompt || b.Command
	}
	return b, true
}

// Kept returns the first and last record that a compaction left as they were. It reports false for any other record.
func (r *Record) Kept() (first, last Key, compacted bool) {
	if r.subtype() != "compact_boundary" {
		return 0, 0, false
	}
	segment := r.line.get("compactMetadata", "preservedSegment")
	return KeyOf(segment.field("headUuid")), KeyOf(segment.field("tailUuid")), true
}

// Cleared lists the calls whose results the client took out of the context here, and the attachments that went with them.
func (r *Record) Cleared() (callIDs, recordIDs []string) {
	if r.subtype() != "microcompact_boundary" {
		return nil, nil
	}
	cleared := r.line.get("microcompactMetadata")
	return cleared.get("compactedToolIds").strings(), cleared.get("clearedAttachmentUUIDs").strings()
}

// IsStanding reports whether the record holds what goes with every request, whatever becomes of the conversation.
func (r *Record) IsStanding() bool {
	kind := r.raw.Attachment.field("type")
	return kind == "instructions" || kind == "prompt_snapshot"
}

// Absorb follows the queue through a record. It returns the message that the record adds,
// or the one that it takes off to be given to the model in the middle of a turn.
func (q *Queue) Absorb(r *Record) (added, delivered string) {
	if r.raw.Type != "queue-operation" {
		return "", ""
	}
	operation, text := r.line.field("operation"), r.line.get("content").text()
	if operation == "enqueue" {
		added = text
	} else if operation == "remove" && len(q.waiting) > 0 {
		if delivered = text; text == "" {
			delivered = q.waiting[0]
		}
	}
	q.apply(operation, text)
	return added, delivered
}

// QueuedPassage says what a message from the queue was to the model.
func QueuedPassage(text string) Passage {
	if isNotification(text) {
		return notificationPassage(text)
	}
	return Passage{Origin: FromPrompt}
}

// An Account is what a result says of how its call went.
type Account struct {
	// Lead and Error are the client's own words for a call that did not succeed, and the text that came with them.
	Lead, Error string

	// FirstLine, Lines and TotalLines say what a Read sent. Each is 0 if it is not on record.
	FirstLine, Lines, TotalLines int64
}

// Account reads the result of one of the calls that the record answers.
func (r *Record) Account(callID string, outcome Outcome) Account {
	for _, block := range r.blocks() {
		switch {
		case block.ToolUseID != callID:
		case outcome != Succeeded:
			return errorAccount(block.Content.text())
		case len(r.blocks()) == 1 && r.details().contains(`"numLines"`):
			file := r.details().get("file")
			return Account{FirstLine: file.number("startLine"), Lines: file.number("numLines"), TotalLines: file.number("totalLines")}
		default:
			return numberedAccount(block.Content.text())
		}
	}
	return Account{}
}

func errorAccount(text string) Account {
	text = strings.TrimSuffix(strings.TrimPrefix(withoutReminders(text), "<tool_use_error>"), "</tool_use_error>")
	switch first, rest, _ := strings.Cut(text, "\n"); {
	case strings.HasPrefix(first, "Exit code "):
		return Account{Lead: first, Error: rest}
	case strings.HasPrefix(first, "The user doesn't want"):
		_, said, _ := strings.Cut(text, "the user said:")
		said, _, _ = strings.Cut(said, "\n\nNote: ")
		return Account{Lead: "The user refused", Error: strings.Join(strings.Fields(said), " ")}
	}
	return Account{Error: text}
}

// numberedAccount counts the lines that a Read sent, where the client kept no details, as in a subagent.
func numberedAccount(text string) (a Account) {
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(line, " ")
		if rest := strings.TrimLeft(line, "0123456789"); len(rest) < len(line) && substr.AnyPrefix(rest, "\t", "→") {
			if a.Lines++; a.Lines == 1 {
				a.FirstLine = numberAfter(line[:len(line)-len(rest)], "")
			}
		}
	}
	return a
}
