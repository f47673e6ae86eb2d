package show

import (
	"slices"
	"sort"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/search"
	"hushlint/ingest/slashpath"
)

// A Turn runs from one prompt to the next. Its cost includes its subagents'.
type Turn struct {
	Number        int        `json:"number"`
	Time          units.Time `json:"time"`
	ContextTokens int64      `json:"context_tokens"` // in its last request
	CostUSD       spend.USD  `json:"cost_usd"`
	Rewound       bool       `json:"rewound"` // the person took it back, so later turns know nothing of it
	Steps         []*Step    `json:"steps"`
}

// A builder turns one session's facts into masked text.
type builder struct {
	session   *ingest.Session
	policy    redact.Policy
	inFull    Range
	exchanges map[string]*search.Exchange

	histories map[*ingest.Thread]*search.History
	moments   map[*ingest.Thread][]momentStep
	clearedIn map[string]int // by call id: the turn in which its result left the context
	rewound   map[int]bool   // by turn
	callSteps map[ingest.Call]*Step

	subagents []*Subagent
	byAgentID map[string]*Subagent
	places    stepIndex
	missing   int // subagents whose transcript was not found
}

func newBuilder(session *ingest.Session, policy redact.Policy, inFull Range) *builder {
	b := &builder{
		session: session, policy: policy, inFull: inFull,
		moments: map[*ingest.Thread][]momentStep{}, clearedIn: map[string]int{}, rewound: map[int]bool{}, callSteps: map[ingest.Call]*Step{},
		subagents: []*Subagent{}, byAgentID: map[string]*Subagent{},
		places: stepIndex{exact: map[place][]*Step{}, byAgentID: map[string][]*Step{}},
	}
	var wanted []ingest.Call
	for call := range session.Calls().All() {
		if turn := call.MainTurn(); call.Subject() == "" && b.isShown(turn) || inFull.holds(turn) {
			wanted = append(wanted, call)
		}
	}
	b.exchanges = search.Exchanges(session, wanted)
	b.readHistories()
	return b
}

// isShown reports whether a turn needs its text. The others' steps are only there to place findings.
func (b *builder) isShown(turn int) bool { return b.inFull == Range{} || b.inFull.holds(turn) }

func (b *builder) name(text string) redact.Text { return b.policy.Name(text) }

func (b *builder) quote(text string, limit int) redact.Text {
	return b.policy.Quote(text, limit)
}

// path shortens a path to that from the project's or the home folder.
func (b *builder) path(path string) string {
	path = slashpath.Relative(b.session.Dir, path)
	if home := b.session.Home; home != "" && slashpath.Within(home, path) {
		return "~" + path[len(home):]
	}
	return path
}

func (b *builder) timeline() []*Turn {
	turns := []*Turn{}
	if main := b.session.Main(); main != nil {
		for _, t := range main.Turns() {
			turn := &Turn{Number: t.Number, Rewound: b.isRewound(t), Steps: b.steps(main, t.Span, t.Number), Time: units.Time{Time: b.session.Start}}
			if opener, ok := t.Opener(); ok {
				turn.Time.Time = opener.Time()
			}
			if turns = append(turns, turn); turn.Rewound {
				b.rewound[t.Number] = true
			}
		}
	}
	for _, thread := range b.session.Threads {
		if thread.IsSubagent() && !thread.IsWarmup() && b.byAgentID[thread.AgentID] == nil {
			subagent := b.addSubagent(thread, 0)
			subagent.Steps = b.steps(thread, thread.Span, 0)
		}
	}
	b.addAccounts()
	return turns
}

// addSpend shares the responses out among turns and subagents, and lists their models.
func (b *builder) addSpend(turns []*Turn) (models []redact.Text) {
	models = []redact.Text{}
	for _, response := range b.session.Responses() {
		if model := b.name(response.Model()); model != "" && !slices.Contains(models, model) {
			models = append(models, model)
		}
		cost := spend.USD(response.Cost().Total())
		number := max(sort.Search(len(turns), func(i int) bool { return turns[i].Time.After(response.Time()) }), 1)
		if subagent := b.byAgentID[response.AgentID()]; subagent != nil {
			subagent.CostUSD += cost
			if subagent.Turn > 0 {
				number = subagent.Turn
			}
		}
		if number > len(turns) {
			continue
		}
		turn := turns[number-1]
		turn.CostUSD += cost
		if response.AgentID() == "" && response.Tokens().Prompt() > 0 {
			turn.ContextTokens = response.Tokens().Prompt()
		}
	}
	return models
}
