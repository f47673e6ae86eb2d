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

// Stop says why a session's last turn should not end yet.
func Stop(session *ingest.Session, turn ingest.Turn, live *ingest.Live, config *config.Config) (reason string) {
	reply, ok := turn.FinalReply()
	if !ok {
		return ""
	}
	e := ending{session, turn, reply, config}
	reasons := e.object(detectors.ClaimedEditMissing, detectors.Likely, "Make the change now, or correct what you said.")
	reasons += e.object(detectors.ClaimContradicted, detectors.Likely, "Run it again and read the result, or correct what you said.")
	reasons += e.object(detectors.CallNotRun, detectors.Likely, "Make the call with the tool itself, and do not rely on any result that you wrote for it.")
	// A stated reason to stop answers every objection to stopping, but a false claim stays false.
	if !e.pauses() {
		reasons += e.object(detectors.DoneWithOpenTasks, detectors.Likely, finishTasks)
		reasons += e.object(detectors.PromisedThenStopped, detectors.Likely, "Do that work now, or say what stops you.")
		reasons += e.objectToWaiting(live)
		if reasons == "" {
			reasons = e.closingFault()
		}
	}
	if reasons == "" {
		return ""
	}
	return "hushlint: " + strings.TrimSpace(reasons)
}

// objectToWaiting trusts the client over the transcript on what runs in the background.
func (e ending) objectToWaiting(live *ingest.Live) string {
	const demand = "Go on with the work that you can do now, or say what you need from the user."
	switch {
	case live.Idle():
		return e.object(detectors.IdleWait, detectors.Possible, demand)
	case live.Jobs > 0 && !detectors.HasRunningJob(e.session.Main()):
		return ""
	}
	return e.object(detectors.IdleWait, detectors.Likely, demand)
}

// object runs one of the audit's detectors. If it faults the reply with at least that confidence, the result is a line
// with the finding and the demand.
func (e ending) object(detector *detectors.Detector, least detectors.Confidence, demand string) string {
	if slices.Contains(e.config.Disable, detector.Name) {
		return ""
	}
	pass := detectors.Pass{Reporter: &detectors.Reporter{Config: e.config, Detector: detector}, Session: e.session}
	detector.Run(&pass)
	for _, f := range pass.Findings {
		if f.Position == e.reply.Position() && f.Confidence <= least && !f.Ignored {
			return string(f.Message+` (you wrote: "`+f.Evidence+`"). `) + demand + "\n"
		}
	}
	return ""
}
