package ingest

import "strings"

// skimHead is how far into a line the client's own key order puts its type.
const skimHead = 640

// holdsNoFacts rules a line out without decoding it, which spares most of a
// recent client's bytes. It knows only the client's compact spelling; any other
// line, and any that may be cut or glued to a second record, is decoded.
func holdsNoFacts(text string) bool {
	before, kind, rest := firstType(text[:min(len(text), skimHead)])
	var needle string // if the line has this, it is of interest after all
	switch depth := strings.Count(before, "{"); {
	case depth == 1 && kind == "progress":
		if _, nested, _ := firstType(rest); !strings.HasSuffix(nested, "_progress") && nested != "user" || nested == "agent_progress" {
			return false
		}
	case depth == 1:
		if !isCopy(kind) {
			return false
		}
	case depth == 2 && strings.HasSuffix(before, `"attachment":{`):
		if kind == "prompt_snapshot" || kind == "deferred_tools_record" {
			needle = "[truncated]"
		} else if attachmentReader(kind) != nil {
			return false
		}
	default:
		return false
	}
	// Each search leads with a rare byte, which keeps it at the speed of memory.
	body := text[len(before):]
	return strings.HasSuffix(body, "}") && !strings.Contains(body, `Uuid":`) &&
		(needle == "" || !strings.Contains(body, needle))
}

// firstType finds the first "type" key and returns its value and what surrounds it.
func firstType(text string) (before, kind, after string) {
	before, after, _ = strings.Cut(text, `"type":"`)
	kind, after, closed := strings.Cut(after, `"`)
	if !closed {
		return "", "", ""
	}
	return before, kind, after
}

// isCopy reports whether records of a type only repeat what others hold.
func isCopy(recordType string) bool {
	switch recordType {
	case "call-started", "declined-call", "tools-used", "mode", "permission-mode", "atis-latch":
		return true
	}
	return strings.HasPrefix(recordType, "api-request")
}
