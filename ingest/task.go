package ingest

import (
	"maps"
	"slices"

	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type taskTable struct {
	factTable[wire.Task]
	id, title *table.Texts
	status    *table.Numbers[wire.TaskStatus]
}

func (t *taskTable) declare() {
	t.declareRecord()
	t.id = t.Text("id", func(r *wire.Task) string { return r.ID })
	t.title = t.Text("title", func(r *wire.Task) string { return r.Title })
	t.status = table.Of(&t.Table, "status", func(r *wire.Task) wire.TaskStatus { return r.Status })
}

// A Task is one change to the task list, whichever tool made it. The last row
// with an ID gives that task's state.
type Task struct{ fact }

// ID identifies the task within its thread.
func (t Task) ID() string { return t.b.tasks.id.At(t.row) }

// Title is empty for a task created before the transcript begins.
func (t Task) Title() string { return t.b.tasks.title.At(t.row) }

// Status is the task's state after this change.
func (t Task) Status() wire.TaskStatus { return t.b.tasks.status.At(t.row) }

// A taskList is a thread's task list while the thread is read.
type taskList struct {
	known map[string]wire.Task // by id
	todos []string             // the ids of the last list that was given whole, sorted
}

// apply returns the tasks whose state an edit sets.
func (l *taskList) apply(edit wire.TaskEdit) (changed []wire.Task) {
	if l.known == nil {
		l.known = map[string]wire.Task{}
	}
	switch changed = edit.Tasks; edit.Action {
	case wire.TasksReplaced:
		ids := make([]string, len(changed))
		for i, todo := range changed {
			ids[i] = todo.ID
		}
		slices.Sort(ids)
		for _, id := range l.todos {
			if _, kept := slices.BinarySearch(ids, id); !kept {
				changed = append(changed, wire.Task{ID: id, Title: id, Status: wire.TaskDeleted})
			}
		}
		l.todos = ids
	case wire.TaskCreated:
		l.known[changed[0].ID] = changed[0]
	case wire.TaskUpdated:
		return l.update(changed)
	case wire.TaskMissing:
		return l.clearIfOwn(changed[0].ID)
	}
	return changed
}

// update gives the tasks their titles. Only a task that is known to be pending becomes blocked.
func (l *taskList) update(tasks []wire.Task) (changed []wire.Task) {
	for _, task := range tasks {
		before, known := l.known[task.ID]
		task.Title = before.Title
		switch {
		case task.Status == wire.TaskBlocked && (!known || before.Status != wire.TaskPending):
			continue
		case task.Status == wire.TaskDeleted:
			delete(l.known, task.ID)
		case known:
			l.known[task.ID] = task
		}
		changed = append(changed, task)
	}
	return changed
}

// clearIfOwn notes that a task of this thread has vanished. The client empties
// the list once every task is completed, which a subagent may have done unseen.
func (l *taskList) clearIfOwn(id string) (deleted []wire.Task) {
	if l.known[id].Title == "" {
		return nil
	}
	for _, id := range slices.Sorted(maps.Keys(l.known)) {
		deleted = append(deleted, wire.Task{ID: id, Title: l.known[id].Title, Status: wire.TaskDeleted})
	}
	clear(l.known)
	return deleted
}
