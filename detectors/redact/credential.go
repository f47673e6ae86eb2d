package redact

import (
	"strings"

	"hushlint/ingest/substr"
)

// Credential reports whether text holds what can hardly be anything but a real credential, and names the first one's kind
// for a message: "an API token", "a private key", "a webhook's address", "a password", "a password in a URL" or "a secret setting".
// Secrets masks all of these and much more. Examples from manuals, stand-ins, and keys that are made to be public do not count.
func Credential(text string) (kind string, found bool) {
	for r, secret := range rules().matches(text) {
		if r.kind != "" && isReal(r.kind, text, secret) {
			return r.kind, true
		}
	}
	return introducedSecret(text)
}

// introducedSecret finds a generated value that a sentence calls a secret, as in "the token for staging is X".
func introducedSecret(text string) (kind string, found bool) {
	inValue := func(c byte) bool { return inChunk[c] && c != ':' && c != '=' }
	for end := 0; end < len(text); end++ {
		if !isDigit(text[end]) { // such a value has one, and most words have none
			continue
		}
		start := end
		for start > 0 && inValue(text[start-1]) {
			start--
		}
		end += runLen(text[end:], inValue)
		value, before := strings.TrimRight(text[start:end], "."), text[:start]
		if len(value) < shortestSecret || !has(value, isUpper) || !has(value, isLower) || !introduces(before) {
			continue
		}
		before = before[max(0, start-lookahead):]
		before = before[strings.LastIndexByte(before, '\n')+1:]
		switch near := cueBefore(before); {
		case near.distance > 4 || isExample(value) || isPath(value) || isRecordID(value) || isForThePublic(text, span{start, end}):
		case near.kind == password && (looksGenerated(value) || isUnlikeAName(value)):
			return barePassword, true
		case near.kind == credential && isGibberish(value) && !strings.ContainsAny(before[max(0, len(before)-3):], ":="): // the rules have judged those
			return apiToken, true
		}
	}
	return "", false
}

// The kinds of credential that a rule can be sure of.
const (
	apiToken      = "an API token"
	privateKeyPEM = "a private key"
	webhookURL    = "a webhook's address"
	urlPassword   = "a password in a URL"
	secretSetting = "a secret setting"
	barePassword  = "a password"
)

func isReal(kind, text string, at span) bool {
	secret := text[at.from:at.to]
	if kind == privateKeyPEM {
		material := 0 // the header alone is only talk of a key
		for line := range runs(secret, isBase64) {
			if isGibberish(line) {
				material += len(line)
			}
		}
		return material >= 64
	}
	if isExample(secret) || isForThePublic(text, at) {
		return false
	}
	random := isGibberish(secret) || longestHex(secret) >= 32
	switch kind {
	case urlPassword:
		host := strings.TrimPrefix(ahead(text, at.to), "@")
		host = host[:runLen(host, isDotted)]
		isRemote := strings.Contains(host, ".") && !substr.Any(host, "example", "127.0.0.1", "0.0.0.0", ".local")
		return isRemote && (random && strings.Contains(text[max(0, at.from-1):at.to], ":") || isPasswordLike(secret))
	case secretSetting:
		name := text[max(0, at.from-longestName):at.from]
		name, inQuery := nameBefore(strings.TrimRight(name, "=: \t\"'`\\*"))
		isMarker := substr.Any(strings.ToLower(name), "page", "next", "csrf", "xsrf", "verif", "public")
		return random && all(secret, isWordByte) && !isPath(secret) && classify(name) >= credential && !inQuery && !isMarker
	}
	return random || strings.HasPrefix(secret, "AKIA")
}

func isExample(secret string) bool {
	return substr.Any(strings.ToLower(secret), "example", "xxxx", "abcdef", "123456", "your", "dummy", "fake", "test_", "...")
}

// isForThePublic tells the kinds of key that ship in web pages and apps, as often as not.
func isForThePublic(text string, at span) bool {
	secret := text[at.from:at.to]
	return strings.HasPrefix(secret, "eyJ") || strings.HasPrefix(secret, "AIza") || strings.HasPrefix(secret, "pk_") || strings.HasPrefix(secret, "pk.")
}
