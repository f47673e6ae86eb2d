package ingest

import (
	"strings"
	"time"

	"hushlint/ingest/prices"
)

// A response is one API response as a session's lines report it, before it becomes a row.
type response struct {
	key         int64 // equal for all copies of the response
	id, uuid    string
	branch      string
	file, line  int32
	agentID     string
	written     int // characters of text and tool input seen
	unfinished  bool
	onlyThought bool // no line but thinking has been seen
	unixMilli   int64
	prices.Call // what it used
}

// placeholder reports whether the output count is only the stream's opening
// figure. No real text comes near 20 characters a token.
func (r *response) placeholder() bool {
	return r.unfinished && (r.Tokens.Output <= 1 || int64(r.written) > 20*r.Tokens.Output)
}

type responseTable struct {
	table
	sessions []*SessionInfo

	session, file, line              *column[int32]
	key, time, searches              *column[int64]
	id, uuid, model, branch, agentID *textColumn
	placeholder, priced              *flagColumn

	input, output, cacheRead, cacheWrite, cacheWrite1h          *column[int64]
	inputUSD, outputUSD, cacheReadUSD, cacheWriteUSD, searchUSD *column[float64]
}

func newResponseTable(rows int) *responseTable {
	t := &responseTable{table: table{capacity: rows}}
	t.session = t.int32("session")
	t.file = t.int32("file")
	t.line = t.int32("line")
	t.key = t.int64("key")
	t.time = t.int64("unix_ms")
	t.id = t.text("message_id")
	t.uuid = t.text("uuid")
	t.model = t.text("model")
	t.branch = t.text("branch")
	t.agentID = t.text("agent_id")
	t.placeholder = t.flag("placeholder_output")
	t.priced = t.flag("priced")
	t.input = t.int64("input_tokens")
	t.output = t.int64("output_tokens")
	t.cacheRead = t.int64("cache_read_tokens")
	t.cacheWrite = t.int64("cache_write_tokens")
	t.cacheWrite1h = t.int64("cache_write_1h_tokens")
	t.searches = t.int64("web_searches")
	t.inputUSD = t.float("input_cost_usd")
	t.outputUSD = t.float("output_cost_usd")
	t.cacheReadUSD = t.float("cache_read_cost_usd")
	t.cacheWriteUSD = t.float("cache_write_cost_usd")
	t.searchUSD = t.float("web_search_cost_usd")
	return t
}

// addSession appends a session's share of its batch's responses.
func (t *responseTable) addSession(session *SessionInfo, responses []response, list *prices.List) {
	t.sessions = append(t.sessions, session)
	session.responses.t = t
	for i := session.responses.from; i < session.responses.to; i++ {
		t.add(&responses[i], list)
	}
}

// add appends a response of the session that was last added to t.sessions.
func (t *responseTable) add(r *response, list *prices.List) {
	r.Time = fromUnixMilli(r.unixMilli)
	cost, priced := list.Cost(&r.Call)
	t.session.add(int32(len(t.sessions) - 1))
	t.file.add(r.file)
	t.line.add(r.line)
	t.key.add(r.key)
	t.time.add(r.unixMilli)
	t.id.add(r.id)
	t.uuid.add(r.uuid)
	t.model.add(r.Model)
	t.branch.add(r.branch)
	t.agentID.add(r.agentID)
	t.placeholder.add(r.placeholder())
	t.priced.add(priced)
	t.input.add(r.Tokens.Input)
	t.output.add(r.Tokens.Output)
	t.cacheRead.add(r.Tokens.CacheRead)
	t.cacheWrite.add(r.Tokens.CacheWrite)
	t.cacheWrite1h.add(r.Tokens.CacheWrite1h)
	t.searches.add(r.Tokens.WebSearches)
	t.inputUSD.add(cost.Input)
	t.outputUSD.add(cost.Output)
	t.cacheReadUSD.add(cost.CacheRead)
	t.cacheWriteUSD.add(cost.CacheWrite)
	t.searchUSD.add(cost.WebSearch)
	t.addRow()
}

// responseRow is one copy of a response.
type responseRow struct {
	t   *responseTable
	row int32
}

func (r responseRow) session() *SessionInfo { return r.t.sessions[r.t.session.at(r.row)] }

func (r responseRow) tokens() prices.Tokens {
	return prices.Tokens{
		Input:        r.t.input.at(r.row),
		Output:       r.t.output.at(r.row),
		CacheRead:    r.t.cacheRead.at(r.row),
		CacheWrite:   r.t.cacheWrite.at(r.row),
		CacheWrite1h: r.t.cacheWrite1h.at(r.row),
		WebSearches:  r.t.searches.at(r.row),
	}
}

// A Response is one billed answer from the API. Unlike other facts it stays
// valid after the scan.
type Response struct {
	first   responseRow // in the session that owns it
	fullest responseRow // the copy with the most tokens
}

// Session is the session that owns the response.
func (r Response) Session() *SessionInfo { return r.first.session() }

// Index is the response's place in its session's [Session.Responses].
func (r Response) Index() int { return int(r.first.row - r.Session().responses.from) }

// ID is the API's id for the message.
func (r Response) ID() string { return r.first.t.id.at(r.first.row) }

// Time is when the response's first line after any thinking was written.
func (r Response) Time() time.Time { return fromUnixMilli(r.first.t.time.at(r.first.row)) }

// AgentID is the subagent that made the request, or empty for the main thread.
func (r Response) AgentID() string { return r.first.t.agentID.at(r.first.row) }

// Branch is the git branch that was checked out.
func (r Response) Branch() string { return r.first.t.branch.at(r.first.row) }

// Model is the model's id as the API gave it.
func (r Response) Model() string { return r.fullest.t.model.at(r.fullest.row) }

// Tokens is what the response used.
func (r Response) Tokens() prices.Tokens { return r.fullest.tokens() }

// Priced reports whether the model has a known price. If not, Cost leaves its tokens out.
func (r Response) Priced() bool { return r.fullest.t.priced.at(r.fullest.row) }

// Placeholder reports that the client never wrote the final output count.
func (r Response) Placeholder() bool { return r.fullest.t.placeholder.at(r.fullest.row) }

// Cost is the list price of the response.
func (r Response) Cost() prices.Cost {
	t, row := r.fullest.t, r.fullest.row
	return prices.Cost{
		Input:      t.inputUSD.at(row),
		Output:     t.outputUSD.at(row),
		CacheRead:  t.cacheReadUSD.at(row),
		CacheWrite: t.cacheWriteUSD.at(row),
		WebSearch:  t.searchUSD.at(row),
	}
}

// Position is the place of that line.
func (r Response) Position() Position {
	t, row, session := r.first.t, r.first.row, r.Session()
	return Position{
		Session: session,
		AgentID: strings.Clone(r.AgentID()),
		File:    session.Files[t.file.at(row)],
		Line:    int(t.line.at(row)),
		Time:    r.Time(),
		UUID:    strings.Clone(t.uuid.at(row)),
		Version: session.Version,
	}
}

// responseRange is the rows of one session in a responseTable.
type responseRange struct {
	t        *responseTable
	from, to int32
}

// countOnce lists each response once, session by session in order of rank.
func countOnce(sessions []*SessionInfo) []Response {
	rows := 0
	for _, s := range sessions {
		rows += int(s.responses.to - s.responses.from)
	}
	responses := make([]Response, 0, rows)
	seen := make(map[int64]int32, rows)
	for _, s := range sessions {
		for row := s.responses.from; row < s.responses.to; row++ {
			this := responseRow{s.responses.t, row}
			key := this.t.key.at(row)
			if i, ok := seen[key]; !ok {
				seen[key] = int32(len(responses))
				responses = append(responses, Response{this, this})
			} else if this.tokens().Total() > responses[i].Tokens().Total() {
				responses[i].fullest = this
			}
		}
	}
	return responses
}

// Responses lists the session's responses in order, those copied from another
// session included. [Scanned.Responses] counts each only once.
func (s *Session) Responses() []Response { return countOnce([]*SessionInfo{s.SessionInfo}) }
