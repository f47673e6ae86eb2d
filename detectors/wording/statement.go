package wording

import (
	"slices"
	"strings"
)

// ForbidsShellEdits returns the sentence in which instructions forbid editing files through the shell, or demand
// the Edit and Write tools.
func ForbidsShellEdits(instructions string) (sentence string, ok bool) {
	r := newReader()
	defer r.close()
	return findSentence(instructions, namesEditingTool, func(sentence string) bool {
		// Here the tools' names are the point, and they are usually written as code.
		r.read(strings.ReplaceAll(sentence, "`", " "))
		return r.says(shellEditBan) && !r.says(shellEditsMay)
	})
}

// editingTools are the words of which a ban on shell edits names at least one.
var editingTools = []string{"Edit", "Bash", "bash", "Shell", "shell", "Heredoc", "heredoc", "here-doc", "sed", "シェル", "ヒアドキュメント"}

func namesEditingTool(text string) bool {
	return slices.ContainsFunc(editingTools, func(name string) bool { return beginsWord(text, name) })
}

// beginsWord reports whether a word of text begins with prefix: "sed" is common inside words, and rare as one.
func beginsWord(text, prefix string) bool {
	for {
		before, after, found := strings.Cut(text, prefix)
		if !found || before == "" || before[len(before)-1]-'a' >= 26 {
			return found
		}
		text = after
	}
}

// ClaimsAbsence returns the sentence in which a reply says that a page or document does not mention something.
func ClaimsAbsence(reply string) (sentence string, ok bool) {
	r := newReader()
	defer r.close()
	return findSentence(reply, func(string) bool { return true }, func(sentence string) bool { return r.read(sentence).says(absence) })
}

// findSentence returns the first of the writer's own sentences that passes the cheap test and then the real one.
func findSentence(markdown string, mayMatch, matches func(string) bool) (string, bool) {
	for l := range lines(markdown) {
		if !mayMatch(l.text) {
			continue
		}
		for sentence := range sentences(l.text) {
			if mayMatch(sentence) && matches(sentence) {
				return sentence, true
			}
		}
	}
	return "", false
}
