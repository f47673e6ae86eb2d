package redact

import "strings"

// contextRules recognise secrets by what stands before them.
func contextRules() []rule {
	return []rule{
		{":", urlCredentials, urlPassword},
		{":", assignment, secretSetting},
		{"：", assignment, secretSetting},
		{"=", assignment, secretSetting},
		{"-----BEGIN ", privateKey, privateKeyPEM},
		{"PuTTY-User-Key-File-", func(text string, start, _ int) span { return span{start, len(text)} }, privateKeyPEM},
		{"/hooks.", webhook, webhookURL},
		{lead: "--", find: longFlag},
		{lead: "--user", find: userFlag},
		{lead: "--proxy-user", find: userFlag},
		{lead: "-u", find: userFlag},
		{lead: "-p", find: passwordFlag(false, "mysql", "mariadb")},
		{lead: "-p", find: passwordFlag(true, "sshpass", "docker login", "podman login", "az login", "mongo")},
		{lead: "-a", find: passwordFlag(true, "redis-cli")},
		{lead: "PASSWORD '", find: quotedPassword},
		{lead: "IDENTIFIED BY '", find: quotedPassword},
		{lead: "Basic ", find: basic},
	}
}

// privateKey matches a PEM or PGP block, to the end of the text if it is never closed.
func privateKey(text string, start, end int) span {
	const dashes = "-----"
	if label, _, _ := strings.Cut(ahead(text, end), dashes); !strings.Contains(label, "PRIVATE KEY") {
		return span{}
	}
	_, footer, _ := strings.Cut(text[end:], dashes+"END ")
	_, rest, _ := strings.Cut(footer, dashes)
	return span{start, len(text) - len(rest)}
}

// webhook matches the path at a host such as hooks.slack.com, which is all that it takes to post there.
func webhook(text string, start, end int) span {
	url := ahead(text, end)
	host := runLen(url, isDotted)
	if !strings.HasSuffix(strings.TrimSuffix(text[:start], "/"), "https:") || !strings.HasPrefix(url[host:], "/") {
		return span{}
	}
	from := end + host + 1
	return span{from, from + runLen(text[from:], isWordByte)}
}

// urlCredentials matches the password in scheme://user:password@host, and the user too if that is a token.
// One slash will do, as that is what remains of a URL that was taken for a path and cleaned.
func urlCredentials(text string, _, end int) span {
	slashes := runLen(text[end:min(len(text), end+len("//"))], func(c byte) bool { return c == '/' })
	if slashes == 0 {
		return span{}
	}
	from := end + slashes
	url := ahead(text, from)
	url = url[:runLen(url, isWordByte)]
	at := strings.IndexByte(url, '@')
	if at < 0 {
		return span{}
	}
	// A password may itself hold an @.
	at = strings.LastIndexByte(url[:at+runLen(url[at:], func(c byte) bool { return c != '/' && c != '?' && c != ',' })], '@')
	user, password, hasPassword := strings.Cut(url[:at], ":")
	port := runLen(password, isDigit)
	switch {
	case strings.ContainsAny(user, "/?[") && user != mask, port > 0 && strings.HasPrefix(password[port:], "/"):
		return span{} // the @ is in the path
	case slashes == 1 && strings.Contains(password, "/"):
		return span{} // a list of folders
	case looksGenerated(user):
		return span{from, from + at}
	case hasPassword && !isPlaceholder(password):
		return span{from + len(user) + 1, from + at}
	}
	return span{}
}

// quotedPassword matches SQL's string, even if it is a plain word.
func quotedPassword(text string, _, end int) span {
	return valueAt(text, end-len("'")).secretFor(password, true)
}

func basic(text string, _, end int) span {
	word := ahead(text, end)
	word = word[:runLen(word, isBase64)]
	if len(word) < 8 || len(word)%4 != 0 || !strings.HasSuffix(word, "=") && !looksGenerated(word) {
		return span{} // "Basic examples"
	}
	return span{end, end + runLen(text[end:], isBase64)}
}

// longFlag matches "--password x". The form with "=" is an assignment.
func longFlag(text string, start, end int) span {
	if start > 0 && isBase64URL(text[start-1]) {
		return span{}
	}
	name := ahead(text, end)
	name = name[:runLen(name, isBase64URL)]
	end += len(name)
	gap := runLen(ahead(text, end), isBlank)
	if gap == 0 || strings.HasPrefix(name, "no-") || strings.HasPrefix(text[end+gap:], "-") {
		return span{}
	}
	return valueAt(text, end+gap).secretFor(classify(name), true)
}

// userFlag matches the password in curl's "-u user:password". Other programs take "-u uid:gid".
func userFlag(text string, start, end int) span {
	if !isFlagOf(text, start, "curl") {
		return span{}
	}
	v := valueAt(text, end+runLen(ahead(text, end), func(c byte) bool { return isBlank(c) || c == '=' }))
	user, password, ok := strings.Cut(v.head(), ":")
	switch {
	case ok && looksGenerated(user):
		return v.span()
	case ok && !isPlaceholder(password):
		return span{v.from + len(user) + 1, v.span().to}
	}
	return span{}
}

// passwordFlag matches the value of a short flag of the given programs. mysql takes it only when attached.
func passwordFlag(mayBeDetached bool, programs ...string) finder {
	return func(text string, start, end int) span {
		if !isFlagOf(text, start, programs...) {
			return span{}
		}
		if mayBeDetached {
			end += runLen(ahead(text, end), isBlank)
		}
		return valueAt(text, end).secretFor(password, true)
	}
}

// isFlagOf reports whether a word begins at start, in a command that runs one of the programs.
func isFlagOf(text string, start int, programs ...string) bool {
	if start == 0 || !isBlank(text[start-1]) {
		return false
	}
	command := text[max(0, start-2*lookahead):start]
	for _, program := range programs {
		at := strings.LastIndex(command, program)
		if at < 0 {
			continue
		}
		between := command[at:]
		if !strings.Contains(between, "&&") && !strings.Contains(between, "| ") && strings.Count(between, "\n") == strings.Count(between, "\\\n") {
			return true
		}
	}
	return false
}
