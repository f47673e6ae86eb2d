package detectors

import (
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var subagentReportLost = &Detector{
	Name:     "subagent-report-lost",
	Severity: High,
	Title:    "a subagent's report never arrived",
	Signal: "The parent was told that a subagent completed, but the client withheld its report, or the subagent's " +
		"transcript ends on a tool call with no report after it. A report that was asked for again and delivered is not a finding.",
	Blind: "A subagent whose own transcript is missing, unless the client said that it withheld the report.",
	Fix:   "Read its work with `hushlint show`, or have the parent ask it again. Do not take the silence for \"nothing found\".",
	Run:   findLostReports,
}

func findLostReports(p *Pass) {
	ends := map[string]ingest.Job{}
	for job := range p.Session.Jobs().All() {
		ends[job.ID()] = job
	}
	for call := range p.Session.Calls().All() {
		if call.Kind() != wire.AgentTool || call.Outcome() != wire.Succeeded {
			continue
		}
		told, withheld, completed := completion(call, ends)
		thread, found := call.Subagent()
		f := Finding{Subject: call.Subject(), Evidence: call.Detail()}
		switch {
		case !completed || found && handedBack(thread):
			continue
		case withheld:
			f.Message = "the parent was told \"completed\", but the subagent's report was withheld"
		case found && endsOnCall(thread):
			f.Confidence, f.Message = Likely, "the parent was told \"completed\", but the subagent stopped at a tool call and never reported"
		default:
			continue
		}
		p.Report(told, f)
	}
}

// completion finds the record that told the parent its subagent had completed.
func completion(call ingest.Call, ends map[string]ingest.Job) (told ingest.Record, withheld, completed bool) {
	result, _ := call.Result()
	if !result.Has(wire.Backgrounded) {
		return result.Record, result.Has(wire.ReportWithheld), true
	}
	job, ok := ends[result.AgentID()]
	if !ok { // a teammate, whose job goes by its name and never completes
		return told, false, false
	}
	withheld = job.State() == wire.JobReportWithheld
	return job.Record, withheld, withheld || job.State() == wire.JobCompleted
}

func handedBack(thread *ingest.Thread) bool {
	for call := range thread.Calls().Backward() {
		if call.Kind() == wire.HandbackTool && call.Outcome() == wire.Succeeded {
			return true
		}
	}
	return false
}

// endsOnCall leaves out a subagent that was given more work, which may still be running.
func endsOnCall(thread *ingest.Thread) bool {
	calls := thread.Calls()
	if calls.Len() == 0 || len(thread.Turns()) > 1 {
		return false
	}
	for message := range calls.At(calls.Len() - 1).Onward().Messages().All() {
		if message.Kind() == wire.Reply || message.Kind() == wire.Interrupt {
			return false
		}
	}
	return true
}
