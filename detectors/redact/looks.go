package redact

import (
	"slices"
	"strings"

	"hushlint/ingest/substr"
)

// followers lists, for each letter from a to z, those that commonly come next in a word. These 270 pairs are the most
// frequent in the vocabulary of published transcripts, where they make up 96% of all pairs; of random pairs, 40%.
var followers = [26]string{
	"abcdfgiklmnprstuvwy", "abeilorsu", "acehiklorstuy", "adeilorsu", "abcdefgilmnopqrstvwxy", "aefilortuy", "aeghilnorsu",
	"aeiortuy", "abcdefglmnoprstvxz", "e", "eis", "adeilostuy", "abeimopsu", "acdefgiklnostuv", "abcdfgiklmnoprstuvw",
	"aehiloprstu", "u", "abcdefgiklmnoprstuvy", "acehiklmopstuwy", "acehilorstuy", "abcdegilmnprst", "aeio", "aehinors",
	"eipt", "inps", "ae",
}

// isSeam reports whether two letters or digits would seldom stand together inside a word or a number.
func isSeam(a, b byte) bool {
	if isDigit(a) || isDigit(b) {
		return isDigit(a) != isDigit(b)
	}
	return isLower(a) && isUpper(b) || strings.IndexByte(followers[a|0x20-'a'], b|0x20) < 0
}

// seamPercent is about 25 in an identifier, and from 60 to 80 in generated text.
func seamPercent(s string) int {
	seams, pairs := 0, 0
	for i := 1; i < len(s); i++ {
		if a, b := s[i-1], s[i]; isAlnum(a) && isAlnum(b) {
			pairs++
			if isSeam(a, b) {
				seams++
			}
		}
	}
	return 100 * seams / max(pairs, 1)
}

// shortestRandom is the length below which chance and an abbreviation cannot be told apart.
const shortestRandom = 16

// isGibberish reports whether s is, or holds, a long stretch that no person would write. Hexadecimal does not count.
func isGibberish(s string) bool {
	if len(s) >= 20 && has(s, isUpper) && has(s, isLower) && seamPercent(s) >= 60 && !isHex(s) {
		return true // however often its alphabet's punctuation breaks it up
	}
	for run := range runs(s, isAlnum) {
		if len(run) >= shortestRandom && !isHex(run) && seamPercent(run) >= 50 {
			return true
		}
	}
	return false
}

func isHex(s string) bool { return all(strings.TrimPrefix(s, "0x"), isHexDigit) }

// longestHex measures the longest hexadecimal number that stands apart in s.
func longestHex(s string) (n int) {
	for run := range runs(s, isAlnum) {
		if len(run) > n && isHex(run) && has(run, isLetter) && has(run, isDigit) {
			n = len(strings.TrimPrefix(run, "0x"))
		}
	}
	return n
}

// isDigestLen reports whether n hexadecimal digits are a SHA-1, as a commit is, a SHA-256 or a SHA-512.
func isDigestLen(n int) bool { return n == 40 || n == 64 || n == 128 }

func isUUID(s string) bool {
	return len(s) == 36 && strings.Count(s, "-") == 4 && s[8] == '-' && s[23] == '-' && all(s, func(c byte) bool { return isHexDigit(c) || c == '-' })
}

// looksGenerated takes in all that a machine could have made up, for a place where a secret is expected.
func looksGenerated(s string) bool {
	if isUUID(s) {
		return true
	}
	for run := range runs(s, isAlnum) {
		if len(run) >= 12 && has(run, isLetter) && has(run, isDigit) && (isHex(run) || seamPercent(run) >= 40) {
			return true
		}
	}
	return isGibberish(s)
}

// isRecordID reports whether s begins like the ids that model APIs give to messages and calls, a checksum, or an MCP tool.
func isRecordID(s string) bool {
	switch s[:runLen(s, isAlnum)] {
	case "toolu", "srvtoolu", "mcptoolu", "tooluse", "tool", "call", "fc", "msg", "req", "resp", "chatcmpl", "gen", "agent", "session", "user", "mcp",
		"sha1", "sha256", "sha384", "sha512":
		return true
	}
	return len(s) == 26 && strings.HasPrefix(s, "01") && !has(s, isLower) // a ULID
}

// isPath tells a path from base64, which has slashes too.
func isPath(s string) bool {
	if strings.Contains(s, `\`) {
		return true
	}
	if !strings.Contains(s, "/") {
		return isFileName(s)
	}
	if !all(s, isBase64) {
		return true
	}
	for segment := range strings.SplitSeq(s, "/") {
		if len(segment) >= 3 && all(segment[1:], isLower) && seamPercent(segment) <= 50 {
			return !strings.Contains(s, "+")
		}
	}
	return false
}

// isFileName also takes in a host's name, a mail address and a member, as in user.name.
func isFileName(s string) bool {
	dot := strings.LastIndexByte(s, '.')
	extension := s[dot+1:]
	return dot >= 0 && extension != "" && len(extension) < 12 && isLetter(extension[0]) && all(extension, isAlnum) &&
		(!has(extension, isUpper) || !has(extension, isDigit))
}

// isPasswordSymbol leaves out the signs of arithmetic, which mark code.
func isPasswordSymbol(c byte) bool { return strings.IndexByte("!@#$%^&", c) >= 0 }

func isPasswordMark(c byte) bool { return isDigit(c) || !isLetter(c) && isPasswordSymbol(c) }

// passwordMarks counts the digits and symbols that stand among the letters of s, as they do in a password. It is 0 for
// names, versions, numbers, colours and paths.
func passwordMarks(s string) int {
	if len(s) < shortestGuess || len(s) > 64 || !has(s, isPasswordMark) || count(s, isLetter) < 3 || strings.Contains(s, "/") || isPath(s) || isPlaceholder(s) {
		return 0
	}
	symbols := count(s, isPasswordSymbol)
	joints := len(s) - count(s, isAlnum) - symbols
	mixedCase := has(s, isUpper) && has(s, isLower)
	isKebab := strings.Contains(s, "-") && !has(s, isUpper)
	switch {
	case isHex(strings.TrimPrefix(s, "#")) && !mixedCase, symbols == 0 && (joints > 1 || len(s) > 24 || isKebab), isPackage(s), substr.Any(s, "%2", "%3", "%Y", "&&"):
		return 0
	case symbols > 0 && (count(s, isDigit) >= 3 || symbols > 1 && mixedCase):
		return count(s, isDigit) + symbols // Summer@2024, P@ssword!
	}
	if mixedCase && len(s) >= 8 && seamPercent(s) >= 70 {
		return count(s, isDigit) + symbols // generated
	}
	if digits := strayDigits(s); digits > 0 {
		return digits + symbols
	}
	if mixedCase && joints == 1 && count(s, isDigit) >= 2 && isDigit(s[len(s)-1]) {
		return 1 // Summer_2024
	}
	return 0
}

// isPasswordLike takes more than one mark, which many a name has.
func isPasswordLike(s string) bool { return len(s) >= 8 && passwordMarks(s) >= 2 }

// isUnlikeAName tells a password that could not pass for a word with a number: its letters go on after a symbol or a number.
func isUnlikeAName(s string) bool {
	return passwordMarks(s) >= 3 && isAlnum(s[0]) && (has(s, isPasswordSymbol) || has(s, isUpper) && has(s, isLower)) && !isDigit(s[len(s)-1])
}

// isPackage tells name@1.2.
func isPackage(s string) bool {
	_, version, _ := strings.Cut(s, "@")
	return strings.Contains(version, ".")
}

// numbered are the words that take a number in the names of types, encodings, protocols and ciphers.
var numbered = []string{
	"aes", "amd", "argon", "arm", "auth", "base", "ec", "ed", "es", "float", "hs", "http", "int", "ipv", "iso", "mb", "md",
	"oauth", "pbkdf", "pkcs", "python", "rfc", "rs", "rsa", "secp", "sha", "sqlite", "tls", "uint", "utf", "win",
}

// strayDigits counts the digits that follow a letter and are no part of a well-known name such as sha256, v2 or i18n.
func strayDigits(s string) (n int) {
	for first := true; s != ""; first = false {
		letters := runLen(s, isLetter)
		digits := runLen(s[letters:], isDigit)
		word := lastWord(s[:letters])
		isWord := func(known string) bool { return strings.EqualFold(known, word) }
		if len(word) > 1 && digits > 0 && !slices.ContainsFunc(numbered, isWord) || len(word) == 1 && digits > 1 && !first {
			n += digits
		}
		s = s[max(letters+digits, 1):]
	}
	return n
}
