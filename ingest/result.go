package ingest

import (
	"hushlint/ingest/shell"
	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type resultTable struct {
	factTable
	outcome      *table.Numbers[wire.Outcome]
	traits       *table.Numbers[wire.Traits]
	shapes       *table.Numbers[shell.Shape]
	agent, model *table.Texts
}

func (t *resultTable) declare() {
	t.declareRecord()
	t.outcome = table.Enum[wire.Outcome](&t.Table, "outcome")
	t.traits = table.Enum[wire.Traits](&t.Table, "traits")
	t.shapes = table.Enum[shell.Shape](&t.Table, "shapes")
	t.agent = t.Text("agent_id")
	t.model = t.Text("model")
}

func (t *resultTable) add(record int32, r *wire.Result, shapes shell.Shape) int32 {
	t.outcome.Add(r.Outcome)
	t.traits.Add(r.Traits)
	t.shapes.Add(shapes)
	t.agent.Add(r.AgentID)
	t.model.Add(r.Model)
	return t.addFact(record)
}

// A Result is the answer to a call. The output itself is not kept.
type Result struct{ fact }

// Has reports whether the result has any of the traits.
func (r Result) Has(traits wire.Traits) bool { return r.b.results.traits.At(r.row)&traits != 0 }

// Shapes are the shell constructs in a Bash call that hide the paths it reads.
func (r Result) Shapes() shell.Shape { return r.b.results.shapes.At(r.row) }

// AgentID is the subagent that an Agent call started.
func (r Result) AgentID() string { return r.b.results.agent.At(r.row) }

// Model is the model that the client chose for that subagent, if it said.
func (r Result) Model() string { return r.b.results.model.At(r.row) }
