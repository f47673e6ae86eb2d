package ingest

// JobState is the state of a background command or subagent.
type JobState uint8

// The states of a job.
const (
	JobStarted JobState = iota
	JobCompleted
	JobReportWithheld // a subagent completed, and its report was not passed on
	JobFailed         // or killed
)

type jobTable struct {
	factTable
	id    *textColumn
	state *column[uint8]
}

func (t *jobTable) declare() {
	t.declareRecord()
	t.id = t.text("id")
	t.state = t.enum("state")
}

func (t *jobTable) add(record int32, id string, state JobState) {
	t.id.add(id)
	t.state.add(uint8(state))
	t.addFact(record)
}

// A Job is the start or the end of work in the background, as the thread saw it.
type Job struct{ fact }

// ID identifies the job. For a subagent it is the agent's id.
func (j Job) ID() string { return j.b.jobs.id.at(j.row) }

// State is the job's state from this record on.
func (j Job) State() JobState { return JobState(j.b.jobs.state.at(j.row)) }
