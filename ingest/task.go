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
	titles map[string]string // by id
	todos  []string          // the ids of the last list that was given whole, sorted
}

// apply returns the tasks whose state an edit sets.
func (l *taskList) apply(edit wire.TaskEdit) (changed []wire.Task) {
	if l.titles == nil {
		l.titles = map[string]string{}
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
		l.titles[changed[0].ID] = changed[0].Title
	case wire.TaskUpdated:
		if changed[0].Title = l.titles[changed[0].ID]; changed[0].Status == wire.TaskDeleted {
			delete(l.titles, changed[0].ID)
		}
	case wire.TaskMissing:
		return l.clearIfOwn(changed[0].ID)
	}
	return changed
}

// clearIfOwn notes that a task of this thread has vanished. The client empties
// the list once every task is completed, which a subagent may have done unseen.
func (l *taskList) clearIfOwn(id string) (deleted []wire.Task) {
	if l.titles[id] == "" {
		return nil
	}
	for _, id := range slices.Sorted(maps.Keys(l.titles)) {
		deleted = append(deleted, wire.Task{ID: id, Title: l.titles[id], Status: wire.TaskDeleted})
	}
	clear(l.titles)
	return deleted
}
