package gate

import (
	"fmt"
	"slices"
	"strings"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// These keep the end of a bad turn on one screen.
const (
	mostNotices    = 6
	longestSubject = 80
)

// Notice tells the person what went wrong in a session's last turn, in a line for each listed finding.
// A turn that was sent back ends twice. The second notice has only what came since, and what the reply still gets wrong.
func Notice(session *ingest.Session, turn ingest.Turn, live *ingest.Live, sentBack bool, config *config.Config) string {
	start, ok := untoldFrom(turn, sentBack)
	if !ok {
		return ""
	}
	reply, replied := turn.FinalReply()
	var findings []*detectors.Reported
	for _, detector := range detectors.All {
		_, objects := demands[detector]
		for _, f := range news(listed(detector, session, config), start) {
			if !objects || !replied || f.Position != reply.Position() {
				findings = append(findings, f)
			}
		}
	}
	if sentBack && replied {
		for _, o := range (ending{session, turn, reply, config}).objections(live) {
			findings = append(findings, o.Reported)
		}
	}
	slices.SortFunc(findings, detectors.Compare)
	return noticeOf(findings)
}

// untoldFrom is where the part of the turn begins that no earlier notice covered.
func untoldFrom(turn ingest.Turn, sentBack bool) (start ingest.Position, ok bool) {
	for m := range turn.Messages().Backward() {
		if m.Kind() == wire.StopFeedback {
			return m.Position(), true
		}
	}
	// What a session is given as it starts, before its first prompt, belongs to its first turn.
	if opener, opened := turn.Opener(); opened && opener.Earlier().Messages().Len()+opener.Earlier().Calls().Len() > 0 {
		start = opener.Position()
	}
	return start, !sentBack // the feedback is not in the file yet, and so neither is anything after it
}

// news keeps the findings since start. A cause that showed before, such as one broken hook, is no news unless it is high:
// a guard that fails again has let something else through.
func news(findings []*detectors.Reported, start ingest.Position) []*detectors.Reported {
	known := map[string]bool{}
	for _, f := range findings {
		known[f.CauseID] = known[f.CauseID] || !isSince(f.Position, start)
	}
	return slices.DeleteFunc(findings, func(f *detectors.Reported) bool {
		recurs := f.Standing || f.Subject != "" && f.Detector.Grouping == detectors.BySubject
		return !isSince(f.Position, start) || recurs && f.Severity < detectors.High && known[f.CauseID]
	})
}

func isSince(at, start ingest.Position) bool {
	if at.File == start.File {
		return at.Line >= start.Line
	}
	return !at.Time.Before(start.Time)
}

// noticeOf gives one line to a cause, and to a command however many files it changed.
func noticeOf(findings []*detectors.Reported) string {
	var lines []string
	told := map[string]bool{}
	for _, f := range findings {
		record := fmt.Sprint(f.Detector.Name, f.File, f.Line)
		if !told[f.CauseID] && !told[record] {
			line := "hushlint: " + f.Detector.Name + ": " + string(f.Message)
			if f.Subject != "" && f.Detector.Grouping == detectors.BySubject && !strings.Contains(line, string(f.Subject)) {
				line += " (" + string(redact.Mask.Quote(string(f.Subject), longestSubject)) + ")"
			}
			lines = append(lines, line)
		}
		told[f.CauseID], told[record] = true, true
	}
	if more := len(lines) - mostNotices; more > 1 {
		lines = append(lines[:mostNotices], fmt.Sprintf("hushlint: and %d more, which `hushlint audit` lists", more))
	}
	return strings.Join(lines, "\n")
}
