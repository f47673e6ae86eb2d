package gate

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"hushlint/detectors"
	"hushlint/ingest"
	"hushlint/ingest/redact"
)

// An objection is a turn-ending detector, and what the model is told to do about its finding.
type objection struct {
	detector string
	demand   string
	// excusable objections are about stopping, so a stated reason to stop answers them. A false claim stays false.
	excusable bool
}

var objections = []objection{
	{"claimed-edit-missing", "Make the change now, or correct what you said.", false},
	{"done-with-open-tasks", "Finish them and update the list, or say what is left and why.", true},
	{"promised-then-stopped", "Do that work now, or say what stops you.", true},
	{"idle-wait", "Go on with the work that you can do now, or say what you need from the user.", true},
}

// Stop says why a session's last turn should not end yet.
func Stop(session *ingest.Session, turn ingest.Turn, config *detectors.Config) (reason string) {
	reply, ok := turn.FinalReply()
	if !ok {
		return ""
	}
	lastLine := reply.Text()[strings.LastIndexByte(reply.Text(), '\n')+1:]
	paused := slices.ContainsFunc(config.Closing.Pause, func(phrase *regexp.Regexp) bool { return phrase.MatchString(lastLine) })

	var reasons []string
	for _, o := range objections {
		if paused && o.excusable {
			continue
		}
		if f := findingAt(reply, o.detector, session, config); f != nil {
			reasons = append(reasons, describe(f)+" "+o.demand)
		}
	}
	if !paused && reasons == nil {
		reasons = closingFaults(session, turn, lastLine, config.Closing)
	}
	if reasons == nil {
		return ""
	}
	return "hushlint: " + strings.Join(reasons, "\n")
}

// findingAt runs one of the audit's detectors, and returns what it would show for that reply.
func findingAt(reply ingest.Message, name string, session *ingest.Session, config *detectors.Config) *detectors.Finding {
	for _, detector := range detectors.Select(detectors.All, []string{name}, config.Disable) {
		pass := detectors.Pass{Reporter: &detectors.Reporter{Config: config, Detector: detector}, Session: session}
		detector.Run(&pass)
		for _, f := range pass.Findings {
			if f.Position == reply.Position() && f.Confidence != detectors.Possible && !f.Ignored {
				return f
			}
		}
	}
	return nil
}

func describe(f *detectors.Finding) string {
	if f.Evidence == "" {
		return f.Message + "."
	}
	return f.Message + `: "` + f.Evidence + `"`
}

// closingFaults applies the closing phrases, if any are configured, to a reply that gives no reason to pause.
func closingFaults(session *ingest.Session, turn ingest.Turn, lastLine string, closing detectors.Closing) []string {
	done := slices.ContainsFunc(closing.Done, func(phrase *regexp.Regexp) bool { return endsWith(lastLine, phrase) })
	switch open := openTasks(turn); {
	case done && open != nil:
		return []string{"the reply closes as done, but these tasks are open: " + listSome(open) + ". Finish them and update the list, or say what is left and why."}
	case done, len(closing.Done)+len(closing.Pause) == 0, !changedFiles(session, turn):
		return nil
	}
	return []string{"this turn changed files, so the reply's last line must be a closing phrase (these are regular expressions)." +
		offer("If all the work is done", closing.Done) + offer("If you have a reason to stop", closing.Pause) + " Otherwise go on working."}
}

// endsWith allows only punctuation and markup after the phrase, so that "作業完了していません" does not pass.
func endsWith(line string, phrase *regexp.Regexp) bool {
	matches := phrase.FindAllStringIndex(line, -1)
	return matches != nil && !strings.ContainsFunc(line[matches[len(matches)-1][1]:], unicode.IsLetter)
}

func offer(when string, phrases []*regexp.Regexp) string {
	if len(phrases) == 0 {
		return ""
	}
	texts := make([]string, len(phrases))
	for i, phrase := range phrases {
		texts[i] = phrase.String()
	}
	return " " + when + ": " + strings.Join(texts, " or ") + "."
}

// changedFiles counts the turn's subagents too.
func changedFiles(session *ingest.Session, turn ingest.Turn) bool {
	opener, opened := turn.Opener()
	for change := range session.Changes().All() {
		if session.InProject(change.Path()) && !isScratch(ingest.Relative(session.Dir, change.Path())) && (!opened || opener.Before(change.Record)) {
			return true
		}
	}
	return false
}

func openTasks(turn ingest.Turn) (titles []string) {
	seen := map[string]bool{}
	for task := range turn.Tasks().Backward() {
		if !seen[task.ID()] && task.Status().Open() {
			titles = append(titles, redact.Mask.Quote(task.Title(), 80))
		}
		seen[task.ID()] = true
	}
	slices.Reverse(titles)
	return titles
}
