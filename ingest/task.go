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
	id, title *textColumn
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
