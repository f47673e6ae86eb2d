package detectors

import (
	"cmp"

	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var subagentReportLost = &Detector{
	Name:     "subagent-report-lost",
	Severity: High,
	Title:    "a subagent's report never arrived",
	Signal: "The parent was told that a subagent had completed, but it received an error, or the client withheld the report, or the " +
		"subagent's transcript ends on a tool call with no report after it. The finding is medium if the parent received only the " +
		"announcement of a next step, or a few last words in place of a long report. Nothing is reported if the parent asked again or " +
		"launched the subagent again, and then got its report.",
	Blind: "If the subagent's own transcript is missing, hushlint cannot tell that it stopped at a call or that its report was replaced.",
	Fix:   "Read its work with `hushlint show`, or have the parent ask it again. Do not assume that it means \"nothing found\".",
	Run:   findLostReports,
}

// A handover is a subagent that its parent was told had completed, and what was lost of its report.
type handover struct {
	call ingest.Call
	told ingest.Record
	loss Finding
}

func findLostReports(p *Pass) {
	ends, reports := map[string]ingest.Job{}, map[string]ingest.Delivery{}
	for job := range p.Session.Jobs().All() {
		ends[job.ID()] = job
	}
	for d := range p.Session.Deliveries().All() {
		if d.Kind() == wire.SubagentReport {
			reports[d.Name()] = d
		}
	}
	var losses []handover
	delivered := map[ingest.Call]bool{}
	for call := range p.Session.Calls().All() {
		if call.Kind() != wire.AgentTool || call.Outcome() != wire.Succeeded {
			continue
		}
		told, withheld, completed := completion(call, ends)
		if !completed {
			continue
		}
		result, _ := call.Result()
		report, known := reports[cmp.Or(result.AgentID(), call.ID())]
		if known && !withheld && told.Before(report.Record) {
			told = report.Record // it was resumed
		}
		if loss, lost := lossOf(call, withheld, report); lost {
			losses = append(losses, handover{call, told, loss})
		} else {
			delivered[call] = true
		}
	}
	for _, h := range losses {
		if !h.relaunched(delivered) {
			h.loss.Subject, h.loss.Message = h.call.Subject(), `the parent was told "completed", but `+h.loss.Message
			p.Report(h.told, h.loss)
		}
	}
}

// lossOf judges a subagent by the report that its parent received, which is the zero Delivery if unknown.
func lossOf(call ingest.Call, withheld bool, report ingest.Delivery) (loss Finding, lost bool) {
	thread, found := call.Subagent()
	known := report != (ingest.Delivery{})
	switch {
	case found && handedBack(thread):
		return Finding{}, false
	case withheld:
		return Finding{Message: "the subagent's report was withheld", Evidence: call.Detail()}, true
	case known && report.Arrival() == wire.NotDelivered:
		return Finding{Message: "the subagent died on an error", Evidence: report.Loss()}, true
	case found && endsOnCall(thread):
		return Finding{Confidence: Likely, Message: "the subagent stopped at a tool call and never reported", Evidence: call.Detail()}, true
	case !known || report.Text() == "":
		return Finding{}, false
	}
	loss = Finding{Severity: Medium, Confidence: Likely, Evidence: report.Text()}
	if wording.Reply(report.Text()).Closing().Promises {
		loss.Message = "the report only announces a next step"
	} else if found && reportWasReplaced(thread) {
		loss.Message = "it received only a few closing words, not the report before them"
	}
	return loss, loss.Message != ""
}

// relaunched reports whether the parent answered the loss with another subagent of that type, which delivered.
// A later one is more likely to have another task.
func (h handover) relaunched(delivered map[ingest.Call]bool) bool {
	later := h.told.Onward().Calls()
	for i := range min(later.Len(), reach) {
		if next := later.At(i); delivered[next] && next.Subject() == h.call.Subject() {
			return true
		}
	}
	return false
}

// reportWasReplaced reports a long reply that only a Stop hook's feedback or one idle call parts from a much
// shorter last one. The parent gets only the last.
func reportWasReplaced(thread *ingest.Thread) bool {
	const (
		longReply = 600 // bytes; narration between calls is shorter
		shrinkage = 4
	)
	var last ingest.Message
	sentBack := false
	for m := range thread.Messages().Backward() {
		switch {
		case m.Kind().OpensTurn():
			return false
		case m.Kind() != wire.Reply:
			sentBack = sentBack || m.Kind() == wire.StopFeedback
		case last == (ingest.Message{}):
			last = m
		default:
			calls := m.Onward().Calls()
			idle := calls.Len() == 0 && sentBack || calls.Len() == 1 && calls.At(0).Kind() != wire.OpaqueTool && calls.At(0).Changes().Len() == 0
			return idle && len(m.Text()) >= max(longReply, shrinkage*len(last.Text()))
		}
	}
	return false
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

// endsOnCall reports whether a subagent said nothing after its last call. One that was given more work may still be running, and does not count.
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
