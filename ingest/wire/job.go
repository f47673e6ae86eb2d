package wire

import (
	"cmp"
	"strings"
)

// JobState is the state of a background command or subagent.
type JobState uint8

// The states of a job.
const (
	JobStarted JobState = iota
	JobCompleted
	JobReportWithheld // a subagent completed, and its report was not passed on
	JobFailed         // or killed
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
	case status == "failed" || status == "killed" || status == "stopped":
		return Job{id, JobFailed}
	}
	return Job{}
}

func notificationFacts(f *Facts, text string) {
	f.Jobs = append(f.Jobs, endedJob(tagged(text, "task-id"), tagged(text, "status"), tagged(text, "result")))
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
