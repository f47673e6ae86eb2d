package redact

import (
	"strings"
	"unicode/utf8"

	"hushlint/ingest/substr"
)

// shortestGuess is the length of the shortest value that is judged by its looks.
const shortestGuess = 6

// inChunk holds the bytes that a value and what is attached to it are made of: no space, quote, bracket or CJK.
var inChunk = func() (table [256]bool) {
	for c := byte('!'); c < utf8.RuneSelf-1; c++ {
		table[c] = strings.IndexByte("\"'`()[]{}<>,;|", c) < 0
	}
	return table
}()

// guess masks the values that look like secrets, whatever they are called: random ones anywhere, and password-like ones
// near a word for secret. Each byte is read a bounded number of times.
func (m *masker) guess() {
	text := m.text
	for end := 0; end < len(text); end++ {
		start, plain := end, true
		for ; end < len(text) && inChunk[text[end]]; end++ {
			plain = plain && (isLetter(text[end]) || text[end] == '.')
		}
		if n := end - start; n >= shortestRandom || n >= shortestGuess && !plain {
			m.guessInChunk(start, end)
		}
	}
}

func (m *masker) guessInChunk(start, end int) {
	chunk := m.text[start:end]
	if chunk[0] == '-' && chunk[1] != '-' && strings.Count(chunk, "-") > 3 {
		return // a path, as the client spells it in the name of a project's folder
	}
	if scheme := strings.Index(chunk, "://"); scheme >= 0 {
		m.guessInURL(start+scheme+len("://"), end)
		end = start + scheme
	}
	m.guessInFields(start, end, func(c byte) bool { return c != '=' && c != ':' })
}

// guessInFields judges each run of bytes of a kind. An escaped line end parts two fields, unless it is in a Windows path.
func (m *masker) guessInFields(start, end int, inField func(byte) bool) {
	chunk := m.text[start:end]
	escapes := strings.Contains(chunk, `\`) && !isWindowsPath(chunk)
	for start < end {
		to := start + runLen(m.text[start:end], func(c byte) bool { return inField(c) && (c != '\\' || !escapes) })
		if to-start >= shortestGuess {
			m.guessField(span{start, to})
		}
		if start = to + 1; to < end && m.text[to] == '\\' {
			start++
		}
	}
}

// isWindowsPath reports whether a backslash in s follows a drive or is no escape of white space.
func isWindowsPath(s string) bool {
	return strings.HasPrefix(s[1:], `:\`) || strings.Count(s, `\`) > strings.Count(s, `\n`)+strings.Count(s, `\r`)+strings.Count(s, `\t`)
}

func (m *masker) guessField(field span) {
	field = m.trim(field)
	value := m.text[field.from:field.to]
	switch {
	case len(value) < shortestGuess:
	case len(value) >= shortestRandom && m.isRandomSecret(field):
		rest := ahead(m.text, field.to)
		if padding := runLen(rest, func(c byte) bool { return c == '=' }); padding <= 2 && runLen(rest[padding:], isAlnum) == 0 {
			field.to += padding
		}
		m.hide(field)
	case m.isPassword(field):
		m.hide(field)
	default:
		m.guessLogin(field)
	}
}

// guessLogin judges user:password@host and user/password@host, as database clients take them.
func (m *masker) guessLogin(field span) {
	value := m.text[field.from:field.to]
	at := strings.LastIndexByte(value, '@')
	if at < 0 || runLen(value[at+1:], isLetter) < 2 {
		return
	}
	user, secret, hasUser := strings.Cut(value[:at], "/")
	if !hasUser && strings.HasSuffix(m.text[:field.from], ":") && !strings.HasSuffix(m.text[:field.from], "mailto:") {
		user, secret = "", user
	}
	if all(user, isBase64URL) && isPasswordLike(secret) {
		m.hide(span{field.from + at - len(secret), field.from + at})
	}
}

// trim takes off what Markdown, a sentence or a command line puts around a value.
func (m *masker) trim(field span) span {
	value := strings.TrimRight(m.text[field.from:field.to], `.*\`)
	field.to = field.from + len(value)
	if len(value) > 2 && value[0] == '-' && value[1]|0x20 == 'p' && field.from > 0 && isBlank(m.text[field.from-1]) {
		field.from += len("-p")
		return field
	}
	field.from = field.to - len(strings.TrimLeft(value, "*-"))
	return field
}

// isRandomSecret reports whether a field is generated, and of no kind that is known to be harmless.
func (m *masker) isRandomSecret(field span) bool {
	value := m.text[field.from:field.to]
	if isPath(value) || isRecordID(value) || isPackage(value) {
		return false
	}
	digits := longestHex(value)
	anywhere := isGibberish(value) || digits >= 32 && !isDigestLen(digits)
	if !anywhere && digits < shortestRandom && !isUUID(value) {
		return false
	}
	before := m.text[:field.from]
	near := cueBefore(before)
	if anywhere {
		return near.kind != label
	}
	// Commits, digests and uuids are everywhere, so a word for secret must stand right before one, or introduce it.
	return near.kind >= suggestive && near.distance <= 1 || near.kind >= credential && near.distance <= 4 && introduces(before)
}

// introduces reports whether text ends as "the token for staging is" does.
func introduces(text string) bool {
	text = strings.TrimRight(text[max(0, len(text)-longestName):], " \"'`*")
	return strings.HasSuffix(text, " is") || strings.HasSuffix(text, ":") || strings.HasSuffix(text, "=") || text != "" && text[len(text)-1] >= utf8.RuneSelf
}

// isArgument reports whether text ends with a short flag, or with a name and a colon, as in user:password.
func isArgument(text string) bool {
	n := len(text)
	return n >= 2 && text[n-1] == ':' && isLetter(text[n-2]) || n >= 4 && text[n-4:n-2] == " -" && isLetter(text[n-2]) && text[n-1] == ' '
}

func (m *masker) isPassword(field span) bool {
	value, after := m.text[field.from:field.to], m.text[field.to:]
	isNumber := all(value, isDigit)
	if !isNumber && passwordMarks(value) == 0 {
		return false
	}
	if strings.HasPrefix(after, "(") || strings.HasPrefix(after, "=") || strings.HasSuffix(m.text[:field.from], "::") || len(value) > 20 && isRecordID(value) {
		return false
	}
	near := cueBefore(m.text[:field.from])
	switch {
	case near.kind == password && (near.distance <= 1 || near.distance <= 4 && introduces(m.text[:field.from])):
		return true
	case isNumber, near.kind == label, !isPasswordLike(value):
		return false
	}
	return near.kind >= account || cueAfter(after) >= account || isArgument(m.text[:field.from]) && isUnlikeAName(value)
}

// guessInURL judges the values of the query. The path names a page, and so is judged only where it is known to grant access:
// after an API's version or a word for secret, and in the address of a webhook or a bot.
func (m *masker) guessInURL(start, end int) {
	query := start + runLen(m.text[start:end], func(c byte) bool { return c != '?' && c != '#' })
	grants, expected := false, false
	for from := start; from < query; {
		segment := m.text[from:query]
		segment = segment[:runLen(segment, func(c byte) bool { return c != '/' && c != ':' })]
		if from > start && (grants || expected) && !isFileName(segment) && !isRecordID(segment) {
			if digits := longestHex(segment); isGibberish(segment) || digits >= 32 && digits != 40 || grants && isUUID(segment) {
				m.hide(span{from, from + len(segment)})
			}
		}
		expected = len(segment) == 2 && segment[0] == 'v' && isDigit(segment[1]) || len(segment) < shortestRandom && classify(segment) >= suggestive
		grants = grants || substr.Any(segment, "webhook", "Webhook") || segment == "hooks" || segment == "hook" ||
			len(segment) > 3 && strings.HasPrefix(segment, "bot") && all(segment[3:], isDigit)
		from += len(segment) + 1
	}
	m.guessInFields(query, end, func(c byte) bool { return strings.IndexByte("?#&=:", c) < 0 })
}
