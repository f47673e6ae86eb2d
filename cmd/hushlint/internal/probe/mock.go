package probe

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// largestRequest is twice what the real API takes.
	largestRequest = 64 << 20
	// lingering is how long the end of a reply is held back. The client echoes the reply's start at once and is ended
	// then, so its turn never finishes and no Stop hook runs. Whoever else asked gets a whole reply, a little late.
	lingering = 2 * time.Second
)

// A mock stands in for the API, and for a proxy that leads nowhere. Its one reply is plain text: a hook that starts a
// client of its own inherits the address, and would run any tool call.
type mock struct {
	api, proxy *http.Server
	requests   sync.Map    // each body, by the id of its reply
	refused    atomic.Bool // whether anything tried to reach the network
}

func startMock() (m *mock, err error) {
	m = new(mock)
	api := http.NewServeMux()
	api.HandleFunc("POST /v1/messages", m.reply)
	api.HandleFunc("POST /v1/messages/count_tokens", func(w http.ResponseWriter, r *http.Request) {
		const bytesPerToken = 4
		size, _ := io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"input_tokens":%d}`, size/bytesPerToken)
	})
	if m.api, err = serve(api); err != nil {
		return nil, err
	}
	if m.proxy, err = serve(http.HandlerFunc(m.refuse)); err != nil {
		m.api.Close()
		return nil, err
	}
	return m, nil
}

func serve(handler http.Handler) (*http.Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	server := &http.Server{Addr: listener.Addr().String(), Handler: handler, ErrorLog: log.New(io.Discard, "", 0)}
	go server.Serve(listener) //nolint:errcheck // it ends with an error when it is closed
	return server, nil
}

func (m *mock) close() {
	m.api.Close()
	m.proxy.Close()
}

func (m *mock) refuse(w http.ResponseWriter, _ *http.Request) {
	m.refused.Store(true)
	http.Error(w, "hushlint probe allows no network", http.StatusForbidden)
}

// request finds the body that got a reply.
func (m *mock) request(replyID string) ([]byte, bool) {
	stored, ok := m.requests.Load(replyID)
	body, _ := stored.([]byte)
	return body, ok
}

func (m *mock) reply(w http.ResponseWriter, r *http.Request) {
	var asked struct {
		Model  json.RawMessage
		Stream bool
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestRequest))
	if err != nil || json.Unmarshal(body, &asked) != nil || asked.Model == nil {
		http.Error(w, "not a request for a message", http.StatusBadRequest)
		return
	}
	id := "msg_" + rand.Text()
	m.requests.Store(id, body)

	const usage = `"usage":{"input_tokens":1,"output_tokens":1}`
	message := fmt.Sprintf(`"id":%q,"type":"message","role":"assistant","model":%s,%s`, id, asked.Model, usage)
	if !asked.Stream {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{%s,"content":[{"type":"text","text":"OK."}],"stop_reason":"end_turn"}`, message)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(event, fields string) {
		fmt.Fprintf(w, "event: %s\ndata: {\"type\":%[1]q%s}\n\n", event, fields)
	}
	send("message_start", `,"message":{`+message+`,"content":[],"stop_reason":null}`)
	send("content_block_start", `,"index":0,"content_block":{"type":"text","text":""}`)
	send("content_block_delta", `,"index":0,"delta":{"type":"text_delta","text":"OK."}`)
	send("content_block_stop", `,"index":0`)
	w.(http.Flusher).Flush()
	select {
	case <-r.Context().Done():
	case <-time.After(lingering):
		send("message_delta", `,"delta":{"stop_reason":"end_turn"},`+usage)
		send("message_stop", "")
	}
}
