package wire

import (
	"cmp"
	"strings"
)

// DeliveryKind says what the client put before the model.
type DeliveryKind uint8

// The kinds of delivery.
const (
	Instructions       DeliveryKind = iota // CLAUDE.md and its kin, at the start; Name is the path
	Memory                                 // MEMORY.md; Name is the path
	NestedInstructions                     // a folder's CLAUDE.md or a path rule, loaded on a touch; Items are a rule's globs
	MentionedFile                          // Name is the path
	MentionedFolder                        // Name is the path; Lines counts the names of one that was cut
	HookContext                            // Name is the hook
	BashFirst                              // the steer towards Bash; Name is its wording
	ToolDescription                        // kept only when cut; Name is the MCP tool
	ServerInstructions                     // kept only when cut; Name is the MCP server
	ServerTools                            // Name is the MCP server; NotDelivered if it failed to start; Items are the tools withdrawn
	SkillList                              // kept only when cut; Items are the skills affected, Text the person's own that came as bare names
	SubagentReport                         // Name is the agent's id; Text is kept only if short; NotDelivered if an error took its place; Items has a call that it printed
	Tool                                   // kept only when left out; Name is the MCP tool
	Skill                                  // the model loaded it
	CarriedSkill                           // given again after a compaction
	Summary                                // of a compaction, kept only when it leaves out the start
	Command                                // a slash command, kept only when the client did not know it
	Media                                  // kept only when the API refused it; Name is "image" or the like
	QueuedInput                            // kept only when it opened no turn; Name is the prompt
	Answer                                 // to a question of the model's; Name is the question
)

func (k DeliveryKind) String() string {
	return cmp.Or(deliveryNames[k], "note")
}

var deliveryNames = [256]string{
	Instructions: "instructions", Memory: "memory", NestedInstructions: "instructions", MentionedFile: "@-file", MentionedFolder: "@-file",
	HookContext: "hook context", BashFirst: "Bash-first steer", ToolDescription: "tool description",
	ServerInstructions: "MCP instructions", ServerTools: "MCP server", SkillList: "skill list", Tool: "MCP tool",
	Skill: "skill", CarriedSkill: "skill", Summary: "summary", Command: "command", Media: "attached",
	QueuedInput: "queued prompt", Answer: "answer to",
}

// Instructs reports whether such a delivery is a file of instructions, with Text.
func (k DeliveryKind) Instructs() bool { return k.AtStart() || k == NestedInstructions }

// Mentioned reports whether a prompt asked for such a delivery with @.
func (k DeliveryKind) Mentioned() bool { return k == MentionedFile || k == MentionedFolder }

// AtStart reports whether such a file is loaded before a thread's first request.
func (k DeliveryKind) AtStart() bool { return k == Instructions || k == Memory }

// Arrival says how much of a delivery reached the model.
type Arrival uint8

// The degrees of arrival.
const (
	Whole Arrival = iota
	Partial
	NotDelivered
	Withdrawn // the model had it, and no longer does
)

// A Delivery is something that the client gave the model unasked, or failed to.
type Delivery struct {
	Kind       DeliveryKind
	Arrival    Arrival
	Name       string
	Text       string   // what arrived of an instruction file, or of a description that was cut
	Loss       string   // what went missing, or why
	Items      []string // see DeliveryKind
	Characters int64    // how many arrived, where that is known
	Lines      int64    // how many of a mentioned file arrived
	Pages      int64    // how many a mentioned PDF has
}

// An attachmentType says how to read one type of attachment. A type that is not
// listed holds no facts, and is searched as a note of the client's.
type attachmentType struct {
	facts func(*Facts, value)
	// onlyWith is text without which a frequent attachment holds no facts, so that its line is skipped.
	onlyWith string
	// passages reports whether one was taken. It is set where the fields say where a text came from.
	passages func(Searcher, value) bool
}

var attachmentTypes = map[string]attachmentType{
	"hook_success":                {facts: hookFacts(judgeSuccess), passages: hookPassages},
	"hook_non_blocking_error":     {facts: hookFacts(judgeCrash), passages: hookPassages},
	"hook_error_during_execution": {facts: hookFacts(judgeCrash), passages: hookPassages},
	"hook_cancelled":              {facts: hookFacts(judgeCancelled), passages: hookPassages},
	"hook_blocking_error":         {facts: hookFacts(judgeBlock), passages: hookPassages},
	"hook_additional_context":     {facts: hookFacts(judgeContext), passages: hookPassages},
	"hook_stopped_continuation":   {facts: haltFacts, passages: hookPassages},
	"async_hook_response":         {facts: hookFacts(judgeAsync), passages: hookPassages},

	"instructions":         {facts: instructionFacts, passages: instructionPassages},
	"nested_memory":        {facts: nestedInstructionFacts, passages: nestedInstructionPassages},
	"file":                 {facts: mentionFacts, passages: filePassages},
	"directory":            {facts: folderMentionFacts, passages: folderPassages},
	"already_read_file":    {facts: mentionFacts, passages: noPassages}, // a copy of what was sent earlier
	"pdf_reference":        {facts: pdfMentionFacts},
	"at_mention_reference": {facts: refusedMentionFacts},

	"prompt_snapshot":         {facts: toolFacts, onlyWith: cutMark, passages: toolPassages},
	"deferred_tools_record":   {facts: toolFacts, onlyWith: cutMark, passages: toolPassages},
	"mcp_instructions_delta":  {facts: serverInstructionFacts, onlyWith: cutMark, passages: serverInstructionPassages},
	"deferred_tools_delta":    {facts: serverStateFacts},
	"mcp_dropped_tools_delta": {facts: droppedToolFacts},
	"invoked_skills":          {facts: carriedSkillFacts},
	"skill_listing":           {facts: skillListFacts, passages: skillListPassages},

	"auto_mode":                {facts: autoModeFacts},
	"environment":              {facts: environmentFacts, onlyWith: `Directories":["`},
	"queued_command":           {facts: queuedFacts, passages: queuedPassages},
	"read_truncation_notice":   {facts: pageNoticeFacts},
	"unknown_command_fallback": {facts: unknownCommandFacts},
	"budget_usd":               {facts: func(f *Facts, budget value) { f.say(Budget, budget.field("remaining")) }},
	"max_turns_reached":        {facts: func(f *Facts, _ value) { f.say(TurnLimit, "") }},
}

func (t attachmentType) mayHoldFacts(json string) bool {
	return t.facts != nil && strings.Contains(json, t.onlyWith)
}

func attachmentFacts(f *Facts, r *Record) {
	f.IsAttachment = true
	if read := attachmentTypes[r.raw.Attachment.field("type")].facts; read != nil {
		read(f, r.raw.Attachment)
	}
}

// attachmentPassages prefers the attachment's own fields, which say where a text
// came from, to its rendering, which says only that it was sent.
func attachmentPassages(s Searcher, r *Record) {
	kind := r.raw.Attachment.field("type")
	offerOwn := attachmentTypes[kind].passages
	if offerOwn == nil && strings.HasPrefix(kind, "hook_") {
		offerOwn = hookPassages
	}
	if offerOwn != nil && offerOwn(s, r.raw.Attachment) {
		return
	}
	note, rendered := Passage{Origin: FromClient, Name: strings.ReplaceAll(kind, "_", " ")}, r.line.get("rendered")
	if !s.OfferValues(note, rendered) && offerOwn == nil && len(rendered) <= len("null") {
		note.Receipt = ReceiptUnknown
		s.OfferValues(note, r.raw.Attachment)
	}
}

func noPassages(Searcher, value) bool { return false }

func autoModeFacts(f *Facts, attachment value) {
	if attachment.flag("bashFirst") {
		f.deliver(Delivery{Kind: BashFirst, Name: cmp.Or(attachment.field("bashFirstSteer"), "strict")})
	}
}

func environmentFacts(f *Facts, attachment value) {
	for _, dir := range attachment.get("snapshot", "additionalWorkingDirectories").strings() {
		f.MoreDirs = append(f.MoreDirs, f.at.resolve(dir))
	}
}
