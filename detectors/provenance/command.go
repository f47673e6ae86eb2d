package provenance

import "strings"

// WithoutCd takes a leading change of folder off a command, where it would hide what the command does.
func WithoutCd(command string) (dir, rest string) {
	words, isCd := strings.CutPrefix(strings.TrimSpace(command), "cd ")
	end := strings.IndexAny(words, "&;|\n`(")
	if !isCd || end < 0 {
		return "", command
	}
	rest, joined := strings.CutPrefix(words[end:], "&&")
	if words[end] == ';' || words[end] == '\n' {
		rest, joined = words[end+1:], true
	}
	dir = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(words[:end]), "2>/dev/null"))
	insideQuotes := strings.Count(dir, `"`)%2 == 1 || strings.Count(dir, "'")%2 == 1
	if rest = strings.TrimPrefix(strings.TrimSpace(rest), "\\\n"); !joined || insideQuotes || rest == "" {
		return "", command
	}
	return strings.Trim(dir, `"'`), strings.TrimSpace(rest)
}
