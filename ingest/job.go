package ingest

import (
	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type jobTable struct {
	factTable[wire.Job]
	id    *table.Texts
	state *table.Numbers[wire.JobState]
}

func (t *jobTable) declare() {
	t.declareRecord()
	t.id = t.Text("id", func(r *wire.Job) string { return r.ID })
	t.state = table.Of(&t.Table, "state", func(r *wire.Job) wire.JobState { return r.State })
}

// A Job is the start or the end of work in the background, as the thread saw it.
type Job struct{ fact }

// ID identifies the job. For a subagent it is the agent's id.
func (j Job) ID() string { return j.b.jobs.id.At(j.row) }

// State is the job's state from this record on.
func (j Job) State() wire.JobState { return j.b.jobs.state.At(j.row) }

// StartedBy is the call whose result began the job, if this is its start.
func (j Job) StartedBy() (Call, bool) {
	for call := range j.Earlier().Calls().Backward() {
		if result, ok := call.Result(); ok && result.Record == j.Record {
			return call, true
		}
		if call.Turn().Number != j.Turn().Number {
			break
		}
	}
	return Call{}, false
}
