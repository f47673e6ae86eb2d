package ingest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

const withheldNotice = "The subagent ended without delivering a report"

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

func (r *reader) readTasks(tool string, res *result) {
	input, titles := res.open.input, r.thread.taskTitles
	switch tool {
	case "TodoWrite":
		r.readTodos(input)
	case "TaskCreate":
		if id := strings.Clone(wordAfter(res.text, "Task #")); id != "" {
			titles[id] = field(input, "subject")
			r.b.tasks.add(r.record(), id, titles[id], TaskPending)
		}
	case "TaskUpdate":
		// A failed update is not marked as an error.
		failed := field(res.details, "success") == "false" || strings.HasPrefix(res.text, "Task not found")
		if status, ok := taskStatus(field(input, "status")); ok && !failed {
			id := field(input, "taskId")
			r.b.tasks.add(r.record(), id, titles[id], status)
			if status == TaskDeleted {
				delete(titles, id)
			}
		}
	}
}

// readClearedTasks notes that a task of this thread has vanished. The client empties
// the list once every task is completed, which a subagent may have done unseen.
func (r *reader) readClearedTasks(res *result) {
	titles := r.thread.taskTitles
	if !strings.HasPrefix(res.text, "Task not found") || titles[field(res.open.input, "taskId")] == "" {
		return
	}
	for _, id := range slices.Sorted(maps.Keys(titles)) {
		r.b.tasks.add(r.record(), id, titles[id], TaskDeleted)
	}
	clear(titles)
}

// readTodos takes in a list that replaces the last one. Its items have no ids
// but their text.
func (r *reader) readTodos(input string) {
	todos := listField[wireItem](input, "todos")
	titles := make([]string, len(todos))
	for i, todo := range todos {
		status, _ := taskStatus(todo.Status)
		titles[i] = strings.Clone(r.texts.text(todo.Content))
		r.b.tasks.add(r.record(), titles[i], titles[i], status)
	}
	slices.Sort(titles)
	for _, title := range r.thread.todos {
		if _, kept := slices.BinarySearch(titles, title); !kept {
			r.b.tasks.add(r.record(), title, title, TaskDeleted)
		}
	}
	r.thread.todos = titles
}

func (r *reader) startJob(res *result, id string) {
	if id != "" {
		res.traits |= Backgrounded
		if !r.source.live.Idle() {
			r.b.jobs.add(r.record(), id, JobStarted)
		}
	}
}

func (r *reader) endJob(id, status, report string) {
	switch {
	case id == "":
	case status == "completed" && strings.HasPrefix(strings.TrimSpace(report), withheldNotice):
		r.b.jobs.add(r.record(), id, JobReportWithheld)
	case status == "completed":
		r.b.jobs.add(r.record(), id, JobCompleted)
	case status == "failed" || status == "killed" || status == "stopped":
		r.b.jobs.add(r.record(), id, JobFailed)
	}
}

func (r *reader) readJobEnd(notification string) {
	r.endJob(tagged(notification, "task-id"), tagged(notification, "status"), tagged(notification, "result"))
}

// readJobTool notes a job's end that the model learned of by asking, or caused.
func (r *reader) readJobTool(tool string, res *result) {
	input := res.open.input
	id := cmp.Or(field(input, "task_id"), field(input, "bash_id"), field(input, "shell_id"), field(input, "agentId"))
	status := "killed"
	if strings.Contains(tool, "Output") {
		status = tagged(res.text, "status")
	}
	r.endJob(id, status, tagged(res.text, "output"))
}
