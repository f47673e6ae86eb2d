package ingest

import (
	"hushlint/ingest/shell"
	"hushlint/ingest/steps"
	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type resultRow struct {
	wire.Result
	shapes shell.Shape
}

type resultTable struct {
	factTable[resultRow]
	outcome        *table.Numbers[wire.Outcome]
	deniedBy       *table.Numbers[wire.Denier]
	traits         *table.Numbers[wire.Traits]
	shapes         *table.Numbers[shell.Shape]
	passed, failed *table.Numbers[steps.Kind]
	agent, model   *table.Texts
	printedCall    *table.Texts

	excerptKind        *table.Numbers[wire.ExcerptKind]
	excerpt, errorText *table.Texts
}

func (t *resultTable) declare() {
	t.declareRecord()
	t.outcome = table.Of(&t.Table, "outcome", func(r *resultRow) wire.Outcome { return r.Outcome })
	t.deniedBy = table.Of(&t.Table, "denied_by", func(r *resultRow) wire.Denier { return r.DeniedBy })
	t.traits = table.Of(&t.Table, "traits", func(r *resultRow) wire.Traits { return r.Traits })
	t.shapes = table.Of(&t.Table, "shapes", func(r *resultRow) shell.Shape { return r.shapes })
	t.passed = table.Of(&t.Table, "passed", func(r *resultRow) steps.Kind { return r.Verdict.Passed })
	t.failed = table.Of(&t.Table, "failed", func(r *resultRow) steps.Kind { return r.Verdict.Failed })
	t.printedCall = t.Text("printed_call", func(r *resultRow) string { return string(r.PrintedCall) })
	t.agent = t.Text("agent_id", func(r *resultRow) string { return r.AgentID })
	t.model = t.Text("model", func(r *resultRow) string { return r.Model })
	t.excerptKind = table.Of(&t.Table, "excerpt_kind", func(r *resultRow) wire.ExcerptKind { return r.Excerpt.Kind })
	t.excerpt = t.Text("excerpt", func(r *resultRow) string { return r.Excerpt.Text })
	t.errorText = t.Text("error", func(r *resultRow) string { return r.Excerpt.Error })
}

// A Result is the answer to a call. Of the output, only excerpts are kept.
type Result struct{ fact }

// Has reports whether the result has any of the traits.
func (r Result) Has(traits wire.Traits) bool { return r.b.results.traits.At(r.row)&traits != 0 }

// Has reports whether the call has a result with any of the traits. It may have none even if it was cut, since a line can be lost.
func (c Call) Has(traits wire.Traits) bool {
	result, ok := c.Result()
	return ok && result.Has(traits)
}

// DeniedBy says who refused the call, if anyone is known to have.
func (r Result) DeniedBy() wire.Denier { return r.b.results.deniedBy.At(r.row) }

// Shapes are the shell constructs in a Bash call that hide the paths it reads.
func (r Result) Shapes() shell.Shape { return r.b.results.shapes.At(r.row) }

// Verdict is what a command's output says of its tests, build, commit or push.
func (r Result) Verdict() steps.Verdict {
	return steps.Verdict{Passed: r.b.results.passed.At(r.row), Failed: r.b.results.failed.At(r.row)}
}

// PrintedCall is a call that a subagent wrote into its report, having made none. It is empty if there is none.
func (r Result) PrintedCall() wire.PrintedCall {
	return wire.PrintedCall(r.b.results.printedCall.At(r.row))
}

// AgentID is the subagent that an Agent call started.
func (r Result) AgentID() string { return r.b.results.agent.At(r.row) }

// Model is the model that the client chose for that subagent, if it said.
func (r Result) Model() string { return r.b.results.model.At(r.row) }

// Excerpt is what was kept of the call's output, if that is of the given kind.
func (c Call) Excerpt(kind wire.ExcerptKind) string {
	if result, ok := c.Result(); ok && c.b.results.excerptKind.At(result.row) == kind {
		return c.b.results.excerpt.At(result.row)
	}
	return ""
}

// GitReport is what git or gh said in the call's output.
func (c Call) GitReport() steps.GitReport { return steps.GitReport(c.Excerpt(wire.GitReport)) }

// ErrorText is the first and last lines of the error that the call ended in. A refusal is no error.
func (c Call) ErrorText() string {
	if result, ok := c.Result(); ok {
		return c.b.results.errorText.At(result.row)
	}
	return ""
}
