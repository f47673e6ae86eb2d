package gate

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/detectors/wording"
)

// closesWith tries each phrase on the reply's last line, also with full-width letters and digits folded to ASCII.
func (e ending) closesWith(phrases []*regexp.Regexp, matches func(*regexp.Regexp, string) bool) bool {
	text := e.reply.Text()
	line := text[strings.LastIndexByte(text, '\n')+1:]
	return slices.ContainsFunc(phrases, func(phrase *regexp.Regexp) bool {
		return matches(phrase, line) || matches(phrase, width.Fold.String(line))
	})
}

// pauses reports whether the reply closes with one of the configured reasons to stop.
func (e ending) pauses() bool {
	return e.closesWith(e.config.Closing.Pause, (*regexp.Regexp).MatchString)
}

// closingFault applies the closing phrases, if any are configured, to a reply that does not pause.
func (e ending) closingFault() string {
	closing := e.config.Closing
	if e.closesWith(closing.Done, endsWith) {
		open := detectors.OpenWork(e.session, e.turn, wording.Reply(e.reply.Text()))
		if open == nil {
			return ""
		}
		return "the reply closes as done, but this is still open: " + string(redact.Mask.Quote(units.Some(open), 400)) + ". " + finishTasks
	}
	if len(closing.Done)+len(closing.Pause) == 0 || !e.changedFiles() {
		return ""
	}
	return "this turn changed files, so the reply must end with a closing phrase (given here as regular expressions)." +
		offer("If all the work is done", closing.Done) + offer("If you have a reason to stop", closing.Pause) + " Otherwise go on working."
}

// endsWith allows only punctuation and markup after the phrase, so that "作業完了していません" does not pass.
func endsWith(phrase *regexp.Regexp, line string) bool {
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
func (e ending) changedFiles() bool {
	opener, opened := e.turn.Opener()
	for change := range e.session.Changes().All() {
		if matters(e.session, change.Path()) && (!opened || opener.Before(change.Record)) {
			return true
		}
	}
	return false
}
