package cost

import (
	"cmp"
	"fmt"

	"hushlint/detectors"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/prices"
	"hushlint/reports"
)

// Instructions estimates what the files loaded at the start cost, as they ride on every request.
type Instructions struct {
	Responses       int                    `json:"responses"`
	CostUSD         reports.USD            `json:"cost_usd"`
	UnknownSessions int                    `json:"sessions_unknown"` // their client does not record what it loaded
	Projects        []*ProjectInstructions `json:"projects"`         // dearest first
}

// ProjectInstructions is one project's part of Instructions.
type ProjectInstructions struct {
	Project   string      `json:"project"`
	Tokens    int64       `json:"tokens"` // the most that one request carried
	Responses int         `json:"responses"`
	CostUSD   reports.USD `json:"cost_usd"`
}

// An instructionShare is the part of one response that went to instructions.
type instructionShare struct {
	tokens int64
	usd    reports.USD
}

// instructionShares is indexed by [ingest.Response.Index]. Which responses are a fork's copies is not known yet.
func instructionShares(session *ingest.Session, list *prices.List) []instructionShare {
	costs := detectors.InstructionCosts(session, list)
	if len(costs) == 0 {
		return nil
	}
	shares := make([]instructionShare, costs[len(costs)-1].Response.Index()+1)
	for _, c := range costs {
		shares[c.Response.Index()] = instructionShare{c.Tokens, reports.USD(c.USD)}
	}
	return shares
}

func newInstructions(in *reports.Input, bySession map[*ingest.SessionInfo][]instructionShare) (all Instructions) {
	var projects ledger[ProjectInstructions]
	for response := range in.Filter.Responses(in.Scanned) {
		session := response.Session()
		shares, i := bySession[session], response.Index()
		if i >= len(shares) || shares[i].tokens == 0 {
			continue
		}
		p := projects.entry(session.Project, func() *ProjectInstructions {
			return &ProjectInstructions{Project: in.Policy.Name(session.Project)}
		})
		p.Tokens = max(p.Tokens, shares[i].tokens)
		p.Responses++
		p.CostUSD += shares[i].usd
	}
	all.Projects = projects.sorted(func(a, b *ProjectInstructions) int { return cmp.Compare(b.CostUSD, a.CostUSD) })
	for _, p := range all.Projects {
		all.Responses += p.Responses
		all.CostUSD += p.CostUSD
	}
	for _, session := range in.Filter.Sessions(in.Scanned) {
		if session.Version < ingest.RecordsInstructions && bySession[session] == nil {
			all.UnknownSessions++
		}
	}
	return all
}

func (i Instructions) notes() []string {
	if i.UnknownSessions == 0 {
		return nil
	}
	return []string{fmt.Sprintf("What instructions cost is unknown for %s: clients before %s do not record them.",
		units.Count(i.UnknownSessions, "session"), ingest.RecordsInstructions)}
}
