package redact

import (
	"strings"
	"unicode/utf8"
)

// A wordKind is what a word, or a name made of words, says about a value beside it.
type wordKind uint8

const (
	ordinary      wordKind = iota
	label                  // "id", "commit": a generated value is harmless
	account                // "user", "admin": a password may be near
	suggestive             // "cache_key", "TOKEN_URL": secret only if the value looks it
	credential             // "token", "secret": also words of ordinary prose
	password               // secret whatever the value looks like
	authorization          // a scheme, then the secret
	cookie                 // secret to the end of the header
)

const longestName = 64

// classify goes by the words of a name in snake, kebab or camel case. The last word counts most.
func classify(name string) wordKind {
	kind := ordinary
	for previous := ""; name != ""; {
		var word string
		word, name = nextWord(name)
		if kind < credential || !isStage(word) {
			kind = max(min(kind, suggestive), classifyWord(word, previous))
		}
		previous = word
	}
	return kind
}

// isStage tells the words that only say which of several secrets is meant, as in DB_PASSWORD_PROD.
func isStage(word string) bool {
	switch word {
	case "PROD", "PRODUCTION", "STAGING", "STG", "DEV", "TEST", "LOCAL", "OLD", "NEW":
		return true
	}
	return false
}

func classifyWord(original, previous string) wordKind {
	var buffer [longestName]byte
	word := buffer[:copy(buffer[:], original)]
	for i := range word {
		word[i] |= 0x20
	}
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
	case "auth", "login", "bearer", "credential", "credentials", "creds", "identified", "passwords", "secrets", "pin", "psk", "pat", "dsn", "sessionid", "sig", "signature", "jwt", "hmac":
		return suggestive
	case "logon", "signin", "authenticate", "connect", "user", "username", "admin", "root", "sudo", "secure":
		return account
	case "id", "ids", "uuid", "guid", "commit", "sha", "md", "hash", "digest", "checksum", "integrity", "fingerprint", "etag", "mkdir", "cd":
		return label
	}
	endsWith := func(suffix string) bool {
		return len(word) >= len(suffix) && string(word[len(word)-len(suffix):]) == suffix
	}
	switch {
	case endsWith("password"), endsWith("passwd"), endsWith("passphrase"), endsWith("passcode"):
		return password
	case endsWith("token"), endsWith("secret"), endsWith("apikey"), endsWith("secretkey"), endsWith("accesskey"):
		return credential
	case endsWith("bypass"), endsWith("compass"):
		return ordinary
	case endsWith("pass"):
		return credential
	case endsWith("pwd"), endsWith("pw"), endsWith("key"):
		return suggestive
	}
	return ordinary
}

func classifyKey(qualifier string) wordKind {
	for _, secret := range [...]string{"api", "access", "secret", "private", "account", "auth", "signing", "encryption", "master", "license", "subscription"} {
		if strings.EqualFold(qualifier, secret) {
			return credential
		}
	}
	return suggestive
}

// cjkWords are Japanese, then Chinese in simplified and traditional characters. Neither language puts spaces between words.
var cjkWords = []struct {
	kind  wordKind
	words []string
}{
	{password, []string{"パスワード", "ﾊﾟｽﾜｰﾄﾞ", "パスフレーズ", "パスコード", "パスワ", "暗証番号", "合言葉", "密码", "密碼", "口令"}},
	{credential, []string{"トークン", "シークレット", "秘密鍵", "密钥", "秘钥", "密鑰", "金鑰", "私钥", "私鑰", "令牌", "權杖"}},
	{suggestive, []string{"キー", "鍵", "認証", "資格情報", "秘密", "凭证", "憑證", "凭据", "认证", "認證", "授权码"}},
	{account, []string{"ログイン", "アカウント", "ユーザ", "パス", "登录", "登入", "账号", "帳號", "用户"}},
}

// classifyCJK returns the kind of the Japanese or Chinese word that is to s as the test says, such as its suffix.
func classifyCJK(s string, test func(s, word string) bool) wordKind {
	if !has(s, func(c byte) bool { return c >= firstCJKByte }) {
		return ordinary
	}
	for _, group := range cjkWords {
		for _, word := range group.words {
			if test(s, word) {
				return group.kind
			}
		}
	}
	return ordinary
}

// A cue is the most telling word near a value.
type cue struct {
	kind     wordKind
	distance int // the words between them
}

// How far a word for secret reaches: over a clause, a command's arguments, or a name and a value on two lines.
const (
	bytesBefore, wordsBefore = 120, 8
	bytesAfter, wordsAfter   = 60, 4
)

// cueBefore returns the strongest of the last words of text. A label counts if it is close and no stronger word is closer.
func cueBefore(text string) (found cue) {
	text = text[max(0, len(text)-bytesBefore):]
	for distance := 0; distance < wordsBefore && text != ""; {
		end := len(text)
		start := end
		isCJK := text[end-1] >= utf8.RuneSelf
		for start > 0 && (isCJK && text[start-1] >= utf8.RuneSelf || !isCJK && isBase64URL(text[start-1])) {
			start--
		}
		if start == end {
			text = text[:end-1]
			continue
		}
		kind := kindOfName(text[start:end], distance)
		if kind == label && distance < 2 && found.kind < suggestive {
			return cue{label, distance}
		}
		if kind > max(found.kind, label) && (kind > account || distance < wordsAfter) {
			found = cue{kind, distance}
		}
		text = text[:start]
		distance++
	}
	return found
}

// cueAfter returns the strongest of the first words on the line, as in `echo X | docker login` and "X is the password".
func cueAfter(text string) (found wordKind) {
	line, _, _ := strings.Cut(text[:min(len(text), bytesAfter)], "\n")
	words := 0
	for word := range runs(line, func(c byte) bool { return isBase64URL(c) || c >= utf8.RuneSelf }) {
		if words++; words > wordsAfter {
			break
		}
		found = max(found, kindOfName(word, words))
	}
	return found
}

// kindOfName takes the strongest word in a name, unless it ends in a label, as "key_id" does.
func kindOfName(name string, distance int) (kind wordKind) {
	switch name {
	case "-u", "-U", "-su":
		return account
	case "-p", "-P", "-w", "-a", "-k", "-N":
		if distance == 0 {
			return account // each is some program's flag for a password
		}
	}
	if has(name, func(c byte) bool { return c >= utf8.RuneSelf }) {
		kind = classifyCJK(name, strings.Contains)
	}
	for previous := ""; name != ""; {
		var word string
		word, name = nextWord(name)
		next := classifyWord(word, previous)
		if next == label && name == "" {
			return label
		}
		kind, previous = max(kind, next), word
	}
	return kind
}
