package ingesttest

// Usage is the tokens of one response.
type Usage struct {
	Input, Output, CacheRead   int
	CacheWrite5m, CacheWrite1h int
	WebSearches                int
	Fast                       bool
	Geo                        string // "us" costs more
}

func (u *Usage) add(more Usage) {
	u.Input += more.Input
	u.Output += more.Output
	u.CacheRead += more.CacheRead
	u.CacheWrite5m += more.CacheWrite5m
	u.CacheWrite1h += more.CacheWrite1h
	u.WebSearches += more.WebSearches
}

func (u Usage) object() object {
	return object{
		"input_tokens", u.Input, "cache_creation_input_tokens", u.CacheWrite5m + u.CacheWrite1h,
		"cache_read_input_tokens", u.CacheRead, "output_tokens", u.Output,
		"server_tool_use",
		object{"web_search_requests", u.WebSearches, "web_fetch_requests", 0},
		"service_tier", "standard",
		"cache_creation",
		object{"ephemeral_1h_input_tokens", u.CacheWrite1h, "ephemeral_5m_input_tokens", u.CacheWrite5m},
		"inference_geo", u.Geo, "iterations",
		[]object{},
		"speed", choose(u.Fast, "fast", "standard"),
	}
}

const (
	systemPromptTokens = 17_000
	charsPerToken      = 4
)

// A meter bills responses as the API does: what earlier requests sent is read
// from the cache, and what has arrived since is written to it.
type meter struct {
	cached, fresh int
	next          *Usage
}

// NextUsage sets the usage of the next response. Without it, usage follows
// from the size of the conversation.
func (t *Thread) NextUsage(u Usage) { t.meter.next = &u }

// GrowContext adds tokens that every later response reads again.
func (t *Thread) GrowContext(tokens int) { t.meter.fresh += tokens }

// UseModel changes the model of later responses, as /model does.
func (t *Thread) UseModel(model string) { t.model = model }

// Billed is the total usage of the session's own responses, subagents included.
func (s *Session) Billed() Usage { return s.billed }

func (t *Thread) receive(text string) { t.GrowContext(len(text) / charsPerToken) }

// A response is one API reply. Each of its blocks is a line that repeats it.
type response struct {
	id, requestID string
	usage         Usage
}

func (t *Thread) newResponse(outputChars int) *response {
	s, m := t.session, &t.meter
	usage := Usage{
		Input:        2 + s.random.IntN(6),
		Output:       outputChars/charsPerToken + 40 + s.random.IntN(400), // the rest is thinking
		CacheRead:    m.cached,
		CacheWrite5m: m.fresh,
	}
	if m.next != nil {
		usage = *m.next
	}
	*m = meter{cached: m.cached + m.fresh, fresh: usage.Output}
	s.billed.add(usage)
	return &response{id: s.newID("msg"), requestID: s.newID("req"), usage: usage}
}

// assistant writes a block of the open response, or of a new one.
func (t *Thread) assistant(block object, chars int, stopReason string) Record {
	if t.open == nil {
		t.open = t.newResponse(chars)
	}
	message := object{
		"id", t.open.id, "type", "message", "role", "assistant", "model", t.model, "content",
		[]object{block},
		"stop_reason", stopReason, "stop_sequence", nil, "usage", t.open.usage.object(),
	}
	record := t.write(entry{body: object{"message", message, "requestId", t.open.requestID, "type", "assistant"}})
	t.mirror("assistant", message)
	return record
}

// synthetic writes an error that the client words as a reply.
func (t *Thread) synthetic(kind, text string) Record {
	t.open = nil
	message := object{
		"id", t.session.newUUID(), "model", "<synthetic>", "role", "assistant", "stop_reason", "stop_sequence",
		"stop_sequence", "", "type", "message", "usage", Usage{}.object(), "content", textBlocks(text),
	}
	return t.write(entry{body: object{"type", "assistant"}, tail: object{"message", message, "error", kind, "isApiErrorMessage", true}})
}
