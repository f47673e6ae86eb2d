package ingest

import (
	"time"

	"hushlint/ingest/table"

	"hushlint/ingest/prices"
)

type responseTable struct {
	table.Table
	sessions []*SessionInfo

	session, file, line              *table.Numbers[int32]
	key, time, searches              *table.Numbers[int64]
	id, uuid, model, branch, agentID *table.Texts
	placeholder, priced              *table.Flags

	input, output, cacheRead, cacheWrite, cacheWrite1h          *table.Numbers[int64]
	inputUSD, outputUSD, cacheReadUSD, cacheWriteUSD, searchUSD *table.Numbers[float64]
}

func newResponseTable(rows int) *responseTable {
	t := &responseTable{Table: table.Table{Capacity: rows}}
	t.session = t.Int32("session")
	t.file = t.Int32("file")
	t.line = t.Int32("line")
	t.key = t.Int64("key")
	t.time = t.Int64("unix_ms")
	t.id = t.Text("message_id")
	t.uuid = t.Text("uuid")
	t.model = t.Text("model")
	t.branch = t.Text("branch")
	t.agentID = t.Text("agent_id")
	t.placeholder = t.Flag("placeholder_output")
	t.priced = t.Flag("priced")
	t.input = t.Int64("input_tokens")
	t.output = t.Int64("output_tokens")
	t.cacheRead = t.Int64("cache_read_tokens")
	t.cacheWrite = t.Int64("cache_write_tokens")
	t.cacheWrite1h = t.Int64("cache_write_1h_tokens")
	t.searches = t.Int64("web_searches")
	t.inputUSD = t.Float("input_cost_usd")
	t.outputUSD = t.Float("output_cost_usd")
	t.cacheReadUSD = t.Float("cache_read_cost_usd")
	t.cacheWriteUSD = t.Float("cache_write_cost_usd")
	t.searchUSD = t.Float("web_search_cost_usd")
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
	t.session.Add(int32(len(t.sessions) - 1))
	t.file.Add(r.file)
	t.line.Add(r.line)
	t.key.Add(int64(r.key))
	t.time.Add(r.unixMilli)
	t.id.Add(r.id)
	t.uuid.Add(r.uuid)
	t.model.Add(r.Model)
	t.branch.Add(r.branch)
	t.agentID.Add(r.agentID)
	t.placeholder.Add(r.placeholder())
	t.priced.Add(priced)
	t.input.Add(r.Tokens.Input)
	t.output.Add(r.Tokens.Output)
	t.cacheRead.Add(r.Tokens.CacheRead)
	t.cacheWrite.Add(r.Tokens.CacheWrite)
	t.cacheWrite1h.Add(r.Tokens.CacheWrite1h)
	t.searches.Add(r.Tokens.WebSearches)
	t.inputUSD.Add(cost.Input)
	t.outputUSD.Add(cost.Output)
	t.cacheReadUSD.Add(cost.CacheRead)
	t.cacheWriteUSD.Add(cost.CacheWrite)
	t.searchUSD.Add(cost.WebSearch)
	t.EndRow()
}

// responseRow is one copy of a response.
type responseRow struct {
	t   *responseTable
	row int32
}

func (r responseRow) session() *SessionInfo { return r.t.sessions[r.t.session.At(r.row)] }

func (r responseRow) tokens() prices.Tokens {
	return prices.Tokens{
		Input:        r.t.input.At(r.row),
		Output:       r.t.output.At(r.row),
		CacheRead:    r.t.cacheRead.At(r.row),
		CacheWrite:   r.t.cacheWrite.At(r.row),
		CacheWrite1h: r.t.cacheWrite1h.At(r.row),
		WebSearches:  r.t.searches.At(r.row),
	}
}

// A Response is one billed answer from the API. Unlike other facts, responses are kept when the scan ends.
type Response struct {
	first   responseRow // in the session that owns it
	fullest responseRow // the copy with the most tokens
}

// Session is the session that owns the response.
func (r Response) Session() *SessionInfo { return r.first.session() }

// Index is the response's place in its session's [Session.Responses].
func (r Response) Index() int { return int(r.first.row - r.Session().responses.from) }

// ID is the API's id for the message.
func (r Response) ID() string { return r.first.t.id.At(r.first.row) }

// Time is when the response's first line after any thinking was written.
func (r Response) Time() time.Time { return fromUnixMilli(r.first.t.time.At(r.first.row)) }

// AgentID is the subagent that made the request, or empty for the main thread.
func (r Response) AgentID() string { return r.first.t.agentID.At(r.first.row) }

// Branch is the git branch that was checked out.
func (r Response) Branch() string { return r.first.t.branch.At(r.first.row) }

// Model is the model's id as the API gave it.
func (r Response) Model() string { return r.fullest.t.model.At(r.fullest.row) }

// Tokens is what the response used.
func (r Response) Tokens() prices.Tokens { return r.fullest.tokens() }

// Priced reports whether the model has a known price. If not, Cost leaves its tokens out.
func (r Response) Priced() bool { return r.fullest.t.priced.At(r.fullest.row) }

// Placeholder reports that the client never wrote the final output count.
func (r Response) Placeholder() bool { return r.fullest.t.placeholder.At(r.fullest.row) }

// Cost is the list price of the response.
func (r Response) Cost() prices.Cost {
	t, row := r.fullest.t, r.fullest.row
	return prices.Cost{
		Input:      t.inputUSD.At(row),
		Output:     t.outputUSD.At(row),
		CacheRead:  t.cacheReadUSD.At(row),
		CacheWrite: t.cacheWriteUSD.At(row),
		WebSearch:  t.searchUSD.At(row),
	}
}

// Position is the place of that line.
func (r Response) Position() Position {
	t, row, session := r.first.t, r.first.row, r.Session()
	return Position{
		Session: session,
		AgentID: r.AgentID(),
		File:    session.Files[t.file.At(row)],
		Line:    int(t.line.At(row)),
		Time:    r.Time(),
		UUID:    t.uuid.At(row),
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
			key := this.t.key.At(row)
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
// session included. [Corpus.Responses] counts each only once.
func (s *Session) Responses() []Response { return countOnce([]*SessionInfo{s.SessionInfo}) }
