package wire

import "strings"

func instructionFacts(f *Facts, attachment value) {
	for file := range attachment.get("files").elements() {
		text := file.get("content").text()
		d := Delivery{Kind: Instructions, Name: f.at.resolve(file.field("path")), Text: text, Characters: characters(text)}
		if file.field("type") == "AutoMem" {
			d.Kind = Memory
			if loss, cut := MemoryLoss(text); cut {
				d.Arrival, d.Loss = Partial, loss
			}
		}
		f.deliver(d)
	}
}

// MemoryLoss reads the warning with which the client ends a MEMORY.md that it cut.
func MemoryLoss(text string) (loss string, cut bool) {
	warning, ok := strings.CutPrefix(lastLine(strings.TrimSpace(text)), "> WARNING: ")
	if !ok || !strings.Contains(warning, "Only part of it was loaded") {
		return "", false
	}
	loss, _, _ = strings.Cut(warning, ` ("`) // the rest quotes the file and advises the model
	return loss, true
}

func instructionPassages(s Searcher, attachment value) (taken bool) {
	for file := range attachment.get("files").elements() {
		taken = s.offer(Passage{Origin: FromInstructions, Name: file.field("path")}, file.get("content").text()) || taken
	}
	return taken
}

func nestedInstructionFacts(f *Facts, attachment value) {
	text := attachment.field("content", "content")
	f.deliver(Delivery{
		Kind: NestedInstructions, Name: f.at.resolve(attachment.field("path")),
		Text: text, Characters: characters(text), Items: attachment.get("content", "globs").strings(),
	})
}

func nestedInstructionPassages(s Searcher, attachment value) bool {
	path := attachment.field("path")
	return s.offer(Passage{Origin: FromInstructions, Name: path}, attachment.field("content", "content")) ||
		s.offer(Passage{Origin: FromInstructions, Name: path, Receipt: NotReceived}, attachment.field("content", "rawContent"))
}
