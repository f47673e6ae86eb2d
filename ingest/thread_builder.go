package ingest

import (
	"slices"

	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

// A threadBuilder appends the facts of a thread's records to the batch's tables.
type threadBuilder struct {
	*Thread
	hasConversation bool
	idle            bool // nothing runs in the background, whatever the transcript last saw
	calls           callBuilder
	tasks           taskList
	queue           wire.Queue
	opening         opening

	context wire.Context
	cwd     string // as the last record spelled it
	facts   wire.Facts

	// The current record, and its row in the record table once a fact needs one.
	at        place
	uuid      string
	unixMilli int64
	row       int32
}

func (t *threadBuilder) begin(thread *Thread, options *Options, analyzer *shell.Analyzer) {
	*t = threadBuilder{
		Thread: thread, idle: options.Live.Idle(), calls: t.calls, facts: t.facts,
		context: wire.Context{Home: thread.Session.Home, Subagent: thread.IsSubagent(), OnlyUsage: options.Need == UsageOnly},
	}
	t.b.threads = append(t.b.threads, thread)
	t.calls.beginThread(thread, analyzer)
}

func (t *threadBuilder) moveTo(at place, uuid string) { t.at, t.uuid, t.row = at, uuid, noRow }

// record returns the current record's row, adding it on first use.
func (t *threadBuilder) record() int32 {
	if t.row == noRow {
		t.row = t.b.records.Add(recordRow{t.at, int32(len(t.b.threads) - 1), t.context.Version, t.unixMilli, t.uuid})
	}
	return t.row
}

// read adds a record's facts, which it returns until the next record is read.
func (t *threadBuilder) read(p placed) *wire.Facts {
	t.hasConversation = true
	t.moveTo(p.place, p.UUID)
	t.readContext(p.Record)
	f := &t.facts
	p.ReadFacts(&t.context, f)

	if lost, ok := t.queue.Follow(p.Record); ok {
		t.addDelivery(&lost)
	}
	for _, m := range f.Messages {
		t.context.AfterCommand = m.Kind == wire.SlashCommand
		t.b.messages.add(t.record(), m)
	}
	for i := range f.Calls {
		t.calls.add(t.record, &f.Calls[i])
	}
	for _, output := range f.Outputs {
		t.readOutput(output)
	}
	for _, cut := range f.Cuts {
		t.b.cuts.add(t.record(), cutRow{cut, noRow, noRow})
	}
	for _, cut := range f.LateCuts {
		t.calls.addLateCut(t.record, cut)
	}
	for i := range f.Hooks {
		t.addHook(&f.Hooks[i])
	}
	for i := range f.Deliveries {
		t.addDelivery(&f.Deliveries[i])
	}
	for _, job := range f.Jobs {
		t.addJob(job)
	}
	for _, dir := range f.MoreDirs {
		t.addRoot(dir)
	}
	t.opening.read(f)
	t.Session.ListsServerFailures = t.Session.ListsServerFailures || f.ListsServerFailures
	t.Session.HasAttachments = t.Session.HasAttachments || f.IsAttachment
	t.FromSDK = p.Entrypoint.FromSDK()
	return f
}

func (t *threadBuilder) readContext(r *wire.Record) {
	if r.Version != 0 {
		t.context.Version = r.Version
		t.Version = max(t.Version, t.context.Version)
		t.Session.Version = max(t.Session.Version, t.Version)
	}
	if r.Cwd != "" && r.Cwd != t.cwd {
		t.cwd, t.context.Dir = r.Cwd, slashpath.Clean(r.Cwd)
		t.addRoot(t.context.Dir)
	}
}

func (t *threadBuilder) addRoot(dir string) {
	t.Session.addRoot(dir)
	t.context.Home = t.Session.Home
}

func (t *threadBuilder) readOutput(output wire.Output) {
	row, call := t.calls.waiting(output.Call())
	if call == nil {
		return
	}
	result := output.Read(call, &t.context)
	if result.Report.Name != "" {
		t.addDelivery(&result.Report)
	}
	if result.BlockedBy != "" && !call.HookBlocked {
		t.addHook(&wire.HookRun{Event: wire.PreToolUse, Command: result.BlockedBy, Outcome: wire.HookBlocked, Call: output.Call()})
	}
	t.addJob(result.Job)
	if result.Tasks.Action != wire.TasksUnchanged {
		for _, task := range t.tasks.apply(result.Tasks) {
			t.b.tasks.add(t.record(), task)
		}
	}
	t.Session.noteAgent(result.AgentID, call.Subject)
	t.calls.answer(t.record(), row, &result, output.Printed())
}

func (t *threadBuilder) addHook(run *wire.HookRun) {
	if _, call := t.calls.waiting(run.Call); call != nil && run.Outcome == wire.HookBlocked && run.Event == wire.PreToolUse {
		call.HookBlocked = true
	}
	row := t.b.hooks.add(t.record(), hookRow{run, t.calls.find(run.Call)})
	for _, cut := range run.Cuts {
		t.b.cuts.add(t.record(), cutRow{cut, noRow, row})
	}
}

// maxDownServers keeps the search for their tools short, whatever a transcript claims.
const maxDownServers = 64

func (t *threadBuilder) addDelivery(d *wire.Delivery) {
	t.b.deliveries.add(t.record(), *d)
	switch down := &t.context.DownServers; {
	case d.Kind != wire.ServerTools:
	case d.Arrival == wire.Whole:
		*down = slices.DeleteFunc(*down, func(name string) bool { return name == d.Name })
	case len(*down) < maxDownServers && !slices.Contains(*down, d.Name):
		*down = append(*down, d.Name)
	}
}

func (t *threadBuilder) addJob(job wire.Job) {
	if job.ID == "" {
		return
	}
	t.b.jobs.add(t.record(), job)
	if t.idle && job.State == wire.JobStarted {
		t.b.jobs.add(t.record(), wire.Job{ID: job.ID, State: wire.JobStopped})
	}
}
