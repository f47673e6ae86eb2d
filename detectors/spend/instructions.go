package spend

import (
	"cmp"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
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

// Instructions sums the responses' estimates.
func (in Scope) Instructions() (all Instructions) {
	var projects ledger[ProjectInstructions]
	known := map[*ingest.SessionInfo]bool{}
	for response := range in.Responses() {
		tokens, usd := response.Instructions()
		if tokens == 0 {
			continue
		}
		session := response.Session()
		known[session] = true
		p := projects.entry(session.ProjectLabel(), func() *ProjectInstructions {
			return &ProjectInstructions{Project: in.Policy.Name(session.ProjectLabel())}
		})
		p.Tokens = max(p.Tokens, tokens)
		p.Responses++
		p.CostUSD += USD(usd)
	}
	all.Projects = projects.sorted(func(a, b *ProjectInstructions) int { return cmp.Compare(b.CostUSD, a.CostUSD) })
	for _, p := range all.Projects {
		all.Responses += p.Responses
		all.CostUSD += p.CostUSD
	}
	for _, session := range in.Filter.Sessions(in.Corpus) {
		if session.Version < wire.RecordsInstructions && !known[session] {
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
	return []redact.Text{redact.Sprintf("What instructions cost is unknown for %s: clients before %s do not record them. The savings go by the first request there.",
		units.Count(i.UnknownSessions, "session"), redact.Word(wire.RecordsInstructions))}
}
