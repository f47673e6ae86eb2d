package ingest

import "hushlint/ingest/shell"

// Outcome says how a call ended.
type Outcome uint8

// The outcomes of a call.
const (
	Unanswered  Outcome = iota // the transcript holds no result
	Succeeded                  // it ran and reported no error
	Failed                     // it ran and reported an error
	Errored                    // an error, and no sign of whether it ran
	Denied                     // a hook, a rule or a person refused it
	Interrupted                // stopped while waiting or running
)

// Ran reports whether the tool is known to have been run.
func (o Outcome) Ran() bool { return o == Succeeded || o == Failed }

func (o Outcome) String() string {
	return [...]string{"no result", "ok", "failed", "error", "denied", "interrupted"}[o]
}

// Traits are yes-or-no facts about a result.
type Traits uint8

// The traits of a result.
const (
	ApprovedOnce     Traits = 1 << iota // a person answered a permission prompt for it
	AskedByReadBlock                    // and blockReadsOutsideWorkingDirectories caused the prompt
	MayHaveEdited                       // it ran something whose changes cannot be seen
	Committed                           // it ran git commit
	Backgrounded                        // it left a job running
	ReportWithheld                      // the subagent ended and its report was not passed on
)

type resultTable struct {
	factTable
	outcome, traits, shapes *column[uint8]
	agent, model            *textColumn
}

func (t *resultTable) declare() {
	t.declareRecord()
	t.outcome = t.enum("outcome")
	t.traits = t.enum("traits")
	t.shapes = t.enum("shapes")
	t.agent = t.text("agent_id")
	t.model = t.text("model")
}

// A Result is the answer to a call. The output itself is not kept.
type Result struct{ fact }

// Has reports whether the result has any of the traits.
func (r Result) Has(traits Traits) bool { return Traits(r.b.results.traits.at(r.row))&traits != 0 }

// Shapes are the shell constructs in a Bash call that hide the paths it reads.
func (r Result) Shapes() shell.Shape { return shell.Shape(r.b.results.shapes.at(r.row)) }

// AgentID is the subagent that an Agent call started.
func (r Result) AgentID() string { return r.b.results.agent.at(r.row) }

// Model is the model that the client chose for that subagent, if it said.
func (r Result) Model() string { return r.b.results.model.at(r.row) }
