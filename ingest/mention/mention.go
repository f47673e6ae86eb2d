// Package mention finds the @-references to files in prompts and instruction files.
package mention

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mention is an @-reference in a prompt.
type Mention struct {
	Path       string // as typed, without quotes, line range or trailing punctuation
	Attachable bool   // the client's syntax picks up this very path
	PathLike   bool   // a person would clearly read it as a file
}

// InPrompt returns the mentions in text that are attachable, path-like or both, in order and each path once.
func InPrompt(text string) []Mention {
	if !strings.Contains(text, "@") {
		return nil
	}
	var mentions []Mention
	seen := map[string]int{}
	for ref := range references(text) {
		m := parseMention(text[:ref.at], text[ref.at+1:])
		m.PathLike = m.PathLike && !isPasted(ref.line) && !ref.inCode()
		if !m.Attachable && !m.PathLike {
			continue
		}
		i, repeated := seen[m.Path]
		if !repeated {
			seen[m.Path] = len(mentions)
			mentions = append(mentions, m)
			continue
		}
		first := &mentions[i]
		first.Attachable = first.Attachable || m.Attachable
		first.PathLike = first.PathLike || m.PathLike
	}
	return mentions
}

// parseMention reads the mention between before, which ends just short of the @, and after.
func parseMention(before, after string) Mention {
	previous, _ := utf8.DecodeLastRuneInString(before)
	detached := before == "" || unicode.IsSpace(previous) || strings.ContainsRune("。、？！", previous)
	if !detached && !opensMention(previous) {
		return Mention{} // an address, or pkg@1.2
	}
	after = after[:min(len(after), longestPath)]
	if quoted, ok := strings.CutPrefix(after, `"`); ok {
		name, _, closed := strings.Cut(quoted, `"`)
		if !closed || name == "" || strings.Contains(name, "\n") || strings.HasSuffix(name, " (agent)") {
			return Mention{}
		}
		path, _, _ := strings.Cut(name, "#")
		return Mention{Path: path, Attachable: detached && path != "", PathLike: isPathLike(path)}
	}
	path, rest := cutPath(after)
	if path == "" || strings.HasPrefix(path, "agent-") && !isPathLike(path) {
		return Mention{}
	}
	return Mention{
		Path:       path,
		Attachable: detached && clientReads(after) == strings.TrimRight(path, `/\`),
		PathLike:   isPathLike(path) && !strings.HasPrefix(rest, "(") && !strings.HasPrefix(rest, "@"),
	}
}

// opensMention reports whether a writer would expect a mention to work after r: a bracket, or text written without spaces.
func opensMention(r rune) bool {
	return r == '(' || r == '[' || r == ',' || r >= utf8.RuneSelf && r != utf8.RuneError && !unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek)
}

// clientReads returns the path that the client takes from s: up to white space, back to the last ASCII word character,
// and without a #fragment.
func clientReads(s string) string {
	if end := strings.IndexFunc(s, unicode.IsSpace); end >= 0 {
		s = s[:end]
	}
	path, _, _ := strings.Cut(strings.TrimRightFunc(s, func(r rune) bool { return !isASCIIWord(r) }), "#")
	return path
}

// isPasted reports whether a line comes from a diff, a log, a stack trace or source code rather than from the writer.
func isPasted(line string) bool {
	line = strings.TrimLeft(line[:min(len(line), 80)], " \t")
	for _, prefix := range [...]string{"@@ ", "+@", "-@", "+  ", "//", "/*", "at ", "npm ", "$ ", "import ", "@import ", "ERROR", "WARN", "INFO", "DEBUG", "[ERROR", "[WARN", "[INFO", "[DEBUG"} {
		if strings.HasPrefix(line, prefix) {
			return true
		}
	}
	return beginsWithTimestamp(strings.TrimPrefix(line, "["))
}

func beginsWithTimestamp(line string) bool {
	shape := strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '0'
		}
		return r
	}, line[:min(len(line), 16)])
	return strings.HasPrefix(shape, "00:00:00") || shape == "0000-00-00T00:00" || shape == "0000-00-00 00:00"
}
