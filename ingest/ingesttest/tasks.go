package ingesttest

import "strconv"

// A Status is how far a to-do item or task has come.
type Status string

// The statuses. Only a task can be Deleted.
const (
	Pending    Status = "pending"
	InProgress Status = "in_progress"
	Completed  Status = "completed"
	Deleted    Status = "deleted"
)

// A Todo is one item of a to-do list.
type Todo struct {
	Text   string
	Status Status
}

// Todos replaces the to-do list.
func (t *Thread) Todos(items ...Todo) Call {
	var list []object
	for _, item := range items {
		list = append(list, object{"content", item.Text, "activeForm", item.Text, "status", item.Status})
	}
	c := newCall("TodoWrite", nil)
	c.input, c.output = object{"todos", list}, "Todos have been modified successfully."
	c.detail = object{"oldTodos", t.todos, "newTodos", list}
	t.todos = list
	return t.run(c)
}

// CreateTask adds a pending task and returns its id: "1", then "2" and so on.
func (t *Thread) CreateTask(subject string) string {
	t.session.tasks++
	id := strconv.Itoa(t.session.tasks)
	c := newCall("TaskCreate", nil)
	c.input, c.output = object{"subject", subject, "description", subject}, "Task #"+id+" created successfully: "+subject
	c.detail = object{"task", object{"id", id, "subject", subject}}
	t.run(c)
	return id
}

// UpdateTask sets a task's status. For an unknown id it fails, with no error flag.
func (t *Thread) UpdateTask(id string, status Status) Call {
	c := newCall("TaskUpdate", nil)
	c.input, c.output = object{"taskId", id, "status", status}, "Updated task #"+id+" status"
	c.detail = object{"success", true, "taskId", id, "updatedFields", []string{"status"}, "statusChange", object{"from", Pending, "to", status}}
	if n, _ := strconv.Atoi(id); n < 1 || n > t.session.tasks {
		c.output = "Task not found"
		c.detail = object{"success", false, "taskId", id, "updatedFields", []string{}, "error", c.output}
	}
	return t.run(c)
}
