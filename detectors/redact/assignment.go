package redact

import "strings"

// nameKind is what a name says about its value.
type nameKind uint8

const (
	ordinary      nameKind = iota
	suggestive             // "cache_key", "TOKEN_URL": secret only if the value looks generated
	credential             // "token", "secret": also words of ordinary prose
	password               // secret whatever the value looks like
	authorization          // a scheme, then the secret
	cookie                 // secret to the end of the header
)

const longestName = 64

// assignment matches the value in name=value, name: value and their quoted forms.
func assignment(text string, start, end int) span {
	name, inQuery := nameBefore(text[:start])
	kind := classify(name)
	if inQuery && isSecretParameter(name) {
		kind = credential
	}
	if kind == ordinary || strings.HasPrefix(text[start:], "::") {
		return span{}
	}
	from := end + runLen(ahead(text, end), func(c byte) bool { return c == '=' || c == '>' })
	from += runLen(ahead(text, from), isBlank)
	v := valueAt(text, from)
	v.inQuery = inQuery
	tight := text[start] == '=' && !isBlank(text[start-1])
	if tight && isBlank(text[from-1]) && v.quote == "" {
		return span{} // "TOKEN= make test" sets it to nothing
	}
	return v.secretFor(kind, tight)
}

// nameBefore returns the name that text ends with, and whether it is a URL's query parameter.
func nameBefore(text string) (name string, inQuery bool) {
	end := len(text)
	for end > 0 && len(text)-end < longestName && (isBlank(text[end-1]) || isQuote(text[end-1]) || text[end-1] == '\\' || text[end-1] == ']') {
		end--
	}
	start := end
	for start > 0 && end-start < longestName && isBase64URL(text[start-1]) {
		start--
	}
	return text[start:end], start > 0 && (text[start-1] == '?' || text[start-1] == '&')
}

func isSecretParameter(name string) bool {
	switch name {
	case "key", "sig", "signature", "Signature", "X-Amz-Signature", "X-Goog-Signature", "auth", "jwt":
		return true
	}
	return false
}

// classify goes by the words of a name in snake, kebab or camel case. The last word counts most.
func classify(name string) nameKind {
	kind := ordinary
	var buffer [longestName]byte
	for previous := ""; name != ""; {
		var word string
		word, name = nextWord(name)
		lower := buffer[:copy(buffer[:], word)]
		for i := range lower {
			lower[i] |= 0x20
		}
		kind = max(min(kind, suggestive), classifyWord(lower, previous))
		previous = word
	}
	return kind
}

func classifyWord(word []byte, previous string) nameKind {
	switch string(word) {
	case "authorization":
		return authorization
	case "cookie":
		return cookie
	case "pass", "pwd", "pw":
		if previous != "" { // not the shell's PWD or a test's PASS
			return credential
		}
		return suggestive
	case "key":
		return classifyKey(previous)
	case "auth", "credential", "credentials", "pat", "dsn", "sessionid":
		return suggestive
	}
	endsWith := func(suffix string) bool {
		return len(word) >= len(suffix) && string(word[len(word)-len(suffix):]) == suffix
	}
	switch {
	case endsWith("password"), endsWith("passwd"), endsWith("passphrase"):
		return password
	case endsWith("token"), endsWith("secret"), endsWith("apikey"), endsWith("secretkey"), endsWith("accesskey"):
		return credential
	}
	return ordinary
}

func classifyKey(qualifier string) nameKind {
	for _, secret := range [...]string{"api", "access", "secret", "private", "account", "auth", "signing", "encryption", "master", "license", "subscription"} {
		if strings.EqualFold(qualifier, secret) {
			return credential
		}
	}
	return suggestive
}

func nextWord(name string) (word, rest string) {
	n := 0
	for n < len(name) && isLetter(name[n]) && (n == 0 || !isUpper(name[n]) || isUpper(name[n-1])) {
		n++
	}
	return name[:n], name[n+runLen(name[n:], func(c byte) bool { return !isLetter(c) }):]
}

// value is a word or a quoted string that begins at text[from], after its opening quote.
type value struct {
	text    string
	from    int
	quote   string // `"`, `'`, or `\"` inside a JSON string
	inQuery bool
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
		word := s[:runLen(s, func(c byte) bool { return isWordByte(c) && (c != '&' || !v.inQuery) })]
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
func (v value) secretFor(kind nameKind, tight bool) span {
	if kind == ordinary {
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
		secret = looksRandom(head) && head[0] != '/' && !strings.Contains(head, "://")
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
