package rollback

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

const (
	bom         = "\ufeff"
	utf16Mark   = "\xff\xfe" // the only other encoding that the client reads
	replacement = string(utf8.RuneError)
)

var utf16 = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)

func decoded(content string) string {
	if strings.HasPrefix(content, utf16Mark) {
		content, _ = utf16.NewDecoder().String(content) // it replaces what it cannot decode
	}
	return content
}

// plain is content as Read shows it.
func plain(content string) string {
	return strings.TrimPrefix(strings.ReplaceAll(decoded(content), "\r\n", "\n"), bom)
}

// garbled reports whether the client may have lost bytes of the text.
func garbled(text string) bool { return strings.Contains(text, replacement) }

// shows reports whether recorded text is the client's rendering of content.
func shows(recorded, content string) bool {
	return recorded == content || garbled(recorded) && ascii(recorded) == ascii(content)
}

func ascii(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf {
			return -1
		}
		return r
	}, text)
}

// dressed gives text the line endings and the encoding of like. With takeBOM it also gets its BOM.
// It fails if like has mixed endings.
func dressed(text, like string, takeBOM bool) (string, bool) {
	wide := strings.HasPrefix(like, utf16Mark)
	like = decoded(like)
	switch dos := strings.Count(like, "\r\n"); {
	case dos == 0 || strings.Contains(text, "\r\n"):
	case dos == strings.Count(like, "\n"):
		text = strings.ReplaceAll(text, "\n", "\r\n")
	default:
		return "", false
	}
	if (takeBOM || wide) && strings.HasPrefix(like, bom) {
		text = bom + strings.TrimPrefix(text, bom)
	}
	if wide {
		text, _ = utf16.NewEncoder().String(text) // the text is valid UTF-8
	}
	return text, true
}

// withEndingsOf gives each line of text the ending of the same line of like.
func withEndingsOf(text, like string) (string, bool) {
	lines, models := strings.SplitAfter(text, "\n"), strings.SplitAfter(like, "\n")
	if len(lines) != len(models) {
		return "", false
	}
	for i, model := range models {
		if strings.HasSuffix(model, "\r\n") {
			lines[i] = strings.TrimSuffix(lines[i], "\n") + "\r\n"
		}
	}
	return strings.Join(lines, ""), true
}

func endingsAssumed(content string) Assumptions {
	if content == plain(content) {
		return PlainEndings
	}
	return SameEndings
}
