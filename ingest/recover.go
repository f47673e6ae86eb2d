package ingest

import "strings"

// maxFalseStarts bounds the work on a hostile line: each one may scan to its end.
// A real broken record has one for each object that was open where it was cut.
const maxFalseStarts = 64

// salvage offers take every whole JSON object in a damaged line, and reports
// whether anything but padding was left over. take says if it wanted the object.
func salvage(text string, take func(object string) bool) (lost bool) {
	for falseStarts := 0; falseStarts < maxFalseStarts; {
		start := objectStart(text)
		lost = lost || strings.Trim(text[:start], "\x00 \t\r\ufeff") != ""
		if text = text[start:]; text == "" {
			return lost
		}
		to := valueLength(text)
		if to == 0 {
			lost, text = true, text[1:]
			falseStarts++
			continue
		}
		if !take(text[:to]) {
			lost = true
		}
		text = text[to:]
	}
	return true
}

// findConversation decodes the first record of a conversation that a line holds, even a damaged line.
func findConversation(text string, into *wireRecord) (found bool) {
	if into.reset(); decode(text, into) {
		return into.isConversation()
	}
	salvage(text, func(object string) bool {
		if !found {
			into.reset()
			found = decode(object, into) && into.standsAlone() && into.isConversation()
		}
		return true
	})
	return found
}

// objectStart finds the next brace that a key follows, else the end of text.
// Inside a JSON string a quote would be escaped.
func objectStart(text string) int {
	for i := 0; ; i++ {
		next := strings.IndexByte(text[i:], '{')
		if next < 0 {
			return len(text)
		}
		i += next
		if strings.HasPrefix(strings.TrimLeft(text[i+1:], " \t"), `"`) {
			return i
		}
	}
}

// standsAlone tells a record from an object that was nested in a broken one.
func (w *wireRecord) standsAlone() bool {
	switch w.Type {
	case "summary", "file-history-snapshot", "file-history-delta":
		return true // these name no session
	}
	return w.Type != "" && w.SessionID != ""
}
