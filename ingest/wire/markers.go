package wire

import (
	"strconv"
	"strings"
)

// Helpers for picking apart the sentences that the client writes into results.

// between is the text from the first start up to the next end, or to the end of text.
func between(text, start, end string) string {
	_, text, _ = strings.Cut(text, start)
	text, _, _ = strings.Cut(text, end)
	return text
}

// tagged is the content of the first <tag> in text.
func tagged(text, tag string) string { return between(text, "<"+tag+">", "</"+tag+">") }

// wordAfter is the run of id characters that follows marker. It is a copy, so that an id does not keep a long text alive.
func wordAfter(text, marker string) string {
	_, text, _ = strings.Cut(text, marker)
	return strings.Clone(text[:len(text)-len(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"))])
}

// numberAfter reads the number, such as "240,009" or "117.2KB", that follows marker.
func numberAfter(text, marker string) int64 {
	_, text, _ = strings.Cut(text, marker)
	unit := strings.TrimLeft(text, "0123456789,.")
	digits := strings.TrimRight(text[:len(text)-len(unit)], ",.")
	number, _ := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64) // 0 if there is none
	switch {
	case strings.HasPrefix(unit, "KB"):
		number *= 1 << 10
	case strings.HasPrefix(unit, "MB"):
		number *= 1 << 20
	}
	return int64(min(number, 1<<50))
}

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }
