package spend

import (
	"cmp"
	"sync"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/prices"
	"hushlint/ingest/wire"
)

// Instructions estimates what the files loaded at the start cost, as they ride on every request.
type Instructions struct {
	Responses       int                    `json:"responses"`
	CostUSD         USD                    `json:"cost_usd"`
	UnknownSessions int                    `json:"sessions_unknown"` // their client does not record what it loaded
	Projects        []*ProjectInstructions `json:"projects"`         // dearest first
}

// ProjectInstructions is one project's part of Instructions.
type ProjectInstructions struct {
	Project   redact.Text `json:"project"`
	Tokens    int64       `json:"tokens"` // the most that one request carried
	Responses int         `json:"responses"`
	CostUSD   USD         `json:"cost_usd"`
}

// StartUpFiles lists the instruction files that a thread began with, each once.
func StartUpFiles(thread *ingest.Thread) (files []ingest.Delivery) {
	for d := range thread.Deliveries().All() {
		if d.Kind().AtStart() && (len(files) == 0 || d.Record == files[0].Record) {
			files = append(files, d)
		}
	}
	return files
}

// An InstructionShare is the estimated part of one response that went to the instruction files its thread began with.
type InstructionShare struct {
	Tokens int64
	USD    USD
}

// InstructionShares is indexed by [ingest.Response.Index]. It is nil if no response carried instructions.
func InstructionShares(session *ingest.Session, list *prices.List) (shares []InstructionShare) {
	tokens := map[string]int64{}
	for _, thread := range session.Threads {
		for _, file := range StartUpFiles(thread) {
			tokens[thread.AgentID] += estimateTokens(file)
		}
	}
	if len(tokens) == 0 {
		return nil
	}
	written := map[string]bool{}
	for _, response := range session.Responses() {
		n := min(tokens[response.AgentID()], response.Tokens().Prompt())
		if n == 0 {
			continue
		}
		call := prices.Call{Model: response.Model(), Time: response.Time(), Tokens: prices.Tokens{CacheRead: n}}
		if !written[response.AgentID()] {
			call.Tokens, written[response.AgentID()] = prices.Tokens{CacheWrite: n}, true
		}
		cost, _ := list.Cost(&call) // an unpriced model is named in the report
		shares = append(shares, make([]InstructionShare, response.Index()-len(shares))...)
		shares = append(shares, InstructionShare{n, USD(cost.Total())})
	}
	return shares
}

func estimateTokens(file ingest.Delivery) int64 {
	// Japanese and most other non-ASCII text takes three bytes a character.
	wide := (int64(len(file.Text())) - file.Characters()) / 2
	return max(file.Characters()-wide, 0)/4 + wide
}

// A Survey keeps each session's InstructionShares until the scan has told which responses are a fork's copies.
type Survey struct {
	prices *prices.List

	mu     sync.Mutex
	shares map[*ingest.SessionInfo][]InstructionShare
}

// NewSurvey prepares for a scan, which need read only usage.
func NewSurvey(list *prices.List) *Survey {
	return &Survey{prices: list, shares: map[*ingest.SessionInfo][]InstructionShare{}}
}

// Visit notes one session. It is safe for concurrent use, as [ingest.Scan] needs.
func (s *Survey) Visit(session *ingest.Session) {
	shares := InstructionShares(session, s.prices)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.shares[session.SessionInfo] = shares
}

// Instructions sums what a survey of the scan noted.
func (in Scope) Instructions(survey *Survey) (all Instructions) {
	var projects ledger[ProjectInstructions]
	for response := range in.Responses() {
		session := response.Session()
		shares, i := survey.shares[session], response.Index()
		if i >= len(shares) || shares[i].Tokens == 0 {
			continue
		}
		p := projects.entry(session.Project, func() *ProjectInstructions {
			return &ProjectInstructions{Project: in.Policy.Name(session.Project)}
		})
		p.Tokens = max(p.Tokens, shares[i].Tokens)
		p.Responses++
		p.CostUSD += shares[i].USD
	}
	all.Projects = projects.sorted(func(a, b *ProjectInstructions) int { return cmp.Compare(b.CostUSD, a.CostUSD) })
	for _, p := range all.Projects {
		all.Responses += p.Responses
		all.CostUSD += p.CostUSD
	}
	for _, session := range in.Filter.Sessions(in.Corpus) {
		if session.Version < wire.RecordsInstructions && survey.shares[session] == nil {
			all.UnknownSessions++
		}
	}
	return all
}

// Notes says what the estimate leaves out.
func (i Instructions) Notes() []redact.Text {
	if i.UnknownSessions == 0 {
		return nil
	}
	return []redact.Text{redact.Sprintf("What instructions cost is unknown for %s: clients before %s do not record them.",
		units.Count(i.UnknownSessions, "session"), redact.Word(wire.RecordsInstructions))}
}
