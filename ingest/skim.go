package ingest

import "strings"

// skimHead is how far into a line the client's own key order puts its type.
const skimHead = 640

// A skimming is what a byte test can tell of a line.
type skimming uint8

const (
	mayHoldFacts skimming = iota
	noFacts
	onlyThinking // of a response, with its usage
)

// skim rules a line out without decoding it, which spares most of a recent
// client's bytes. It knows only the client's compact spelling; any other
// line, and any that may be cut or glued to a second record, is decoded.
func skim(text string) skimming {
	before, kind, rest := firstType(text[:min(len(text), skimHead)])
	body := text[len(before):]
	switch {
	case kind == "message" && isThinking(rest, body) && isOneRecord(body, `{"parentUuid"`):
		return onlyThinking
	case kind == "last-prompt" && before == "{" && isOneRecord(body, `{"parentUuid"`):
		return noFacts
	case kind != "message" && holdsNoFacts(before, kind, rest, body) && isOneRecord(body, `Uuid":`):
		return noFacts
	}
	return mayHoldFacts
}

func isThinking(afterType, body string) bool {
	return strings.HasPrefix(afterType, `,"role":"assistant",`) &&
		strings.Contains(afterType[:min(len(afterType), 100)], `[{"type":"thinking"`) && !strings.Contains(body, `},{"`)
}

// continues reports whether the record is a later line of the response that a line of thinking began.
func (w *wireRecord) continues(thought string) bool {
	return w.Type == "assistant" && w.RequestID != "" && w.Message.ID != "" &&
		strings.Contains(thought[:min(len(thought), skimHead)], w.Message.ID+`"`)
}

func holdsNoFacts(before, kind, rest, body string) bool {
	depth := strings.Count(before, "{")
	if strings.HasSuffix(before, `"attachment":{`) {
		return depth == 2 && attachmentHoldsNoFacts(kind, body)
	}
	return depth == 1 && (isCopy(kind) || kind == "progress" && !mayNestResponse(rest))
}

func attachmentHoldsNoFacts(kind, body string) bool {
	if needle := attachmentNeedle(kind); needle != "" {
		return !strings.Contains(body, needle)
	}
	return attachmentReader(kind) == nil
}

// isOneRecord looks for a second record's parent uuid, and near the end for bookkeeping, which has none but is short.
// parentKey leads with a byte that is rare in that kind of line, which keeps it at the speed of memory.
func isOneRecord(body, parentKey string) bool {
	return strings.HasSuffix(body, "}") && !strings.Contains(body, parentKey) && !strings.Contains(body[max(0, len(body)-skimHead):], `}{"`)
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

// isCopy reports whether records of a type only repeat what others hold.
func isCopy(recordType string) bool {
	switch recordType {
	case "call-started", "declined-call", "tools-used", "mode", "permission-mode", "atis-latch":
		return true
	}
	return strings.HasPrefix(recordType, "api-request")
}

// mayNestResponse rules out a command's or a hook's progress, and a subagent's tool result.
func mayNestResponse(afterType string) bool {
	_, nested, _ := firstType(afterType)
	return nested == "agent_progress" || nested != "user" && !strings.HasSuffix(nested, "_progress")
}

// attachmentNeedle is text without which a frequent attachment holds no facts.
func attachmentNeedle(kind string) string {
	switch kind {
	case "prompt_snapshot", "deferred_tools_record", "mcp_instructions_delta":
		return "[truncated]"
	case "environment":
		return `Directories":["`
	}
	return ""
}
