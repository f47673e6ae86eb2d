package wire

import (
	"strings"

	"hushlint/ingest/markdown"
	"hushlint/ingest/substr"
)

// syntheticModel marks text that the client wrote in the model's place.
const syntheticModel = "<synthetic>"

func assistantFacts(f *Facts, r *Record) {
	if r.raw.Message.Model == syntheticModel {
		clientErrorFacts(f, r)
		return
	}
	serverFallbackFacts(f, r)
	replied, blocks := false, r.blocks()
	for i := range blocks {
		switch block := &blocks[i]; {
		case block.Type == "tool_use":
			callFacts(f, block)
		case block.Type == "text" && !f.at.OnlyUsage:
			if text := strings.TrimSpace(block.Text.text()); text != "" && text != "(no content)" {
				f.say(Reply, text)
				replied = true
			}
		}
	}
	switch reason := r.raw.Message.StopReason; {
	case reason == "max_tokens":
		f.say(OutputLimit, "")
	case reason == "end_turn" && replied:
		f.say(TurnEnd, "")
	}
}

func clientErrorFacts(f *Facts, r *Record) {
	switch {
	case !r.line.flag("isApiErrorMessage") || removedMediaFacts(f, r.blocks()[0].Text.text()):
	case r.line.field("error") == "max_output_tokens":
		f.say(OutputLimit, r.blocks()[0].Text.text())
	default:
		f.say(APIError, r.blocks()[0].Text.text())
	}
}

func assistantPassages(s Searcher, r *Record) {
	for i, block := range r.blocks() {
		switch {
		case r.raw.Message.Model == syntheticModel:
			s.offer(Passage{Origin: FromClient, Receipt: ReceiptUnknown}, block.Text.text())
		case block.Type == "text":
			s.offer(Passage{Origin: FromReply, Receipt: NotReceived}, block.Text.text())
		case block.Type == "thinking":
			s.offer(Passage{Origin: FromThinking, Receipt: NotReceived}, r.line.field("message", "content", i, "thinking"))
		case len(block.Input) > 0:
			s.OfferValues(Passage{Origin: FromCall, Receipt: NotReceived, CallID: strings.Clone(block.ID)}, block.Input)
		default: // the result of a tool that the API ran
			s.OfferValues(Passage{Origin: FromResult, CallID: strings.Clone(block.ToolUseID)}, block.Content)
		}
	}
}

// A PrintedCall is the start of a tool call that the model wrote out as text.
type PrintedCall string

// longestPrintedCall is enough to show the tool and its first argument, in bytes.
const longestPrintedCall = 2000

// callOpeners begin a call in the notations that models fall back on.
var callOpeners = []string{"<invoke name=", "<function_calls>", "<tool_call>", "<antml" + ":invoke name="}

// MentionsCallMarkup reports whether a text has such markup anywhere, in code too.
func MentionsCallMarkup(text string) bool {
	return substr.Any(text, callOpeners...)
}

// FindPrintedCall returns the first call that begins a line of Markdown outside its code, and that names a tool.
func FindPrintedCall(text string) (PrintedCall, bool) {
	if !strings.Contains(text, "</") || !MentionsCallMarkup(text) {
		return "", false
	}
	code, end := markdown.FindCode(text), 0
	for line := range strings.Lines(text) {
		end += len(line)
		line = strings.TrimLeft(line, " ")
		start := end - len(line)
		call := text[start:min(len(text), start+longestPrintedCall)]
		if substr.AnyPrefix(line, callOpeners...) && code.KindAt(start) == markdown.Prose && strings.Contains(call, "name") {
			return PrintedCall(strings.Clone(call)), true
		}
	}
	return "", false
}

// MayBe reports whether the printed call names that tool.
func (c PrintedCall) MayBe(tool string) bool {
	return strings.Contains(strings.ToLower(string(c)), `"`+strings.ToLower(tool)+`"`)
}
