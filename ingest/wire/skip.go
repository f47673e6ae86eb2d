package wire

import "strings"

// The tests in this file rule a line out without decoding it, which spares most of a
// recent client's bytes. They know only the client's compact spelling; any other
// line, and any that may be cut or glued to a second record, is decoded.

// headBytes is how far into a line the client's own key order puts its type.
const headBytes = 640

// HoldsNoFacts reports whether an audit can skip the line.
func HoldsNoFacts(line []byte) bool {
	text := value(line).peek()
	before, kind, rest := firstType(text[:min(len(text), headBytes)])
	body, depth := text[len(before):], strings.Count(before, "{")
	switch {
	case kind == "last-prompt" && before == "{":
		return isOneRecord(body, `{"parentUuid"`)
	case strings.HasSuffix(before, `"attachment":{`):
		return depth == 2 && !attachmentTypes[kind].mayHoldFacts(body) && isOneRecord(body, `Uuid":`)
	}
	return depth == 1 && (isCopy(kind) || kind == "progress" && !mayNestResponse(rest)) && isOneRecord(body, `Uuid":`)
}

// IsCopy reports whether a search can skip the line, since it only repeats others.
func IsCopy(line []byte) bool {
	_, kind, _ := firstType(value(line[:min(len(line), headBytes)]).peek())
	return isCopy(kind) && HoldsNoFacts(line)
}

func isCopy(kind string) bool {
	return recordTypes[kind].copies || strings.HasPrefix(kind, "api-request")
}

// isOneRecord looks for a second record's parent uuid, and near the end for bookkeeping, which has none but is short.
// parentKey leads with a byte that is rare in that kind of line, which keeps it at the speed of memory.
func isOneRecord(body, parentKey string) bool {
	return strings.HasSuffix(body, "}") && !strings.Contains(body, parentKey) && !strings.Contains(body[max(0, len(body)-headBytes):], `}{"`)
}

// firstType finds the first "type" key and returns its value and what surrounds it.
func firstType(text string) (before, kind, after string) {
	const key = `"type":"`
	// Quotes are everywhere, so hop from one y to the next instead.
	for y := len(`"t`); y < len(text); y++ {
		next := strings.IndexByte(text[y:], 'y')
		if next < 0 {
			break
		}
		y += next
		if start := y - len(`"t`); strings.HasPrefix(text[start:], key) {
			if kind, after, closed := strings.Cut(text[start+len(key):], `"`); closed {
				return text[:start], kind, after
			}
		}
	}
	return "", "", ""
}

// mayNestResponse rules out a command's or a hook's progress, and a subagent's tool result.
func mayNestResponse(afterType string) bool {
	_, nested, _ := firstType(afterType)
	return nested == "agent_progress" || nested != "user" && !strings.HasSuffix(nested, "_progress")
}
