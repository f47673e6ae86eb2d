package detectors

import (
	"iter"
	"slices"

	"hushlint/ingest"
	"hushlint/ingest/steps"
	"hushlint/ingest/substr"
	"hushlint/ingest/wire"
)

// A run is a call that may have tested, built, committed or pushed.
type run struct {
	ingest.Call
	steps.Steps
	verdict steps.Verdict
	outcome wire.Outcome  // of a background command, the job's; Unanswered while it runs
	end     ingest.Record // where the model learned that
	unread  bool          // Steps is still to be worked out from the command
}

// runs are in the order of their ends. Mostly the last few decide, so a command is parsed only when it is reached.
type runs []run

// backward leaves out the commands that only look.
func (rs runs) backward() iter.Seq2[int, run] {
	return func(yield func(int, run) bool) {
		for i := len(rs) - 1; i >= 0; i-- {
			r := &rs[i]
			if r.unread {
				r.Steps, r.unread = steps.Of(r.Subject()), false
			}
			if r.All != 0 && !yield(i, *r) {
				return
			}
		}
	}
}

func (rs runs) include(kinds steps.Kind) bool {
	for _, r := range rs.backward() {
		if r.All&kinds != 0 {
			return true
		}
	}
	return false
}

// runsOf lists a turn's runs. A background command counts in the turn in which it ends.
func runsOf(turn ingest.Turn) (all runs) {
	for call := range turn.Calls().All() {
		r := run{Call: call, outcome: call.Outcome(), end: call.Record}
		switch call.Kind() {
		case wire.BashTool:
			r.unread = true
		case wire.AgentTool, wire.OpaqueTool, wire.PowerShell:
			r.All = steps.Other
		default:
			continue
		}
		if result, answered := call.Result(); answered {
			if r.verdict, r.end = result.Verdict(), result.Record; result.Has(wire.Backgrounded) {
				r.outcome = wire.Unanswered
			}
		}
		all = append(all, r)
	}
	for job := range turn.Jobs().All() {
		if job.State() != wire.JobStarted {
			all = append(all, runOfJob(job))
		}
	}
	slices.SortStableFunc(all, func(a, b run) int { return a.end.Line() - b.end.Line() })
	return all
}

// farthestJobStart bounds the search for a job's start, in jobs, so that a thread of many costs linear time.
const farthestJobStart = 200

func runOfJob(end ingest.Job) run {
	r := run{Steps: steps.Steps{All: steps.Other}, end: end.Record}
	jobs := end.Earlier().Jobs()
	for i := jobs.Len() - 1; i >= max(0, jobs.Len()-farthestJobStart); i-- {
		if start := jobs.At(i); start.ID() == end.ID() {
			if call, ok := start.StartedBy(); ok && call.Kind() == wire.BashTool {
				r.Call, r.unread = call, true
			}
			break
		}
	}
	if end.State() == wire.JobFailed {
		r.outcome = wire.Failed
	}
	return r
}

// last returns the last run of a step, unless something after it may have run the step again unseen.
func (rs runs) last(step steps.Kind) (index int, ok bool) {
	for i, r := range rs.backward() {
		if r.All&step != 0 || r.All&steps.Other != 0 && r.outcome != wire.Denied {
			return i, r.All&step != 0
		}
	}
	return 0, false
}

// failed reports that the step itself failed, and not some other part of the command.
func (r run) failed(step steps.Kind) bool {
	// Its own exit status outweighs a line that only looks like a failure, such as a log's or a first try's.
	if r.verdict.Passed&step != 0 || r.outcome == wire.Succeeded && r.Last == step {
		return false
	}
	printed, exited := r.verdict.Failed&step != 0, r.outcome == wire.Failed
	switch step {
	case steps.Test:
		return printed || exited && r.All == step && r.Last == step
	case steps.Build: // its errors look like those of a type check
		return r.All == step && (printed || exited && r.Last == step)
	case steps.Commit: // one that is made says so, unless it is muted
		if !exited && r.Muted&step != 0 && substr.Any(r.Subject(), "git status", "pre-commit run") {
			printed = false // these say the same as a commit that failed
		}
		if r.Muted&step != 0 && r.verdict.Failed&steps.Push != 0 {
			printed = false // the hook that refused may be that of the push
		}
		unsaid := r.Muted&step == 0 && (r.verdict.Passed|r.verdict.Failed)&steps.Push == 0 && r.All&steps.Other == 0
		return printed || r.outcome == wire.Denied || exited && (r.Last == step || unsaid)
	}
	return printed || r.outcome == wire.Denied || exited && r.Last == step
}
