package synth

import "time"

// A Thread is one transcript file: a session's main thread or a subagent's.
type Thread struct {
	session *Session
	agent   *Agent // nil in the main thread
	data    []byte
	last    Record
	lines   int
	cwd     string
	model   string
	meter   meter
	open    *response // the response that the next block joins, if any
	todos   []object
}

// A Record says where a step was written. It is zero if the client left no trace.
type Record struct {
	UUID string
	Line int
	Time time.Time
}

func newThread(s *Session, model, cwd string) *Thread {
	return &Thread{session: s, model: model, cwd: cwd, meter: meter{fresh: systemPromptTokens}}
}

// Bytes is the thread's file so far.
func (t *Thread) Bytes() []byte { return t.data }

// Chdir changes the working directory of later records, as a `cd` command does.
func (t *Thread) Chdir(dir string) { t.cwd = t.Abs(dir) }

func (t *Thread) writeLine(record object) {
	t.data = append(appendJSON(t.data, record), '\n')
	t.lines++
}

// write adds a conversation record. The client puts some of a record's own
// fields before its uuid and timestamp, and some after.
func (t *Thread) write(before object, after ...any) Record {
	s := t.session
	s.tick()
	var parent any
	if t.last.UUID != "" {
		parent = t.last.UUID
	}
	t.last = Record{UUID: s.newUUID(), Line: t.lines + 1, Time: s.now}

	record := append(make(object, 0, 64), "parentUuid", parent, "isSidechain", t.agent != nil)
	if t.agent != nil {
		record = append(record, "agentId", t.agent.ID)
	}
	// Clients older than attachments put the session's fields first.
	if !t.has(attachments) {
		record = t.appendEnvelope(record)
	}
	record = append(append(record, before...), "uuid", t.last.UUID, "timestamp", s.timestamp())
	record = append(record, after...)
	if t.has(attachments) {
		record = t.appendEnvelope(record)
	}
	t.writeLine(record)
	return t.last
}

func (t *Thread) appendEnvelope(record object) object {
	s := t.session
	record = append(record, "userType", "external")
	if t.has(attachments) {
		record = append(record, "entrypoint", choose(s.options.Headless, "sdk-cli", "cli"))
	}
	return append(record, "cwd", t.cwd, "sessionId", s.ID, "version", s.options.Version, "gitBranch", "main")
}

// user writes a user record, whose content is a string or blocks.
func (t *Thread) user(content any, after ...any) Record {
	t.open = nil
	message := object{"role", "user", "content", content}
	head := object{}.withIf(t.has(attachments), "promptId", t.session.promptID)
	record := t.write(head.with("type", "user", "message", message), after...)
	t.mirror("user", message)
	return record
}

// attach writes an attachment, if this client would.
func (t *Thread) attach(since release, kind string, fields ...any) Record {
	if !t.has(since) || t.agent != nil && !t.has(detailedResults) {
		return Record{}
	}
	return t.write(object{"attachment", object{"type", kind}.with(fields...), "type", "attachment"})
}

func (t *Thread) system(subtype string, fields ...any) Record {
	return t.write(object{"type", "system", "subtype", subtype}.with(fields...))
}

// progress writes one of the progress records that fill older transcripts.
func (t *Thread) progress(callID string, data object) {
	if t.writesProgress() {
		t.write(object{"type", "progress", "data", data, "toolUseID", callID, "parentToolUseID", callID})
	}
}

func choose[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
