package show

import (
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest/wire"
)

const (
	// maxUnfolded is the most calls that a session may have and still list each.
	maxUnfolded = 150
	// minFold is the shortest run of calls that is worth a summary.
	minFold = 3
)

// A row is one line of the timeline, in any format for people: a step, or a summary of several calls.
type row struct {
	depth   int // of subagents
	step    *Step
	summary redact.Text
	folded  []*Step // what the summary stands for
}

func (r *Report) folds() bool { return r.isOverview() && r.Session.Calls > maxUnfolded }

// rows nests subagents under their calls.
func (r *Report) rows(steps []*Step, depth int) (rows []row) {
	for _, row := range r.ownRows(steps) {
		row.depth = depth
		if rows = append(rows, row); row.step != nil {
			rows = append(rows, r.rows(row.step.Steps, depth+1)...)
		}
	}
	return rows
}

// ownRows picks the steps of one thread that are worth a line.
func (r *Report) ownRows(steps []*Step) (rows []row) {
	var run []*Step
	endRun := func() {
		if len(run) >= minFold {
			rows, run = append(rows, row{summary: summarise(run), folded: run}), nil
		}
		for _, step := range run {
			rows = append(rows, row{step: step})
		}
		run = nil
	}
	for i, step := range steps {
		switch {
		case len(step.findings) == 0 && r.isOverview() && isAside(step, steps[i+1:]):
		case len(step.findings) == 0 && r.folds() && isRoutine(step):
			run = append(run, step)
		default:
			endRun()
			rows = append(rows, row{step: step})
		}
	}
	endRun()
	return rows
}

// isAside spots what the overview leaves out: deliveries, which have a table of their own, and remarks between calls.
func isAside(step *Step, later []*Step) bool {
	if step.Kind != reply {
		return step.Kind == delivery
	}
	next := slices.IndexFunc(later, func(s *Step) bool { return s.Kind != delivery })
	return next >= 0 && (later[next].Kind == toolCall || later[next].Kind == reply)
}

func isRoutine(step *Step) bool {
	return step.Kind == toolCall && step.subagent == nil && step.outcome != wire.Denied && step.outcome != wire.Interrupted
}

// summarise counts calls by tool, as in "9 calls, 1 failed: 6 Read, 3 Bash".
func summarise(calls []*Step) redact.Text {
	tools, failed := make([]redact.Text, len(calls)), 0
	for i, call := range calls {
		tools[i] = call.Tool
		if call.outcome != wire.Succeeded {
			failed++
		}
	}
	head := units.Count(len(calls), "call")
	if failed > 0 {
		head += ", " + units.Number(failed) + " failed"
	}
	tallies := units.Tallies(tools)
	slices.SortStableFunc(tallies, func(a, b units.Tally) int { return b.Count - a.Count })
	return head + ": " + units.Breakdown(tallies)
}

// status is a call's outcome in one word.
func (s *Step) status() redact.Text {
	switch {
	case s.outcome == wire.Succeeded && s.Cut != "":
		return "cut"
	case s.outcome == wire.Interrupted:
		return "halted"
	case s.outcome == wire.Unanswered:
		return "open"
	}
	return s.Outcome
}

// aside is what follows a call on its line. A finding says more about a cut.
func (s *Step) aside() redact.Text {
	if s.subagent != nil {
		return redact.Sprintf("%s, %s", units.Count(s.subagent.Calls, "call"), s.subagent.CostUSD.Text())
	}
	var parts []redact.Text
	if s.Dir != "" {
		parts = append(parts, "in "+s.Dir)
	}
	if s.Read != nil && (s.Read.TotalLines > 0 || s.Cut == "") {
		parts = append(parts, s.Read.words())
	} else if s.Cut != "" && len(s.findings) == 0 {
		parts = append(parts, s.Cut)
	}
	if s.Cleared > 0 {
		parts = append(parts, "cleared in turn "+units.Digits(s.Cleared))
	}
	return redact.Join(parts, "; ")
}

// why is the reason for a call's outcome, unless the whole output follows anyway.
func (s *Step) why() redact.Text {
	if s.Output != "" {
		return ""
	}
	return s.Reason
}

// turnFacts follows a turn's number. It gives the date where that changes.
func (r *Report) turnFacts(i int) redact.Text {
	turn, before := r.Turns[i], r.Session.Start
	if i > 0 {
		before = r.Turns[i-1].Time
	}
	facts := redact.TrimPrefix(turn.Time.Minute(r.zone), before.Day(r.zone)+" ")
	if turn.ContextTokens > 0 {
		facts += ", context " + units.Count(turn.ContextTokens, "token")
	}
	if turn.CostUSD > 0 {
		facts += ", " + turn.CostUSD.Text()
	}
	if turn.Rewound {
		facts += "; REWOUND"
	}
	return facts
}

// timelineNotes says what the timeline leaves out.
func (r *Report) timelineNotes() (notes []redact.Text) {
	if r.options.OnlyFindings {
		notes = append(notes, redact.Sprintf("Shown: the %s of %s with a finding.", units.Number(len(r.Turns)), units.Count(r.Session.Turns, "turn")))
	}
	if slices.ContainsFunc(r.Turns, func(t *Turn) bool { return t.Rewound }) {
		notes = append(notes, "A rewound turn was taken back: the model knew nothing of it afterwards. Its cost still counts.")
	}
	if r.folds() {
		notes = append(notes, "Runs of tool calls are folded, as the session is long; --turn N shows one turn in full.")
	}
	return notes
}
