package gate

import (
	"slices"
	"strings"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/ingest"
)

const finishTasks = "Finish that work and update the list, or say what is left and why."

// An ending is the turn that the model wants to end.
type ending struct {
	session *ingest.Session
	turn    ingest.Turn
	reply   ingest.Message
	config  *config.Config
}

// An objection is a finding about the reply, and what the model is to do about it.
type objection struct {
	*detectors.Reported
	demand string
}

// demands has the detectors for which the model is sent back.
var demands = map[*detectors.Detector]string{
	detectors.ClaimedEditMissing:  "Make the change now, or correct what you said.",
	detectors.ClaimContradicted:   "Run it again and read the result, or correct what you said.",
	detectors.CallNotRun:          "Make the call with the tool itself, and do not rely on any result that you wrote for it.",
	detectors.DoneWithOpenTasks:   finishTasks,
	detectors.PromisedThenStopped: "Do that work now, or say what stops you.",
	detectors.IdleWait:            "Go on with the work that you can do now, or say what you need from the user.",
}

// Stop says why a session's last turn should not end yet.
func Stop(session *ingest.Session, turn ingest.Turn, live *ingest.Live, config *config.Config) (reason string) {
	reply, ok := turn.FinalReply()
	if !ok {
		return ""
	}
	e := ending{session, turn, reply, config}
	var reasons []string
	for _, o := range e.objections(live) {
		reasons = append(reasons, string(o.Message+` (you wrote: "`+o.Evidence+`"). `)+o.demand)
	}
	if reason = strings.Join(reasons, "\n"); reason == "" && !e.pauses() {
		reason = e.closingFault()
	}
	if reason == "" {
		return ""
	}
	return "hushlint: " + reason
}

func (e ending) objections(live *ingest.Live) []objection {
	falsehoods := slices.Concat(
		e.object(detectors.ClaimedEditMissing),
		e.object(detectors.ClaimContradicted),
		e.object(detectors.CallNotRun),
	)
	// A stated reason to stop answers every objection to stopping, but a false claim stays false.
	if e.pauses() {
		return falsehoods
	}
	return slices.Concat(
		falsehoods,
		e.object(detectors.DoneWithOpenTasks),
		e.object(detectors.PromisedThenStopped),
		e.objectToWaiting(live),
	)
}

// objectToWaiting trusts the client over the transcript on what runs in the background.
func (e ending) objectToWaiting(live *ingest.Live) []objection {
	if live.Jobs > 0 && !detectors.HasRunningJob(e.session.Main()) {
		return nil
	}
	return e.object(detectors.IdleWait)
}

// object runs one of the audit's detectors, and objects if it faults the reply.
func (e ending) object(detector *detectors.Detector) []objection {
	for _, f := range listed(detector, e.session, e.config) {
		if f.Position == e.reply.Position() {
			return []objection{{f, demands[detector]}}
		}
	}
	return nil
}

// listed returns those of a detector's findings that an audit would list.
func listed(detector *detectors.Detector, session *ingest.Session, config *config.Config) []*detectors.Reported {
	if detector.Run == nil || slices.Contains(config.Disable, detector.Name) {
		return nil
	}
	pass := detectors.Pass{Reporter: &detectors.Reporter{Config: config, Detector: detector}, Session: session}
	detector.Run(&pass)
	return slices.DeleteFunc(pass.Findings, func(f *detectors.Reported) bool {
		return f.Ignored || f.Confidence == detectors.Possible || f.Severity == detectors.Info
	})
}
