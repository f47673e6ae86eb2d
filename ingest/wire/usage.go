package wire

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/bytedance/sonic/decoder"

	"hushlint/ingest/prices"
)

// maxTokens keeps sums from overflowing, whatever a transcript claims.
const maxTokens = 1 << 40

// A Bill is what one line of a response says that the response used.
type Bill struct {
	prices.Call
	MessageID string

	// Key is equal for all lines and copies of the response. Unless Unique, it
	// may be another's too: a gateway that gives no request id may reuse a message id.
	Key    Key
	Unique bool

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
	Input         int64 `json:"input_tokens"`
	Output        int64 `json:"output_tokens"`
	CacheRead     int64 `json:"cache_read_input_tokens"`
	CacheWrite    int64 `json:"cache_creation_input_tokens"`
	CacheCreation struct {
		OneHour int64 `json:"ephemeral_1h_input_tokens"`
	} `json:"cache_creation"`
	ServerTools struct {
		WebSearches int64 `json:"web_search_requests"`
	} `json:"server_tool_use"`
	Speed      string `json:"speed"`
	Geo        string `json:"inference_geo"`
	Iterations value  `json:"iterations"`
}

type iteration struct {
	Type  string `json:"type"`
	Model string `json:"model"`
	usage
}

// A usageMemo holds the last usage, since the lines of one response repeat it.
type usageMemo struct {
	text    value
	decoded usage
}

func (m *usageMemo) decode(json *decoder.Decoder, text value) *usage {
	if !bytes.Equal(m.text, text) {
		m.text, m.decoded = append(m.text[:0], text...), usage{}
		decodeWith(json, 0, m.text, &m.decoded)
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
	bill := Bill{
		Call: used.by(d.model.keep(m.Model)), MessageID: d.messageID.keep(m.ID),
		Key: KeyOf(cmp.Or(m.ID, r.raw.RequestID, r.UUID, r.line.peek())), Unique: r.raw.RequestID != "",
		OnlyThinking: len(m.Content) == 1 && m.Content[0].Type == "thinking", Finished: m.StopReason != "",
	}
	for i := range m.Content {
		bill.Written += len(m.Content[i].Text) + len(m.Content[i].Input)
	}
	bill.Extra = extraBills(used.Iterations, bill.Model)
	return bill, bill.Tokens != prices.Tokens{} || m.ID != ""
}

func (u *usage) by(model string) prices.Call {
	count := func(n int64) int64 { return min(max(n, 0), maxTokens) }
	return prices.Call{
		Model:  model,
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

func extraBills(raw value, model string) (extra []ExtraBill) {
	if !raw.contains(`visor_message"`) && !raw.contains(`back_message"`) {
		return nil
	}
	iterations := list[iteration](raw)
	fallback := slices.IndexFunc(iterations, func(it iteration) bool { return it.Type == "fallback_message" })
	for i, it := range iterations {
		if abandoned := i < fallback && it.Output > 0; abandoned || it.Type == "advisor_message" {
			extra = append(extra, ExtraBill{it.by(cmp.Or(it.Model, model)), i + 1})
		}
	}
	return extra
}
