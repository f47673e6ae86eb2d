package wire

import "strings"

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
	case !r.raw.IsAPIError || removedMediaFacts(f, r.blocks()[0].Text.text()):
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
