package ingesttest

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

// An entry is a conversation record's own fields, by where the client puts them.
type entry struct {
	head      object // before the subagent's id
	body      object // before the uuid and timestamp
	tail      object // after them
	timeFirst bool
}

func (t *Thread) write(e entry) Record {
	s := t.session
	s.tick()
	var parent any
	if t.last.UUID != "" {
		parent = t.last.UUID
	}
	t.last = Record{UUID: s.newUUID(), Line: t.lines + 1, Time: s.now}

	record := append(make(object, 0, 64), "parentUuid", parent, "isSidechain", t.agent != nil)
	record = append(record, e.head...)
	if t.agent != nil {
		record = append(record, "agentId", t.agent.ID)
	}
	// Clients older than attachments put the session's fields first.
	if !t.has(attachments) {
		record = t.appendEnvelope(record)
	}
	id, stamp := object{"uuid", t.last.UUID}, object{"timestamp", s.timestamp()}
	if e.timeFirst {
		id, stamp = stamp, id
	}
	for _, fields := range []object{e.body, id, stamp, e.tail} {
		record = append(record, fields...)
	}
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
func (t *Thread) user(content any, tail ...any) Record { return t.flaggedUser(content, nil, tail) }

// flaggedUser is user with flags, which mark text that no person wrote.
func (t *Thread) flaggedUser(content any, flags, tail object) Record {
	t.open = nil
	message := object{"role", "user", "content", content}
	head := object{}.withIf(t.has(attachments), "promptId", t.session.promptID)
	record := t.write(entry{head: head, body: object{"type", "user", "message", message}.with(flags...), tail: tail})
	t.mirror("user", message)
	return record
}

// attach writes an attachment, if this client would.
func (t *Thread) attach(since release, kind string, fields ...any) Record {
	if !t.has(since) || t.agent != nil && !t.has(detailedResults) {
		return Record{}
	}
	return t.write(entry{body: object{"attachment", object{"type", kind}.with(fields...), "type", "attachment"}})
}

func (t *Thread) system(subtype string, body object, tail ...any) Record {
	return t.write(entry{body: object{"type", "system", "subtype", subtype}.with(body...), tail: tail, timeFirst: true})
}

// progress writes one of the progress records that fill older transcripts.
func (t *Thread) progress(callID string, data object) {
	if t.writesProgress() {
		t.write(entry{body: object{"type", "progress", "data", data, "parentToolUseID", callID, "toolUseID", callID}, timeFirst: true})
	}
}

func choose[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
