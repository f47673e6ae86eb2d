package wire

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/bytedance/sonic/decoder"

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

type usage struct {
	Input         count `json:"input_tokens"`
	Output        count `json:"output_tokens"`
	CacheRead     count `json:"cache_read_input_tokens"`
	CacheWrite    count `json:"cache_creation_input_tokens"`
	CacheCreation struct {
		OneHour count `json:"ephemeral_1h_input_tokens"`
	} `json:"cache_creation"`
	ServerTools struct {
		WebSearches count `json:"web_search_requests"`
	} `json:"server_tool_use"`
	Speed      string `json:"speed"`
	Geo        string `json:"inference_geo"`
	Iterations value  `json:"iterations"`
}

// A usageMemo holds the last usage, since the lines of one response repeat it.
type usageMemo struct {
	text    value
	decoded usage
	garbled bool
}

func (m *usageMemo) decode(json *decoder.Decoder, text value) *usage {
	if !bytes.Equal(m.text, text) {
		m.text, m.decoded = append(m.text[:0], text...), usage{}
		u := &m.decoded
		m.garbled = len(text) > 0 && !decodeWith(json, 0, m.text, u) ||
			min(u.Input, u.Output, u.CacheRead, u.CacheWrite, u.CacheCreation.OneHour, u.ServerTools.WebSearches) == notACount
	}
	return &m.decoded
}

// Bill reports false for a record that is no part of a billed response.
func (r *Record) Bill() (Bill, bool) {
	m, d := &r.raw.Message, r.decoder
	if !r.IsResponse() || m.Model == syntheticModel {
		return Bill{}, false
	}
	used := d.usage.decode(&d.json, m.Usage)
	requestID := cmp.Or(r.raw.RequestID, r.raw.StreamRequestID)
	bill := Bill{
		Call: used.by(d.model.keep(m.Model)), MessageID: d.messageID.keep(m.ID),
		Key: KeyOf(cmp.Or(m.ID, requestID, r.UUID, r.line.peek())), Garbled: d.usage.garbled,
		Unique:       requestID != "" || len(r.raw.AuditTimestamp) > 0, // Cowork's log leaves out the request id that the API gave
		OnlyThinking: len(m.Content) == 1 && m.Content[0].Type == "thinking", Finished: m.StopReason != "",
	}
	for i := range m.Content {
		bill.Written += len(m.Content[i].Text) + len(m.Content[i].Input)
	}
	if version := ParseVersion(r.Version); version != 0 {
		bill.OldClient = version < dropsLongPromptPrices
	}
	if len(m.Diagnostics) > len("null") {
		bill.CacheMiss = m.Diagnostics.field("cache_miss_reason", "type")
	}
	bill.Extra = extraBills(used.Iterations, bill.Model)
	return bill, bill.Tokens != prices.Tokens{} || m.ID != ""
}

func (u *usage) by(model string) prices.Call {
	tokens := func(n count) int64 { return int64(max(n, 0)) }
	return prices.Call{
		Model:  model,
		Fast:   u.Speed == "fast",
		USOnly: u.Geo == "us",
		Tokens: prices.Tokens{
			Input:        tokens(u.Input),
			Output:       tokens(u.Output),
			CacheRead:    tokens(u.CacheRead),
			CacheWrite:   tokens(u.CacheWrite),
			CacheWrite1h: tokens(min(u.CacheCreation.OneHour, u.CacheWrite)),
			WebSearches:  tokens(u.ServerTools.WebSearches),
		},
	}
}

func extraBills(raw value, model string) (extra []ExtraBill) {
	if !raw.contains(`visor_message"`) && !raw.contains(`back_message"`) {
		return nil
	}
	iterations := list[value](raw)
	fallback := slices.IndexFunc(iterations, func(it value) bool { return it.field("type") == "fallback_message" })
	for i, it := range iterations {
		var used usage
		decode(it, &used)
		if abandoned := i < fallback && used.Output > 0; abandoned || it.field("type") == "advisor_message" {
			extra = append(extra, ExtraBill{used.by(cmp.Or(it.field("model"), model)), i + 1})
		}
	}
	return extra
}
