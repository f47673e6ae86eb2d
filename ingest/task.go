package ingest

// TaskStatus is the state of an item on the model's task list.
type TaskStatus uint8

// The states of a task.
const (
	TaskPending TaskStatus = iota
	TaskInProgress
	TaskCompleted
	TaskDeleted
)

// Open reports whether work on the task remains.
func (s TaskStatus) Open() bool { return s == TaskPending || s == TaskInProgress }

type taskTable struct {
	factTable
	id, title *column[string]
	status    *column[uint8]
}

func (t *taskTable) declare() {
	t.declareRecord()
	t.id = t.text("id")
	t.title = t.text("title")
	t.status = t.enum("status")
}

func (t *taskTable) add(record int32, id, title string, status TaskStatus) {
	t.id.add(id)
	t.title.add(title)
	t.status.add(uint8(status))
	t.addFact(record)
}

// A Task is one change to the task list, whichever tool made it. The last row
// with an ID gives that task's state.
type Task struct{ fact }

// ID identifies the task within its thread.
func (t Task) ID() string { return t.b.tasks.id.at(t.row) }

// Title is empty for a task created before the transcript begins.
func (t Task) Title() string { return t.b.tasks.title.at(t.row) }

// Status is the task's state after this change.
func (t Task) Status() TaskStatus { return TaskStatus(t.b.tasks.status.at(t.row)) }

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
	id    *column[string]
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
