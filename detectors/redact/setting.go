package redact

import (
	"strings"

	"hushlint/ingest/substr"
)

// shortestSecret is the length under which a value is taken for a switch, a number or a default.
const shortestSecret = 8

// SecretSetting reads a line of a credential file, which may begin with its number, and reports whether it gives a secret a value.
// There the name decides, since whoever passed the transcript on may have masked the value. Stand-ins and public keys do not count.
func SecretSetting(line string) (name, value string, ok bool) {
	line = strings.TrimLeft(line, "0123456789 \t:→")
	at := strings.IndexByte(line, '=')
	if colon := strings.Index(line, ": "); colon >= 0 && (at < 0 || colon < at) {
		at = colon
	}
	if at < 0 || strings.HasPrefix(line, "#") {
		return "", "", false
	}
	name, _ = nameBefore(line[:at])
	value = valueAt(line, at+1+runLen(line[at+1:], isBlank)).head()
	if strings.HasPrefix(line[at+1:], mask) {
		value = mask
	}
	lower := strings.ToLower(value)
	isStandIn := value != mask && isPlaceholder(value) || isExample(value) || substr.Any(lower, "<", "*", "(", "env.", "…", "change", "placeholder", "password", "secret", "postgres", "localhost", "op://", "-here", "_here")
	isPublic := substr.Any(strings.ToLower(name), "public", "publishable", "anon")
	isSecret := classify(name) >= credential || classify(name) == suggestive && looksGenerated(value) && strings.HasSuffix(strings.ToLower(name), "key")
	return name, value, isSecret && len(value) >= shortestSecret && !isStandIn && !isPublic && !isPath(value)
}
