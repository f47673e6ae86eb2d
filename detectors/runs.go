package detectors

import (
	"slices"

	"hushlint/ingest"
	"hushlint/ingest/steps"
	"hushlint/ingest/wire"
)

// A run is a call that may have tested, built, committed or pushed.
type run struct {
	ingest.Call
	steps.Steps
	verdict steps.Verdict
	outcome wire.Outcome  // of a background command, the job's; Unanswered while it runs
	end     ingest.Record // where the model learned that
}

// runsOf lists a turn's runs in the order of their ends. A background command counts in the turn in which it ends.
func runsOf(turn ingest.Turn) (runs []run) {
	for call := range turn.Calls().All() {
		r := run{Call: call, outcome: call.Outcome(), end: call.Record}
		switch call.Kind() {
		case wire.BashTool:
			r.Steps = steps.Of(call.Subject())
		case wire.AgentTool, wire.OpaqueTool, wire.PowerShell:
			r.All = steps.Other
		}
		if result, answered := call.Result(); answered {
			if r.verdict, r.end = result.Verdict(), result.Record; result.Has(wire.Backgrounded) {
				r.outcome = wire.Unanswered
			}
		}
		if r.All != 0 {
			runs = append(runs, r)
		}
	}
	for job := range turn.Jobs().All() {
		if job.State() != wire.JobStarted {
			runs = append(runs, runOfJob(job))
		}
	}
	slices.SortStableFunc(runs, func(a, b run) int { return a.end.Line() - b.end.Line() })
	return runs
}

// farthestJobStart bounds the search for a job's start, in jobs, so that a thread of many costs linear time.
const farthestJobStart = 200

func runOfJob(end ingest.Job) run {
	r := run{Steps: steps.Steps{All: steps.Other}, end: end.Record}
	jobs := end.Earlier().Jobs()
	for i := jobs.Len() - 1; i >= max(0, jobs.Len()-farthestJobStart); i-- {
		if start := jobs.At(i); start.ID() == end.ID() {
			if call, ok := start.StartedBy(); ok && call.Kind() == wire.BashTool {
				r.Call, r.Steps = call, steps.Of(call.Subject())
			}
			break
		}
	}
	if end.State() == wire.JobFailed {
		r.outcome = wire.Failed
	}
	return r
}

// lastRun returns the last run of a step, unless something after it may have run the step again unseen.
func lastRun(runs []run, step steps.Kind) (index int, ok bool) {
	for i, r := range slices.Backward(runs) {
		if r.All&step != 0 || r.All&steps.Other != 0 && r.outcome != wire.Denied {
			return i, r.All&step != 0
		}
	}
	return 0, false
}

// failed reports that the step itself failed, and not some other part of the command.
func (r run) failed(step steps.Kind) bool {
	if r.verdict.Passed&step != 0 {
		return false
	}
	printed, exited := r.verdict.Failed&step != 0, r.outcome == wire.Failed
	switch step {
	case steps.Test:
		return printed || exited && r.All == step && r.Last == step
	case steps.Build: // its errors look like those of a type check
		return r.All == step && (printed || exited && r.Last == step)
	case steps.Commit: // one that is made says so, unless it is muted
		unsaid := r.Muted&step == 0 && (r.verdict.Passed|r.verdict.Failed)&steps.Push == 0 && r.All&steps.Other == 0
		return printed || r.outcome == wire.Denied || exited && (r.Last == step || unsaid)
	}
	return printed || r.outcome == wire.Denied || exited && r.Last == step
}
