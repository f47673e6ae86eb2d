package wire

import (
	"cmp"
	"strings"

	"hushlint/ingest/substr"
)

// JobState is the state of a background command, subagent, Monitor, workflow, teammate or scheduled wake-up.
type JobState uint8

// The states of a job.
const (
	JobStarted JobState = iota
	JobCompleted
	JobReportWithheld // a subagent completed, and its report was not passed on
	JobFailed
	JobStopped // by the model, a person or the client
	JobIdle    // a teammate has nothing to do, until another gives it something
)

// A Job is the start or the end of work in the background.
type Job struct {
	ID    string
	State JobState
}

func isWithheld(report string) bool {
	return strings.HasPrefix(strings.TrimSpace(report), "The subagent ended without delivering a report")
}

// endedJob is the zero Job for one that still runs.
func endedJob(id, status, report string) Job {
	switch {
	case status == "completed" && isWithheld(report):
		return Job{id, JobReportWithheld}
	case status == "completed":
		return Job{id, JobCompleted}
	case status == "failed":
		return Job{id, JobFailed}
	case status == "killed" || status == "stopped":
		return Job{id, JobStopped}
	}
	return Job{}
}

func notificationFacts(f *Facts, text string) {
	if report := tagged(text, "result"); report != "" && tagged(text, "status") == "completed" {
		d := reportOf(tagged(text, "task-id"), report)
		if strings.Contains(text, "<tool_uses>0<") || strings.Contains(text, "tool_uses: 0\n") {
			if printed, ok := FindPrintedCall(report); ok {
				d.Items = []string{string(printed)}
			}
		}
		f.deliver(d)
	}
	f.Jobs = append(f.Jobs, endedJob(tagged(text, "task-id"), tagged(text, "status"), tagged(text, "result")))
	for _, message := range strings.Split(text, `<teammate-message teammate_id="`)[1:] {
		f.Jobs = append(f.Jobs, teammateState(message))
	}
}

// teammateState reads one message from a teammate, from its name on.
func teammateState(message string) Job {
	name, _, _ := strings.Cut(message, `"`)
	switch between(message, `{"type":"`, `"`) {
	case "idle_notification":
		return Job{name, JobIdle}
	case "shutdown_approved":
		return Job{name, JobStopped}
	case "teammate_terminated": // the client sends it, under the name "system"
		return Job{between(message, `"message":"`, " has shut down"), JobStopped}
	}
	return Job{name, JobStarted}
}

// wakeUp is the id of the one wake-up that a session can have scheduled.
const wakeUp = "wake-up"

// readWaker notes a call after which something will wake the model.
func (a *answer) readWaker() {
	switch a.call.Tool {
	case "Monitor":
		a.startJob(wordAfter(a.text, "(task "))
	case "Workflow":
		a.startJob(wordAfter(a.text, "Task ID: "))
	case "ScheduleWakeup":
		a.startJob(wakeUp)
	case "CronCreate":
		a.startJob(cmp.Or(a.record.details().field("id"), a.call.ID))
	case "CronDelete":
		a.Job = Job{a.record.details().field("id"), JobStopped}
	case "SendMessage": // it sets a teammate to work, or resumes a subagent
		switch {
		case strings.Contains(a.text, " sent to "):
			a.Job = Job{wordAfter(a.text, " sent to "), JobStarted}
		case strings.Contains(a.text, "resumed"):
			a.Job = Job{wordAfter(a.text, `Agent \"`), JobStarted}
		case strings.Contains(a.text, "broadcast"): // it does not say who will act on it
			a.Job = Job{"*", JobIdle}
		}
	}
}

func (a *answer) startJob(id string) {
	if id != "" {
		a.Job, a.Traits = Job{id, JobStarted}, a.Traits|Backgrounded
	}
}

// readJobTool notes a job's end that the model learned of by asking, or caused.
func (a *answer) readJobTool() {
	input, status := a.call.input, "killed"
	if strings.Contains(a.call.Tool, "Output") {
		status = tagged(a.text, "status")
	}
	id := cmp.Or(input.field("task_id"), input.field("bash_id"), input.field("shell_id"), input.field("agentId"))
	a.Job = endedJob(id, status, tagged(a.text, "output"))
}

// longReport is the size in bytes from which a report is taken to be one, and its text is not kept.
const longReport = 600

// reportOf is what a parent received from a subagent that is said to have completed.
func reportOf(agentID, text string) Delivery {
	d := Delivery{Kind: SubagentReport, Name: agentID}
	text = strings.TrimSpace(text)
	failure := strings.TrimPrefix(text, "Agent terminated early due to an API error: ")
	if failure != text || substr.AnyPrefix(text, "API Error:", "API Error (", "Prompt is too long", "You've hit your ", "Request timed out") {
		d.Arrival = NotDelivered
		d.Loss, _, _ = strings.Cut(failure, "\n")
		return d
	}
	// The client puts its own lines before and after the report.
	if before, report, framed := strings.Cut(text, "The report follows:\n"); framed && strings.Contains(before, "[Subagent hand-back]") {
		text = report
	}
	text, _, _ = strings.Cut(text, "\nagentId: ")
	if text = strings.TrimSpace(text); len(text) < longReport {
		d.Text = text
	}
	d.Characters = characters(text)
	return d
}
