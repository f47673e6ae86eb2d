package wire

import "strings"

// TaskStatus is the state of an item on the model's task list.
type TaskStatus uint8

// The states of a task.
const (
	TaskPending TaskStatus = iota
	TaskInProgress
	TaskCompleted
	TaskDeleted
	TaskBlocked // not begun, and put after another task
)

// Open reports whether work on the task remains.
func (s TaskStatus) Open() bool { return s == TaskPending || s == TaskInProgress || s == TaskBlocked }

// Unbegun reports whether the task is open, and no work on it has started.
func (s TaskStatus) Unbegun() bool { return s == TaskPending || s == TaskBlocked }

func taskStatus(status string) (TaskStatus, bool) {
	switch status {
	case "pending":
		return TaskPending, true
	case "in_progress":
		return TaskInProgress, true
	case "completed":
		return TaskCompleted, true
	case "deleted", "cancelled":
		return TaskDeleted, true
	}
	return TaskPending, false
}

// A Task is an item of the model's task list.
type Task struct {
	ID, Title string
	Status    TaskStatus
}

// TaskAction says what a call did to the task list.
type TaskAction uint8

// The actions.
const (
	TasksUnchanged TaskAction = iota
	TasksReplaced             // Tasks is the whole list; its items have no ids but their text
	TaskCreated
	TaskUpdated // the Title is left out
	TaskMissing // the client no longer knows the task
)

// A TaskEdit is one call's change to the task list.
type TaskEdit struct {
	Action TaskAction
	Tasks  []Task
}

func (a *answer) taskEdit() (edit TaskEdit) {
	switch input := a.call.input; {
	case strings.HasPrefix(a.text, "Task not found"):
		return TaskEdit{TaskMissing, []Task{{ID: input.field("taskId")}}}
	case a.Outcome != Succeeded:
	case a.call.Tool == "TodoWrite":
		edit.Action = TasksReplaced
		for todo := range input.get("todos").elements() {
			status, _ := taskStatus(todo.field("status"))
			title := todo.get("content").text()
			edit.Tasks = append(edit.Tasks, Task{title, title, status})
		}
	case a.call.Tool == "TaskCreate":
		if id := wordAfter(a.text, "Task #"); id != "" {
			return TaskEdit{TaskCreated, []Task{{id, input.field("subject"), TaskPending}}}
		}
	case a.record.details().field("success") != "false": // a failed update is not marked as an error
		edit.Action = TaskUpdated
		id, blocked := input.field("taskId"), input.get("addBlocks").strings()
		if status, ok := taskStatus(input.field("status")); ok {
			edit.Tasks = []Task{{ID: id, Status: status}}
		}
		if len(input.get("addBlockedBy")) > len("[]") {
			blocked = append(blocked, id)
		}
		for _, id := range blocked {
			edit.Tasks = append(edit.Tasks, Task{ID: id, Status: TaskBlocked})
		}
	}
	return edit
}
