package grammar

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kinds of token whose text does not matter. They are in capitals, which no word is.
const (
	kindCode   = "CODE"
	kindFile   = "FILE"
	kindQuote  = "QUOTE"
	kindNumber = "NUMBER"
	kindAside  = "ASIDE"
	kindTick   = "TICK"
	kindAsk    = "ASK"
)

func isKind(word string) bool { return 'A' <= word[0] && word[0] <= 'Z' }

// tokenizer reads text as lower-case English words with contractions spelt out, single Japanese characters, and the
// punctuation that parts clauses. Code and quotations become one token each, since their words are not the speaker's.
type tokenizer struct {
	text    string
	pending string // the second half of a contraction
	buffer  [32]byte
	length  int
}

func (t *tokenizer) token() []byte { return t.buffer[:t.length] }

func (t *tokenizer) emit(token string) bool {
	t.length = copy(t.buffer[:], token)
	return true
}

func (t *tokenizer) next() bool {
	if word := t.pending; word != "" {
		t.pending = ""
		return t.emit(word)
	}
	for t.text != "" {
		if t.text[0] == ' ' {
			t.text = t.text[1:]
		} else if isAlphanumeric(t.text[0]) {
			return t.word()
		} else if token := t.symbol(); token != "" {
			return t.emit(token)
		}
	}
	return false
}

func isAlphanumeric(b byte) bool { return (b|0x20)-'a' < 26 || b-'0' < 10 }

func (t *tokenizer) word() bool {
	end, joined := 0, false
	for ; end < len(t.text); end++ {
		b := t.text[end]
		if isAlphanumeric(b) {
			continue
		}
		if b != '.' && b != '/' && b != '_' && b != '-' || end+1 == len(t.text) || !isAlphanumeric(t.text[end+1]) {
			break
		}
		joined = true
	}
	word := t.text[:end]
	t.text = t.text[end:]
	switch {
	case strings.HasPrefix(t.text, "://"):
		t.text = strings.TrimLeftFunc(t.text, func(r rune) bool { return ' ' < r && r < utf8.RuneSelf && r != ')' })
		return t.emit(kindCode)
	case joined && isFileName(word):
		return t.emit(kindFile)
	case word[0] <= '9':
		return t.emit(kindNumber)
	}
	t.emit(word)
	for i, b := range t.token() {
		t.buffer[i] = b | 0x20
	}
	t.contraction()
	return true
}

var contractions = [...]struct{ short, long string }{
	{"t", "not"}, {"ll", "will"}, {"ve", "have"}, {"re", "are"}, {"m", "am"}, {"d", "would"}, {"s", "is"},
}

func (t *tokenizer) contraction() {
	rest := strings.TrimPrefix(strings.TrimPrefix(t.text, "'"), "’")
	if len(rest) == len(t.text) {
		return
	}
	for _, c := range contractions {
		if after, ok := strings.CutPrefix(rest, c.short); ok && (after == "" || !isAlphanumeric(after[0])) {
			t.text, t.pending = after, c.long
			break
		}
	}
	switch word := string(t.token()); {
	case word == "let" && t.pending == "is":
		t.pending = "us"
	case t.pending != "not" || word == "can":
	case word == "won":
		t.emit("will")
	default:
		t.length--
	}
}

// isFileName reports whether a word looks like a path, or a name with an extension.
func isFileName(word string) bool {
	if strings.ContainsAny(word, " (=") || strings.Contains(word, "://") {
		return false
	}
	word, _, _ = strings.Cut(word, ":") // a line number
	dot := strings.LastIndexByte(word, '.')
	extension := word[dot+1:]
	switch {
	case strings.HasSuffix(word, "file") && word[0] <= 'Z', strings.HasSuffix(word, "/"):
		return true
	case dot < 0 || extension == "" || extension[0] < 'a' || word == "e.g" || word == "i.e":
		return false
	}
	return word[0] == '.' && dot > 1 || dot == 0 || len(extension) <= 4 || strings.Contains(word, "/")
}

// symbol consumes one character, or the span that it opens, and returns its token if it has one.
func (t *tokenizer) symbol() string {
	if n := SpanLength(t.text); n > 0 {
		span := t.text[:n]
		t.text = t.text[n:]
		switch {
		case span[0] != '`':
			return kindQuote
		case isFileName(strings.Trim(span, "`")):
			return kindFile
		}
		return kindCode
	}
	r, size := utf8.DecodeRuneInString(t.text)
	character := t.text[:size]
	t.text = t.text[size:]
	switch r {
	case ',', '、', '，', ')', '）':
		return ","
	case ':', '：':
		return ":"
	case ';', '—', '–':
		return ";"
	case '-':
		if strings.HasPrefix(t.text, " ") {
			return ";"
		}
	case '(', '（':
		return kindAside
	case '?', '？':
		return kindAsk
	case '✅', '✓', '✔', '☑', '🎉', '✨', '🚀', '👍':
		return kindTick
	}
	switch {
	case '０' <= r && r <= '９':
		return kindNumber
	case isJapanese(r):
		return character
	case isForeign(r):
		t.text = strings.TrimLeftFunc(t.text, func(r rune) bool { return r == ' ' || isForeign(r) })
		return character
	}
	return ""
}

// maxSpan bounds the search for a closing mark, so that a text of opening marks takes linear time.
const maxSpan = 400

// SpanLength returns the length of the inline code or quotation that text begins with, or 0.
func SpanLength(text string) int {
	opener, size := utf8.DecodeRuneInString(text)
	var closer string
	switch opener {
	case '`', '"':
		closer = text[:1]
	case '“':
		closer = "”"
	case '「':
		closer = "」"
	case '『':
		closer = "』"
	default:
		return 0
	}
	if strings.HasPrefix(text, "``") {
		closer, size = "``", 2
	}
	if n := strings.Index(text[size:min(len(text), maxSpan)], closer); n >= 0 {
		return size + n + len(closer)
	}
	return 0
}

func isJapanese(r rune) bool { return 'ぁ' <= r && r <= 'ヿ' || '一' <= r && r <= '鿿' }

// isForeign reports a letter of neither language. A run of them is one unknown token.
func isForeign(r rune) bool {
	return '가' <= r && r <= '힣' || r >= utf8.RuneSelf && !isJapanese(r) && unicode.IsLetter(r)
}

// IsJapanese reports whether text has kana or kanji outside its code and quotations.
func IsJapanese(text string) bool {
	for i := 0; i < len(text); i++ {
		if b := text[i]; b != '`' && b != '"' && b < 0xe2 {
			continue
		}
		if r, _ := utf8.DecodeRuneInString(text[i:]); isJapanese(r) {
			return true
		}
		i += max(0, SpanLength(text[i:])-1)
	}
	return false
}
