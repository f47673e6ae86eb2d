package show

import (
	"cmp"
	"slices"
	"strings"

	"hushlint/detectors/provenance"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
	"hushlint/reports"
)

// The kinds of step.
const (
	prompt     redact.Text = "prompt"
	reply      redact.Text = "reply"
	toolCall   redact.Text = "call"
	delivery   redact.Text = "given"
	compaction redact.Text = "compaction"
	event      redact.Text = "event"
)

// A Step is one thing that happened in a turn.
type Step struct {
	Kind     redact.Text `json:"kind"`
	Time     units.Time  `json:"time"`
	File     redact.Text `json:"file"`
	Line     int         `json:"line"`
	Text     redact.Text `json:"text"`
	Findings []string    `json:"findings"` // their ids

	Tool      redact.Text `json:"tool,omitzero"`
	Outcome   redact.Text `json:"outcome,omitzero"`
	Cut       redact.Text `json:"cut,omitzero"`    // how much of the output arrived, if not all
	Dir       redact.Text `json:"dir,omitzero"`    // that a command changed to first, if not the project's
	Reason    redact.Text `json:"reason,omitzero"` // why the call did not succeed
	Read      *Extent     `json:"read,omitzero"`
	Cleared   int         `json:"cleared_turn,omitzero"` // in which the output left the context
	Arguments []Argument  `json:"arguments,omitzero"`
	Output    redact.Text `json:"output,omitzero"`
	AgentID   redact.Text `json:"agent_id,omitzero"`
	Steps     []*Step     `json:"steps,omitzero"` // the subagent's

	turn     int
	outcome  wire.Outcome
	about    redact.Text // what a finding on a delivery would have as its subject
	findings []*reports.Finding
	subagent *Subagent
}

// An Argument is one input of a call.
type Argument struct {
	Name  redact.Text `json:"name"`
	Value redact.Text `json:"value"`
}

// maxText is what three lines of a wide terminal hold.
const maxText = 480

// A placedStep is a step while its record is still valid.
type placedStep struct {
	*Step
	record ingest.Record
}

// steps lists what happened in a span of one thread, in order.
func (b *builder) steps(thread *ingest.Thread, span ingest.Span, turn int) []*Step {
	var placed []placedStep
	add := func(record ingest.Record, step *Step) {
		step.Time, step.File, step.Line = units.Time{Time: record.Time()}, b.name(record.Position().File), record.Line()
		step.Findings, step.turn = []string{}, turn
		b.places.claim(record, step)
		placed = append(placed, placedStep{step, record})
	}
	for m := range span.Messages().All() {
		if step := b.messageStep(m, turn); step != nil {
			add(m.Record, step)
		}
	}
	for d := range span.Deliveries().All() {
		if given, ok := b.describe(d); ok {
			add(d.Record, &Step{Kind: delivery, Text: given.sentence(), about: b.quote(slashpath.Native(d.Name()), maxText)})
		}
	}
	for call := range span.Calls().All() {
		b.callSteps[call] = b.callStep(call, turn)
		add(call.Record, b.callSteps[call])
	}
	for hook := range span.Hooks().All() {
		if call, ok := hook.Call(); ok && b.callSteps[call] != nil {
			b.places.claim(hook.Record, b.callSteps[call])
		}
	}
	for _, m := range b.moments[thread] {
		if span.Holds(m.Near) {
			m.Step.Time, m.File, m.Step.Line = units.Time{Time: m.Moment.Time}, b.name(m.Near.Position().File), m.Moment.Line
			m.Findings, m.turn = []string{}, turn
			placed = append(placed, placedStep{m.Step, m.Near})
		}
	}
	return b.inOrder(placed)
}

func (b *builder) inOrder(placed []placedStep) []*Step {
	slices.SortStableFunc(placed, func(x, y placedStep) int {
		switch {
		case x.record == y.record:
			return 0
		case x.record.Before(y.record):
			return -1
		}
		return 1
	})
	steps := make([]*Step, len(placed))
	for i, p := range placed {
		steps[i] = p.Step
		id := p.record.Thread().AgentID
		b.places.byAgentID[id] = append(b.places.byAgentID[id], p.Step)
	}
	return steps
}

func (b *builder) block(text string) redact.Text { return b.policy.Block(text) }

// prose keeps a text whole in a turn that is shown in full.
func (b *builder) prose(text string, turn int) redact.Text {
	switch {
	case b.inFull.holds(turn):
		return b.block(text)
	case b.isShown(turn):
		return b.quote(text, maxText)
	}
	return ""
}

// messageStep returns nil for a message that tells the reader nothing.
func (b *builder) messageStep(m ingest.Message, turn int) *Step {
	said := m.Gist()
	if b.inFull.holds(turn) {
		said = m.Text()
	}
	text := b.prose(said, turn)
	switch m.Kind() {
	case wire.Prompt, wire.SlashCommand, wire.QueuedPrompt:
		return &Step{Kind: prompt, Text: text}
	case wire.Reply:
		return &Step{Kind: reply, Text: text}
	case wire.Compaction:
		return &Step{Kind: compaction, Text: "compacted (" + cmp.Or(b.name(m.Text()), "cause unknown") + "): a summary replaces all before"}
	case wire.CommandBody:
		return &Step{Kind: event, Text: "the command expands to: " + text}
	case wire.Notification:
		return &Step{Kind: event, Text: "notified: " + text}
	case wire.StopFeedback, wire.APIError:
		return &Step{Kind: event, Text: text}
	case wire.Interrupt:
		return &Step{Kind: event, Text: "interrupted by the user"}
	case wire.OutputLimit:
		return &Step{Kind: event, Text: "the reply hit the output limit"}
	case wire.EmptyReply:
		return &Step{Kind: event, Text: "the response showed nothing, and the client asked again"}
	case wire.Halted:
		return &Step{Kind: event, Text: "a hook ended the turn: " + text}
	case wire.TurnLimit:
		return &Step{Kind: event, Text: "the run hit its limit of turns"}
	case wire.Fallback:
		return &Step{Kind: event, Text: "the client changed model: " + b.name(m.Text())}
	}
	return nil
}

func (b *builder) callStep(call ingest.Call, turn int) *Step {
	step := &Step{Kind: toolCall, Tool: b.name(call.Tool()), Outcome: redact.Word(call.Outcome()), outcome: call.Outcome(), Cleared: b.clearedIn[call.ID()]}
	if b.isShown(turn) {
		step.Text, step.Dir = b.subject(call)
	}
	if result, ok := call.Result(); ok {
		b.places.claim(result.Record, step)
	}
	if cut, ok := call.Cut(); ok && cut.Kind() != wire.LargeDownload {
		b.places.claim(cut.Record, step)
		step.Cut = describeCut(cut)
	}
	if exchange := b.exchanges[call.ID()]; exchange != nil && b.inFull.holds(turn) {
		for _, argument := range exchange.Arguments {
			// The name stays with its value, since it may be what marks a secret.
			name := b.name(argument.Name)
			value := redact.TrimPrefix(b.block(argument.Name+": "+argument.Value), name+": ")
			step.Arguments = append(step.Arguments, Argument{name, value})
		}
		step.Output = b.block(exchange.Output)
	}
	if call.Kind() != wire.AgentTool {
		return step
	}
	if thread, ok := call.Subagent(); ok && b.byAgentID[thread.AgentID] == nil {
		step.subagent = b.addSubagent(thread, turn)
		step.AgentID, step.Steps = step.subagent.ID, b.steps(thread, thread.Span, turn)
	} else if call.Outcome() == wire.Succeeded {
		step.Text += ": " + b.quote(call.Detail(), maxText)
		b.missing++
	}
	return step
}

func (b *builder) subject(call ingest.Call) (text, dir redact.Text) {
	subject := call.Subject()
	switch {
	case call.Kind() == wire.AgentTool:
		return b.name(subject), ""
	case call.Kind() == wire.ReadTool, call.Kind() == wire.EditTool:
		subject = b.path(subject)
	case call.Kind() == wire.BashTool:
		var folder string
		if folder, subject = provenance.WithoutCd(subject); folder != "" && slashpath.Slashed(strings.TrimSuffix(folder, "/")) != b.session.Dir {
			dir = b.quote(b.path(folder), maxTitle)
		}
	case subject == "":
		subject = b.exchanges[call.ID()].Gist()
	}
	return b.quote(subject, maxText), dir
}

func describeCut(cut ingest.Cut) redact.Text {
	unit := redact.Text("characters")
	switch cut.Kind() {
	case wire.CutLines:
		return "read up to line " + units.Number(cut.Arrived()) + " of " + units.Number(cut.Total())
	case wire.CutPage:
		return "read up to character " + units.Number(cut.Arrived()) + " of " + units.Number(cut.Total())
	case wire.CutOmitted:
		return units.Count(cut.Total(), "long part") + " left out"
	case wire.CutList:
		unit = "matches"
	}
	if cut.Total() > 0 {
		unit = "of " + units.Number(cut.Total()) + " " + unit
	}
	return units.Number(cut.Arrived()) + " " + unit + " arrived"
}
