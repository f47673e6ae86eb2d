package redact

import "strings"

// firstCJKByte begins U+3000 in UTF-8. From there on are the scripts in which a sentence goes on without a space.
const firstCJKByte = 0xe3

// assignment matches the value in name=value, name: value and their quoted forms.
func assignment(text string, start, end int) span {
	name, inQuery := nameBefore(text[:start])
	kind := classify(name)
	if name == "" {
		kind = classifyCJK(strings.TrimRight(text[max(0, start-longestName):start], ` *"`), strings.HasSuffix)
	}
	if kind < suggestive || strings.HasPrefix(text[start:], "::") {
		return span{}
	}
	from := end + runLen(ahead(text, end), func(c byte) bool { return c == '=' || c == '>' })
	if strings.HasPrefix(text[from:], "** ") { // **Password:** x
		from += len("**")
	}
	from += runLen(ahead(text, from), isBlank)
	v := valueAt(text, from)
	tight := text[start] == '=' && !isBlank(text[start-1])
	v.inQuery, v.inProse = inQuery, !tight
	if tight && isBlank(text[from-1]) && v.quote == "" {
		return span{} // "TOKEN= make test" sets it to nothing
	}
	return v.secretFor(kind, tight)
}

// nameBefore returns the name that text ends with, and whether it is a URL's query parameter.
func nameBefore(text string) (name string, inQuery bool) {
	end := len(text)
	for end > 0 && len(text)-end < longestName && (isBlank(text[end-1]) || isQuote(text[end-1]) || strings.IndexByte(`\]*`, text[end-1]) >= 0) {
		end--
	}
	start := end
	for start > 0 && end-start < longestName && isBase64URL(text[start-1]) {
		start--
	}
	return text[start:end], start > 0 && (text[start-1] == '?' || text[start-1] == '&')
}

// value is a word or a quoted string that begins at text[from], after its opening quote.
type value struct {
	text    string
	from    int
	quote   string // `"`, `'`, or `\"` inside a JSON string
	inQuery bool
	inProse bool
}

func valueAt(text string, at int) value {
	n := 0
	if strings.HasPrefix(text[at:], `\"`) {
		n = 2
	} else if at < len(text) && isQuote(text[at]) {
		n = 1
	}
	return value{text: text, from: at + n, quote: text[at : at+n]}
}

// head is as much of the value as is needed to judge it.
func (v value) head() string { return v.cut(ahead(v.text, v.from)) }

func (v value) span() span { return span{v.from, v.from + len(v.cut(v.text[v.from:]))} }

func (v value) cut(s string) string {
	if v.quote == "" {
		word := s[:runLen(s, func(c byte) bool {
			return isWordByte(c) && (c < firstCJKByte || !v.inProse) && (c != '&' || !v.inQuery)
		})]
		return strings.TrimRight(word, `,;)}\&`)
	}
	for i := 0; i < len(s); i++ {
		if s[i] == '\n' || strings.HasPrefix(s[i:], v.quote) {
			return s[:i]
		}
		if s[i] == '\\' {
			i++
		}
	}
	return s
}

// secretFor returns the secret part of the value of a name of that kind. A tight value was set the way programs are
// given settings, as in a=b, and so is unlikely to be prose or source code.
func (v value) secretFor(kind wordKind, tight bool) span {
	if kind < suggestive {
		return span{}
	}
	head := v.head()
	var secret bool
	switch {
	case isPlaceholder(head):
	case kind == authorization:
		return v.afterScheme()
	case kind == cookie:
		return v.cookies()
	case kind == suggestive:
		secret = looksGenerated(head) && head[0] != '/' && !strings.Contains(head, "://")
	case v.quote != "":
		secret = true
	case isCall(head):
	default:
		secret = tight || kind == password || len(head) >= 16 || len(head) >= 6 && strings.ContainsAny(head, "0123456789")
	}
	if !secret {
		return span{}
	}
	return v.span()
}

func (v value) afterScheme() span {
	rest := ahead(v.text, v.from)
	if scheme, _, ok := strings.Cut(rest, " "); ok {
		for _, known := range [...]string{"Bearer", "Basic", "Token", "Digest", "Negotiate", "NTLM", "ApiKey", "Bot"} {
			if strings.EqualFold(scheme, known) {
				return valueAt(v.text, v.from+len(scheme)+1).secretFor(password, true)
			}
		}
	}
	return v.secretFor(credential, false)
}

func (v value) cookies() span {
	if !strings.Contains(v.head(), "=") {
		return v.secretFor(suggestive, false)
	}
	if v.quote != "" {
		return v.span()
	}
	return span{v.from, v.from + runLen(v.text[v.from:], func(c byte) bool { return c != '\n' && !isQuote(c) })}
}

// isCall reports whether s begins like source code that fetches the secret: getenv(, os.environ[.
func isCall(s string) bool {
	n := runLen(s, func(c byte) bool { return isLetter(c) || c == '_' || c == '.' })
	rest := s[n:]
	return n > 0 && (rest == "(" || rest == "[") || strings.HasPrefix(s, "process.env.")
}

// isPlaceholder reports whether s only stands for a secret, or is the next word of a sentence about one.
func isPlaceholder(s string) bool {
	switch s {
	case "", mask, "true", "false", "null", "nil", "None", "undefined", "str", "string", "is", "was", "and", "or", "to", "flag", "option", "required", "{", "[":
		return true
	}
	if name, ok := strings.CutPrefix(s, "$"); ok {
		return runLen(name, func(c byte) bool { return isUpper(c) || isDigit(c) || c == '_' }) == len(name) || name[0] == '{' || name[0] == '('
	}
	return strings.HasPrefix(s, "{{") || s[0] == '<' && s[len(s)-1] == '>'
}
