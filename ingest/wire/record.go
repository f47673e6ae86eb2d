// Package wire is the one place that knows the client's JSON: its field names,
// versions and marker strings.
//
// A [Decoder] turns a line into a [Record]. The tables recordTypes and attachmentTypes
// say what each kind of record holds, both as [Facts] for the audit and as
// passages for a search, and which lines need no decoding at all.
//
// A Record points into its line, and is valid until the next one is decoded.
// Every string that it gives out is an ordinary one, and stays valid.
package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"github.com/bytedance/sonic/decoder"
	"github.com/zeebo/xxh3"
)

// A recordType says how to read one type of record.
type recordType struct {
	facts    func(*Facts, *Record) // set for the records of a conversation
	notes    func(*Notes, *Record) // set for the client's bookkeeping
	passages func(Searcher, *Record)

	copies    bool // it only repeats what other records hold
	anonymous bool // it names no session
}

var recordTypes = map[string]recordType{
	"user":       {facts: userFacts, passages: userPassages},
	"assistant":  {facts: assistantFacts, passages: assistantPassages},
	"attachment": {facts: attachmentFacts, passages: attachmentPassages},
	"system":     {facts: systemFacts, passages: systemPassages},
	"progress":   {facts: func(*Facts, *Record) {}}, // see Record.Nested

	"queue-operation":       {notes: queueNotes, passages: queuePassages},
	"file-history-snapshot": {notes: snapshotNotes, anonymous: true},
	"file-history-delta":    {notes: backupNotes, anonymous: true},
	"ai-title":              {notes: titleNotes("aiTitle", TitleFromModel)},
	"custom-title":          {notes: titleNotes("customTitle", TitleFromPerson)},
	"worktree-state":        {notes: worktreeNotes},
	"cost-state":            {notes: costNotes},
	"summary":               {anonymous: true},

	"call-started":    {copies: true},
	"declined-call":   {copies: true},
	"tools-used":      {copies: true},
	"mode":            {copies: true},
	"permission-mode": {copies: true},
	"atis-latch":      {copies: true},
}

// envelope mirrors a line's JSON. Large or varying values stay raw, and its strings point into the line.
// Each field adds to the time that every run spends on compiling, so what few records have is looked up instead.
type envelope struct {
	Type        string `json:"type"`
	UUID        string `json:"uuid"`
	Timestamp   value  `json:"timestamp"`
	SessionID   string `json:"sessionId"`
	Version     string `json:"version"`
	Cwd         string `json:"cwd"`
	Entrypoint  string `json:"entrypoint"`
	GitBranch   string `json:"gitBranch"`
	RequestID   string `json:"requestId"`
	IsSidechain bool   `json:"isSidechain"`
	IsMeta      bool   `json:"isMeta"`
	IsSummary   bool   `json:"isCompactSummary"`
	DenialKind  string `json:"toolDenialKind"`
	Permission  value  `json:"permissionDecision"`

	Message struct {
		ID          string  `json:"id"`
		Model       string  `json:"model"`
		StopReason  string  `json:"stop_reason"`
		Content     []block `json:"content"` // empty where the content is a plain string
		Usage       value   `json:"usage"`
		Diagnostics value   `json:"diagnostics"`
	} `json:"message"`
	Origin     value `json:"origin"`
	ForkedFrom value `json:"forkedFrom"`
	Attachment value `json:"attachment"`

	// Saved stream-json output and Cowork's audit log repeat a transcript's records under other names.
	StreamSessionID string `json:"session_id"`
	StreamRequestID string `json:"request_id"`
	AuditTimestamp  value  `json:"_audit_timestamp"`
}

type block struct {
	Type      string `json:"type"`
	Text      value  `json:"text"`
	ID        string `json:"id"`
	Name      string `json:"name"`
	Input     value  `json:"input"`
	ToolUseID string `json:"tool_use_id"`
	Content   value  `json:"content"`
	IsError   bool   `json:"is_error"`
}

// decode reports whether v is one JSON value. A field of an unexpected type is left
// empty, since the client varies them. The error is dropped: it quotes its input.
func (e *envelope) decode(d *decoder.Decoder, v value) bool {
	d.Reset(v.peek())
	// Most bytes lie in fields that are skipped, so those are not validated.
	d.SetOptions(decoder.OptionCaseSensitive | decoder.OptionNoValidateJSON)
	err := d.Decode(e)
	if err == nil {
		return d.CheckTrailings() == nil
	}
	_, mismatch := errors.AsType[*decoder.MismatchTypeError](err)
	_, standardMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !mismatch && !standardMismatch:
		return false
	case v[0] == '{':
		return d.CheckTrailings() == nil
	}
	return v.length() == len(v) // the decoder gave up on the whole, which may be plain text
}

// A Record is one JSON object of a transcript.
type Record struct {
	UUID, SessionID string
	Cwd, Branch     string // empty where the record leaves them out
	Version         Version
	Entrypoint      Entrypoint

	raw     envelope
	kind    recordType
	line    value
	decoder *Decoder
}

// A Decoder decodes one line after another. The zero value is ready; each core needs its own.
type Decoder struct {
	json           decoder.Decoder
	record, nested Record

	// What record after record repeats is copied or decoded once.
	sessionID, cwd, branch, entrypoint, model, messageID, tool repeated
	version                                                    versionMemo
	usage                                                      usageMemo
	skills                                                     skillMemo
}

type repeated string

func (last *repeated) keep(text string) string {
	if text == "" {
		return ""
	}
	if string(*last) != text {
		*last = repeated(strings.Clone(text))
	}
	return string(*last)
}

func (d *Decoder) decode(line value, r *Record) bool {
	blocks := r.raw.Message.Content
	clear(blocks[:min(len(blocks)+1, cap(blocks))]) // one more may have been begun
	r.raw = envelope{}
	r.raw.Message.Content = blocks[:0]
	if !r.raw.decode(&d.json, line) {
		return false
	}
	r.kind, r.line, r.decoder = recordTypes[r.raw.Type], line, d
	r.UUID, r.SessionID = strings.Clone(r.raw.UUID), d.sessionID.keep(cmp.Or(r.raw.SessionID, r.raw.StreamSessionID))
	r.Version, r.Cwd, r.Branch = d.version.parse(r.raw.Version), d.cwd.keep(r.raw.Cwd), d.branch.keep(r.raw.GitBranch)
	r.Entrypoint = Entrypoint(d.entrypoint.keep(r.raw.Entrypoint))
	return true
}

// Prepare compiles the decoder, which takes some milliseconds. Run it beside other work.
func Prepare() { new(envelope).decode(new(decoder.Decoder), value("{}")) }

// SessionID reads nothing of a line but the session that it names.
func SessionID(line []byte) string { return value(line).field("sessionId") }

// An Owner is the thread that wrote a record.
type Owner struct{ SessionID, AgentID string }

// OwnerOf reports false for a line that is no record of a transcript's conversation.
func OwnerOf(line []byte) (owner Owner, ok bool) {
	record := value(line)
	if !record.contains(`"uuid"`) {
		return Owner{}, false
	}
	owner = Owner{SessionID(line), record.field("agentId")}
	return owner, owner.SessionID != ""
}

// IsStreamed reports whether the record is from a log of the client's output, which holds less than the transcript.
func (r *Record) IsStreamed() bool { return r.raw.SessionID == "" && r.raw.StreamSessionID != "" }

// Clone returns a record that outlives the line.
func (r *Record) Clone() *Record {
	clone := &Record{}
	r.decoder.decode(bytes.Clone(r.line), clone)
	return clone
}

// IsConversation tells the records of a conversation from bookkeeping, and from JSONL that is no transcript.
func (r *Record) IsConversation() bool {
	return r.kind.facts != nil && (r.UUID != "" || r.SessionID != "" || r.raw.Message.ID != "")
}

// IsResponse reports whether the record is in the model's name.
func (r *Record) IsResponse() bool { return r.raw.Type == "assistant" }

// IsPrompt reports whether the record is in the user's name, and no tool result.
func (r *Record) IsPrompt() bool { return r.raw.Type == "user" && !r.isToolResult() }

func (r *Record) isToolResult() bool {
	return len(r.raw.Message.Content) > 0 && r.raw.Message.Content[0].Type == "tool_result"
}

// Answers returns the call that the record holds the result of, if that is all it holds.
func (r *Record) Answers() (call Key, ok bool) {
	if len(r.raw.Message.Content) != 1 || !r.isToolResult() {
		return 0, false
	}
	return KeyOf(r.raw.Message.Content[0].ToolUseID), true
}

// An Entrypoint says how the client was started, such as "cli" or "sdk-py". Older clients do not say.
type Entrypoint string

// FromSDK reports whether a program ran the client, as `claude -p` and the SDKs do.
func (e Entrypoint) FromSDK() bool { return strings.HasPrefix(string(e), "sdk") }

// HasParent reports whether the record follows another.
func (r *Record) HasParent() bool { return r.line.field("parentUuid") != "" }

// ForkedFrom is the session that the record was copied from, if the client says.
func (r *Record) ForkedFrom() string { return r.raw.ForkedFrom.field("sessionId") }

// inlineAgentID stands in for the id that 1.0 clients do not give a subagent.
const inlineAgentID = "sidechain"

// Sidechain returns the subagent that wrote the record, if one did.
func (r *Record) Sidechain() (agentID string, ok bool) {
	if !r.raw.IsSidechain {
		return "", false
	}
	return cmp.Or(r.line.field("agentId"), inlineAgentID), true
}

// Nested returns a subagent's record that an older client put inside this one, or nil.
// Often the subagent's own file is gone.
func (r *Record) Nested() (nested *Record, agentID string) {
	if r.raw.Type != "progress" {
		return nil, ""
	}
	data := r.line.get("data")
	inner, nested := data.get("message"), &r.decoder.nested
	if len(inner) == 0 || !r.decoder.decode(inner, nested) {
		return nil, ""
	}
	return nested, cmp.Or(data.field("agentId"), inlineAgentID)
}

// A Key stands for an id in a map, at a fraction of the memory.
type Key uint64

// KeyOf is the key of an id.
func KeyOf(id string) Key { return Key(xxh3.HashString(id)) }

// Key is equal for all copies of the record.
func (r *Record) Key() Key { return KeyOf(cmp.Or(r.UUID, r.line.peek())) }

// details is the client's own account of a tool's result. It may hold more than the model received, and may be absent.
// It is a third of all bytes and seldom needed, so the envelope leaves it out: the decoder for ARM would copy it.
func (r *Record) details() value { return r.line.get("toolUseResult") }

// subtype tells the client's own notes apart.
func (r *Record) subtype() string {
	if r.raw.Type != "system" {
		return ""
	}
	return r.line.field("subtype")
}

// blocks is the message's content, with a plain string as one block.
func (r *Record) blocks() []block {
	if blocks := r.raw.Message.Content; len(blocks) > 0 {
		return blocks
	}
	return []block{{Type: "text", Text: r.line.get("message", "content")}}
}
