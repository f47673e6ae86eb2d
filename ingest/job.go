package ingest

import (
	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type jobTable struct {
	factTable
	id    *table.Texts
	state *table.Numbers[wire.JobState]
}

func (t *jobTable) declare() {
	t.declareRecord()
	t.id = t.Text("id")
	t.state = table.Enum[wire.JobState](&t.Table, "state")
}

func (t *jobTable) add(record int32, job wire.Job) {
	t.id.Add(job.ID)
	t.state.Add(job.State)
	t.addFact(record)
}

// A Job is the start or the end of work in the background, as the thread saw it.
type Job struct{ fact }

// ID identifies the job. For a subagent it is the agent's id.
func (j Job) ID() string { return j.b.jobs.id.At(j.row) }

// State is the job's state from this record on.
func (j Job) State() wire.JobState { return j.b.jobs.state.At(j.row) }
