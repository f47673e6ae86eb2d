package ingest

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"hushlint/ingest/prices"
)

// maxTokens keeps sums from overflowing, whatever a transcript claims.
const maxTokens = 1 << 40

// readUsage counts the current assistant record towards its response.
func (r *reader) readUsage(agentID string) {
	if r.options.Need == NoUsage {
		return
	}
	m := &r.wire.Message
	call := r.billedCall(m.Model, r.currentUsage())
	if m.Model == syntheticModel || call.Tokens == (prices.Tokens{}) && m.ID == "" {
		return
	}
	key := r.responseKey()
	index, first := r.stageResponse(key, agentID, call)
	if nested := agentID != r.thread.AgentID; !nested {
		r.session.seen[r.hash(r.wire.UUID)] = index
		r.thread.Model = cmp.Or(r.thread.Model, call.Model)
	}
	staged := &r.session.responses[index]
	if staged.onlyThought && r.wire.RequestID != "" {
		r.place(staged) // the same whether or not the line of thinking was decoded
	}
	staged.onlyThought = (first || staged.onlyThought) && len(m.Content) == 1 && m.Content[0].Type == "thinking"
	staged.unfinished = (first || staged.unfinished) && m.StopReason == ""
	for i := range m.Content {
		staged.written += len(m.Content[i].RawText) + len(m.Content[i].Input)
	}
	r.readIterations(key, agentID)
}

// A usageDecoder remembers its last input, since the lines of one response repeat their usage.
type usageDecoder struct {
	text    []byte
	decoded wireUsage
}

func (r *reader) currentUsage() *wireUsage {
	if u, text := &r.usage, r.wire.Message.Usage; !bytes.Equal(u.text, text) {
		u.text, u.decoded = append(u.text[:0], text...), wireUsage{}
		decodeWith(&r.json, alias(u.text), &u.decoded)
	}
	return &r.usage.decoded
}

// responseKey is equal for all lines and copies of one response. A gateway that
// gives no request id may reuse a message id, so there a response is known by
// its first line since the last prompt.
func (r *reader) responseKey() uint64 {
	w := &r.wire
	id := r.hash(cmp.Or(w.Message.ID, w.RequestID, w.UUID, r.current.text))
	if w.RequestID != "" {
		return id
	}
	key, ok := r.thread.unrequested[id]
	if !ok {
		key = id + 2*r.hash(cmp.Or(w.UUID, r.current.text))
		r.thread.unrequested[id] = key
	}
	return key
}

func (r *reader) stageResponse(key uint64, agentID string, call prices.Call) (index int32, first bool) {
	s := &r.session
	if index, ok := s.responseByKey[key]; ok {
		s.responses[index].keepFullest(call)
		return index, false
	}
	index = int32(len(s.responses))
	s.responseByKey[key] = index
	s.responses = append(s.responses, response{key: int64(key), id: strings.Clone(r.wire.Message.ID), agentID: agentID, Call: call})
	r.place(&s.responses[index])
	return index, true
}

// place puts a response at the current record.
func (r *reader) place(staged *response) {
	staged.uuid, staged.branch = strings.Clone(r.wire.UUID), r.session.branch
	staged.file, staged.line, staged.unixMilli = r.current.file, r.current.line, r.thread.unixMilli
}

// keepFullest takes the later lines of a streamed response into account.
func (r *response) keepFullest(call prices.Call) {
	if call.Tokens.Total() >= r.Tokens.Total() {
		r.Call = call
	}
}

func (r *reader) billedCall(model string, u *wireUsage) prices.Call {
	count := func(n int64) int64 { return min(max(n, 0), maxTokens) }
	return prices.Call{
		Model:  keep(&r.session.model, model),
		Fast:   u.Speed == "fast",
		USOnly: u.Geo == "us",
		Tokens: prices.Tokens{
			Input:        count(u.Input),
			Output:       count(u.Output),
			CacheRead:    count(u.CacheRead),
			CacheWrite:   count(u.CacheWrite),
			CacheWrite1h: count(min(u.CacheCreation.OneHour, u.CacheWrite)),
			WebSearches:  count(u.ServerTools.WebSearches),
		},
	}
}

// readIterations adds the work that a response's own totals leave out: an
// advisor's, and an attempt that was given up for a fallback model.
func (r *reader) readIterations(key uint64, agentID string) {
	m := &r.wire.Message
	raw := alias(r.usage.decoded.Iterations)
	if !strings.Contains(raw, `visor_message"`) && !strings.Contains(raw, `back_message"`) {
		return
	}
	var iterations []wireIteration
	decode(raw, &iterations)
	fallback := slices.IndexFunc(iterations, func(it wireIteration) bool { return it.Type == "fallback_message" })
	for i, it := range iterations {
		if abandoned := i < fallback && it.Output > 0; abandoned || it.Type == "advisor_message" {
			r.stageResponse(key+uint64(i)+1, agentID, r.billedCall(cmp.Or(it.Model, m.Model), &it.wireUsage))
		}
	}
}

// readProgress counts a subagent's response that an older client nested in the
// parent's file. Often the subagent's own file is gone.
func (r *reader) readProgress() {
	data := alias(r.wire.Data)
	if r.decodeNested(data) && r.wire.Type == "assistant" {
		r.readUsage(strings.Clone(nestedAgentID(data)))
	}
}

// decodeNested decodes the record inside a progress record's data, in place of the current one.
func (r *reader) decodeNested(data string) bool {
	nested := sourceLine{alias(rawField(data, "message")), r.current.file, r.current.line}
	return nested.text != "" && r.decode(nested)
}

func nestedAgentID(data string) string { return cmp.Or(field(data, "agentId"), inlineAgentID) }
