package detectors

import (
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// runningJobs follows a thread's background jobs from turn to turn.
type runningJobs struct {
	startedIn map[string]int // by id: the number of the turn that started it
	order     []string       // the ids as they started; the last is always one that still runs
	idleIn    int            // the number of the last turn in which a teammate went idle
}

// HasRunningJob reports whether a thread has started a background job and not seen it end.
func HasRunningJob(thread *ingest.Thread) bool {
	var jobs runningJobs
	for _, turn := range thread.Turns() {
		jobs.follow(turn)
	}
	return !jobs.none()
}

func (r *runningJobs) follow(turn ingest.Turn) {
	if r.startedIn == nil {
		r.startedIn = map[string]int{}
	}
	for job := range turn.Jobs().All() {
		if job.State() == wire.JobStarted {
			r.startedIn[job.ID()], r.order = turn.Number, append(r.order, job.ID())
		} else {
			delete(r.startedIn, job.ID())
		}
		if job.State() == wire.JobIdle {
			r.idleIn = turn.Number
		}
	}
	for len(r.order) > 0 && r.newest() == 0 {
		r.order = r.order[:len(r.order)-1]
	}
}

func (r *runningJobs) none() bool { return len(r.order) == 0 }

// newest is the number of the turn that started the last job, or 0 if that has ended.
func (r *runningJobs) newest() int { return r.startedIn[r.order[len(r.order)-1]] }
