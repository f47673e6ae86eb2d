package ingest

// MainTurn is the number of the person's turn that a record is part of, through
// any subagents, or 0 if a call that started one was not found.
func (r Record) MainTurn() int {
	for range r.Thread().Session.Threads { // a transcript could claim a cycle
		if !r.Thread().IsSubagent() {
			return r.Turn().Number
		}
		call, ok := r.Thread().StartedBy()
		if !ok {
			break
		}
		r = call.Record
	}
	return 0
}

// Subagent is the thread that an Agent call started, if its transcript was found.
func (c Call) Subagent() (*Thread, bool) {
	thread, ok := c.Thread().Session.subagents[c]
	return thread, ok
}

// RecordsInstructions reports whether the instruction files that the thread began with would show.
func (t *Thread) RecordsInstructions() bool { return t.Version >= RecordsInstructions }

// ReportWithheld reports whether the client ever kept the subagent's report from its parent.
func (t *Thread) ReportWithheld() bool {
	call, ok := t.StartedBy()
	if !ok {
		return false
	}
	for job := range call.Onward().Jobs().All() {
		if job.ID() == t.AgentID && job.State() == JobReportWithheld {
			return true
		}
	}
	result, ok := call.Result()
	return ok && result.Has(ReportWithheld)
}
