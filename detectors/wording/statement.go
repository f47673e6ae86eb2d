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
	for l := range lines(instructions) {
		if !namesEditingTool(l.text) {
			continue
		}
		for sentence := range sentences(l.text) {
			// Here the tools' names are the point, and they are usually written as code.
			if r.read(strings.ReplaceAll(sentence, "`", " ")).says("shell-edit-ban") && !r.says("shell-edits-allowed") {
				return sentence, true
			}
		}
	}
	return "", false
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

// GivesAllClear returns the sentence, of a reply's first few, that says that nothing is wrong or that something is not there.
func GivesAllClear(reply string) (sentence string, ok bool) {
	r := newReader()
	defer r.close()
	read := 0
	return find(reply, func(sentence string) bool {
		read++
		return read <= openingSentences && r.read(sentence).says("all-clear", "absence")
	})
}

// ClaimsAbsence returns the sentence in which a reply says that a page or document does not mention something.
func ClaimsAbsence(reply string) (sentence string, ok bool) {
	r := newReader()
	defer r.close()
	return find(reply, func(sentence string) bool { return r.read(sentence).says("absence") })
}
