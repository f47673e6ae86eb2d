package ingest

import (
	"strings"

	"hushlint/ingest/shell"
	"hushlint/ingest/steps"
	"hushlint/ingest/wire"
)

// A callBuilder pairs calls with their results, and works out which files they read and changed.
type callBuilder struct {
	thread   *Thread
	analyzer *shell.Analyzer
	rows     map[wire.Key]int32 // of the session's calls
	refused  int                // of the session's commands, those too large or too deeply nested to analyse

	first int32                // the row of the thread's first call
	open  map[int32]*wire.Call // by row: the thread's calls that have no result yet
}

func (c *callBuilder) beginSession() { c.rows, c.refused = emptied(c.rows), 0 }

func (c *callBuilder) beginThread(thread *Thread, analyzer *shell.Analyzer) {
	c.thread, c.analyzer, c.first, c.open = thread, analyzer, thread.b.calls.Rows(), emptied(c.open)
}

func (c *callBuilder) knows(id wire.Key) bool {
	_, known := c.rows[id]
	return known
}

// find returns the row of one of the thread's calls, or noRow.
func (c *callBuilder) find(id wire.Key) int32 {
	if row, known := c.rows[id]; known && row >= c.first {
		return row
	}
	return noRow
}

// waiting returns one of the thread's calls that has no result yet, or nil.
func (c *callBuilder) waiting(id wire.Key) (row int32, call *wire.Call) {
	row = c.find(id)
	return row, c.open[row]
}

func (c *callBuilder) add(record func() int32, call *wire.Call) {
	if id := wire.KeyOf(call.ID); !c.knows(id) {
		row := c.thread.b.calls.add(record(), *call)
		c.rows[id], c.open[row] = row, new(*call)
	}
}

func (c *callBuilder) addLateCut(record func() int32, cut wire.LateCut) {
	if b, row := c.thread.b, c.find(cut.Call); row != noRow && b.calls.cut.At(row) == noRow {
		b.calls.cut.Set(row, b.cuts.add(record(), cutRow{cut.Cut, row, noRow}))
	}
}

func (c *callBuilder) answer(record, row int32, result *wire.Result, printed wire.Printed) {
	b, call := c.thread.b, c.open[row]
	var shapes shell.Shape
	switch {
	case call.Kind == wire.BashTool && result.Outcome.Ran():
		shapes = c.addCommandEffects(record, row, call, result, printed)
	case result.Outcome != wire.Succeeded:
	case call.Kind == wire.ReadTool:
		b.reads.add(record, readRow{row, call.Subject, call.Limit})
	case call.Kind == wire.SearchTool && call.Detail != "":
		b.reads.add(record, readRow{row, call.Detail, 0})
	case call.Kind == wire.EditTool:
		change := shell.Change{Path: call.Subject, Op: shell.Modify, Via: shell.Content, Program: call.Tool}
		if call.Overwrites {
			change.Op = shell.Write
		}
		b.changes.add(record, changeRow{change, row, true})
	}
	if result.IsCut {
		b.calls.cut.Set(row, b.cuts.add(record, cutRow{result.Cut, row, noRow}))
	}
	b.calls.result.Set(row, b.results.add(record, resultRow{*result, shapes}))
	delete(c.open, row)
}

// summaryBytes is how near the end of its output a test runner or a build gives its verdict.
const summaryBytes = 1500

func (c *callBuilder) addCommandEffects(record, row int32, call *wire.Call, result *wire.Result, printed wire.Printed) shell.Shape {
	b := c.thread.b
	effects, err := c.analyze(call, printed)
	if err != nil {
		c.refused++
	}
	if err != nil || effects.Opaque {
		result.Traits |= wire.MayHaveEdited
	}
	if effects.Commits && result.Outcome == wire.Succeeded {
		result.Traits |= wire.Committed
	}
	if effects.Opaque {
		result.Verdict.ReadRunner(printed.End(summaryBytes).Lines(steps.RunnerMarkers...))
	}
	if effects.Commits || strings.Contains(call.Subject, " push") {
		result.Verdict.ReadGit(printed.Lines(steps.GitMarkers...))
	} else if effects.Opaque || strings.HasPrefix(call.Subject, "git ") { // a script or an alias may commit
		result.Verdict.ReadGit(printed.End(summaryBytes).Lines("] "))
	}
	for _, path := range effects.Reads {
		b.reads.add(record, readRow{row, path, 0})
	}
	changes, recorded := effects.Changes, len(result.Changed) > 0
	if recorded {
		changes = recordedChanges(result.Changed, effects.Changes)
	}
	for _, change := range changes {
		if recorded || result.Outcome == wire.Succeeded || !change.Last {
			b.changes.add(record, changeRow{change, row, recorded})
		}
	}
	return effects.Shapes
}

// analyze works out what a command did. Its output is read only if it seems to have changed something.
func (c *callBuilder) analyze(call *wire.Call, printed wire.Printed) (shell.Effects, error) {
	env := shell.Env{Dir: call.Dir, Home: c.thread.Session.Home}
	effects, err := c.analyzer.Analyze(call.Subject, env)
	if len(effects.Changes) > 0 {
		if env.Complaints = printed.Lines(shell.ComplaintMarkers...); env.Complaints != nil {
			return c.analyzer.Analyze(call.Subject, env)
		}
	}
	return effects, err
}

// recordedChanges takes the client's own list of changed files, and from the
// command only what kind of writer changed each.
func recordedChanges(files []wire.ChangedFile, parsed []shell.Change) (changes []shell.Change) {
	byPath, unnamed := make(map[string]shell.Change, len(parsed)), shell.Change{Op: shell.Modify, Via: shell.Output}
	for _, change := range parsed {
		byPath[change.Path] = change
		if change.Hidden {
			unnamed = change
		}
	}
	for _, file := range files {
		change, named := byPath[file.Path]
		if !named {
			change = unnamed
		}
		change.Path, change.Hidden = file.Path, false
		if file.Deleted {
			change.Op = shell.Remove
		}
		changes = append(changes, change)
	}
	return changes
}
