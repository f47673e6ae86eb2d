package spend

import (
	"cmp"
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/prices"
	"hushlint/ingest/wire"
)

// A Saving is the most that one change of habit would have saved. No dollar is in two.
type Saving struct {
	Lever    redact.Text `json:"lever"`
	Title    redact.Text `json:"title"`
	CostUSD  USD         `json:"cost_usd"`
	Share    float64     `json:"cost_share"` // of the total
	Sessions int         `json:"sessions"`
	People   []*Part     `json:"people"`   // dearest first; empty if nobody is named
	Projects []*Part     `json:"projects"` // dearest first
	Fix      redact.Text `json:"fix"`
	Method   redact.Text `json:"method"`
}

// A Part is one person's or one project's part of a Saving.
type Part struct {
	Name    redact.Text `json:"name"`
	CostUSD USD         `json:"cost_usd"`
}

// Savings is a ranked list, dearest first.
type Savings []Saving

// Total is what all the levers together would have saved.
func (list Savings) Total() (usd USD) {
	for _, s := range list {
		usd += s.CostUSD
	}
	return usd
}

// Whose names the people with the greatest parts, or the projects if nobody is named.
func (s Saving) Whose() redact.Text {
	parts, names := s.People, []redact.Text{}
	if len(parts) == 0 {
		parts = s.Projects
	}
	for _, p := range parts {
		names = append(names, units.PathEnd(p.Name, 1)+" "+p.CostUSD.Text())
	}
	return units.Some(names)
}

// The levers.
const (
	longContext = iota
	startingContext
	pauses
	cacheMisses
	unattended
	leverCount
)

// clientTokens is the client's own prompt and tools, which nobody can trim. In published
// transcripts the leanest sessions of 2.x clients began with 14,000 to 24,000 tokens.
const clientTokens = 20_000

// Savings ranks the levers that would have saved a cent or more.
func (in Scope) Savings() Savings {
	var tallies [leverCount]leverTally
	var total, unattendedUSD USD
	for response, rewrite := range followCaches(in.Corpus.Responses, in.Config.PriceList) {
		if !in.picks(response) {
			continue
		}
		total += USD(response.Cost().Total())
		if response.Entrypoint().FromSDK() {
			unattendedUSD += USD(response.Cost().Total())
		}
		for lever, usd := range in.savingsOf(response, rewrite) {
			tallies[lever].add(in.Policy, response.Session(), usd)
		}
	}
	list := Savings{}
	for lever, s := range describeLevers(in.Config.Thresholds.ContextTokens, unattendedUSD) {
		if t := &tallies[lever]; t.usd >= 0.01 {
			s.CostUSD, s.Share, s.Sessions = t.usd, Round(units.Share(float64(t.usd), float64(total))), t.sessions
			s.People, s.Projects = t.people.sorted(dearestPart), t.projects.sorted(dearestPart)
			if len(s.People) == 1 && s.People[0].Name == Unnamed {
				s.People = []*Part{}
			}
			list = append(list, s)
		}
	}
	slices.SortStableFunc(list, func(a, b Saving) int { return cmp.Compare(b.CostUSD, a.CostUSD) })
	return list
}

// savingsOf shares out one response. The first two levers take different tokens of its cache read,
// the next two a part of its cache write, and the last a part of whatever is left.
func (in Scope) savingsOf(r ingest.Response, rewrite Rewrite) (usd [leverCount]USD) {
	cost, read, limit := r.Cost(), r.Tokens().CacheRead, in.Config.Thresholds.ContextTokens
	usd[longContext] = USD(excessCost(r, limit))
	usd[startingContext] = USD(cost.CacheRead * units.Share(trimmable(r, min(read, limit)), read))
	if rewrite.Expired {
		ownPrompt := min(max(clientTokens-read, 0), rewrite.Lost) // a fresh session writes that too
		usd[pauses] = rewrite.ExtraUSD * USD(1-units.Share(ownPrompt, rewrite.Lost))
	} else {
		usd[cacheMisses] = rewrite.ExtraUSD
	}
	if r.Entrypoint().FromSDK() && r.Priced() {
		left := USD(cost.Total()-cost.WebSearch) - usd[longContext] - usd[startingContext] - usd[pauses] - usd[cacheMisses]
		usd[unattended] = left * USD(in.discountOnSonnet(r))
	}
	return usd
}

// trimmable is how many of a request's first tokens were loaded at the start by choice.
func trimmable(r ingest.Response, first int64) int64 {
	if tokens, _ := r.Instructions(); tokens > 0 || r.Version() >= wire.RecordsInstructions || r.AgentID() != "" {
		return min(tokens, first)
	}
	return max(min(r.Session().StartTokens, first)-clientTokens, 0)
}

// sonnet is the newest model of the middle size.
const sonnet = "claude-sonnet-5-6"

// discountOnSonnet is the share of a response's cost that the same tokens would have spared there.
func (in Scope) discountOnSonnet(r ingest.Response) float64 {
	own, _ := in.Config.PriceList.Cost(&prices.Call{Model: prices.Canonical(r.Model()), Time: r.Time(), Tokens: r.Tokens()})
	other, _ := in.Config.PriceList.Cost(&prices.Call{Model: sonnet, Tokens: r.Tokens()})
	return max(units.Share(own.Total()-other.Total(), own.Total()-own.WebSearch), 0)
}

func describeLevers(contextTokens int64, unattendedUSD USD) [leverCount]Saving {
	return [...]Saving{
		longContext: {
			Lever: "long-context", Title: "Re-reading long contexts",
			Fix:    "Use /clear between tasks and /compact in long ones, and hand wide searches to a subagent.",
			Method: redact.Sprintf("Cache reads past the first %s tokens of each request.", units.Number(contextTokens)),
		},
		startingContext: {
			Lever: "starting-context", Title: "Re-reading what each session starts with",
			Fix: "Run /context in a new session. Trim CLAUDE.md, and switch off the MCP servers, plugins and skills that the project does not use.",
			Method: redact.Sprintf("Cache reads of the instruction files. Where the client did not record them: of the session's first request, "+
				"minus its prompt and %s tokens for the client's own text.", units.Number(clientTokens)),
		},
		pauses: {
			Lever: "pauses", Title: "Rebuilding the cache after a pause",
			Fix: "Use /compact before a break, or begin the next task after one with /clear.",
			Method: redact.Sprintf("The extra cost of writing an expired cache again, except for the %s tokens that a new session writes too.",
				units.Number(clientTokens)),
		},
		cacheMisses: {
			Lever: "cache-misses", Title: "Rebuilding a cache that had not expired",
			Fix:    "Choose MCP servers, plugins and effort before a long session, not during it. If nothing changed, update Claude Code.",
			Method: "The extra cost of writing a cache again before it had expired.",
		},
		unattended: {
			Lever: "unattended-runs", Title: "Unattended runs on an expensive model",
			Fix:    redact.Sprintf("Programs started %s of runs. Stop those that nobody reads, and try the rest with --model sonnet.", unattendedUSD.Text()),
			Method: "The cost of `claude -p` and SDK runs after the other savings, minus that of the same tokens on " + sonnet + ".",
		},
	}
}

// A leverTally sums a lever over responses, which come session by session.
type leverTally struct {
	usd              USD
	sessions         int
	people, projects ledger[Part]

	session         *ingest.SessionInfo
	person, project *Part // the session's
}

func (t *leverTally) add(policy redact.Policy, s *ingest.SessionInfo, usd USD) {
	if usd <= 0 {
		return
	}
	if s != t.session {
		t.session, t.sessions = s, t.sessions+1
		t.person = t.people.entry(s.Person, func() *Part { return &Part{Name: cmp.Or(policy.Name(s.Person), Unnamed)} })
		t.project = t.projects.entry(s.ProjectLabel(), func() *Part { return &Part{Name: cmp.Or(policy.Name(s.ProjectLabel()), NoProject)} })
	}
	t.usd += usd
	t.person.CostUSD += usd
	t.project.CostUSD += usd
}

func dearestPart(a, b *Part) int { return cmp.Compare(b.CostUSD, a.CostUSD) }
