package wire

import (
	"bytes"
	"cmp"
	"slices"

	"hushlint/ingest/prices"
)

// dropsLongPromptPrices is the first release with one price for a Claude 4 prompt of any length.
const dropsLongPromptPrices = v21 + 75

// A Bill is what one line of a response says that the response used.
type Bill struct {
	prices.Call
	MessageID string

	// Key is equal for all lines and copies of the response. Unless Unique, it
	// may be another's too: a gateway that gives no request id may reuse a message id.
	Key    Key
	Unique bool

	CacheMiss string // why the API did not find the prompt in its cache, if it said

	Garbled      bool // a count is no number, and is taken as 0
	OnlyThinking bool
	Finished     bool
	Written      int // characters of text and tool input in this line

	// Extra is the work that the response's own totals leave out: an advisor's, and an
	// attempt that was given up for a fallback model.
	Extra []ExtraBill
}

// An ExtraBill is a request made on behalf of a response.
type ExtraBill struct {
	prices.Call
	Number int // among the response's requests, from 1
}

// A usage is what one request used. Its Model is not set.
type usage struct {
	prices.Call
	garbled    bool
	iterations value
}

func readUsage(raw value) (u usage) {
	count := func(v value) int64 {
		n, ok := v.integer()
		u.garbled = u.garbled || !ok
		return max(n, 0)
	}
	countIn := func(group value, wanted string) (n int64) {
		for name, v := range group.members() {
			if name == wanted {
				n = count(v)
			}
		}
		return n
	}
	for name, v := range raw.members() {
		u.garbled = u.garbled || v == nil // the counts after a broken value are lost
		switch name {
		case "input_tokens":
			u.Tokens.Input = count(v)
		case "output_tokens":
			u.Tokens.Output = count(v)
		case "cache_read_input_tokens":
			u.Tokens.CacheRead = count(v)
		case "cache_creation_input_tokens":
			u.Tokens.CacheWrite = count(v)
		case "cache_creation":
			u.Tokens.CacheWrite1h = countIn(v, "ephemeral_1h_input_tokens")
		case "server_tool_use":
			u.Tokens.WebSearches = countIn(v, "web_search_requests")
		case "speed":
			u.Fast = v.scalar() == "fast"
		case "inference_geo":
			u.USOnly = v.scalar() == "us"
		case "iterations":
			u.iterations = v
		}
	}
	u.Tokens.CacheWrite1h = min(u.Tokens.CacheWrite1h, u.Tokens.CacheWrite)
	return u
}

func (u usage) by(model string) prices.Call {
	u.Model = model
	return u.Call
}

// A usageMemo holds the last usage, since the lines of one response repeat it.
type usageMemo struct {
	text value
	usage
}

func (m *usageMemo) read(text value) *usage {
	if !bytes.Equal(m.text, text) {
		m.text = append(m.text[:0], text...)
		m.usage = readUsage(m.text)
	}
	return &m.usage
}

// Bill reports false for a record that is no part of a billed response.
func (r *Record) Bill() (Bill, bool) {
	m, d := &r.raw.Message, r.decoder
	if !r.IsResponse() || m.Model == syntheticModel {
		return Bill{}, false
	}
	used := d.usage.read(m.Usage)
	requestID := cmp.Or(r.raw.RequestID, r.raw.StreamRequestID)
	bill := Bill{
		Call: used.by(d.model.keep(m.Model)), MessageID: d.messageID.keep(m.ID),
		Key: KeyOf(cmp.Or(m.ID, requestID, r.UUID, r.line.peek())), Garbled: used.garbled,
		Unique:       requestID != "" || len(r.raw.AuditTimestamp) > 0, // Cowork's log leaves out the request id that the API gave
		OnlyThinking: len(m.Content) == 1 && m.Content[0].Type == "thinking", Finished: m.StopReason != "",
	}
	for i := range m.Content {
		bill.Written += len(m.Content[i].Text) + len(m.Content[i].Input)
	}
	bill.OldClient = r.Version != 0 && r.Version < dropsLongPromptPrices
	if len(m.Diagnostics) > len("null") {
		bill.CacheMiss = m.Diagnostics.field("cache_miss_reason", "type")
	}
	bill.Extra = extraBills(used.iterations, bill.Model)
	return bill, bill.Tokens != prices.Tokens{} || m.ID != ""
}

func isFallback(iteration value) bool { return iteration.field("type") == "fallback_message" }

func extraBills(raw value, model string) (extra []ExtraBill) {
	if !raw.contains(`visor_message"`) && !raw.contains(`back_message"`) {
		return nil
	}
	iterations := slices.Collect(raw.elements())
	fallback := slices.IndexFunc(iterations, isFallback)
	for i, it := range iterations {
		used := readUsage(it)
		if abandoned := i < fallback && used.Tokens.Output > 0; abandoned || it.field("type") == "advisor_message" {
			extra = append(extra, ExtraBill{used.by(cmp.Or(it.field("model"), model)), i + 1})
		}
	}
	return extra
}
