package wire

import "fmt"

func mentionFacts(f *Facts, attachment value) {
	name := attachment.field("filename")
	if name == "" {
		name = attachment.field("path")
	}
	file := attachment.get("content", "file")
	d := Delivery{Kind: MentionedFile, Name: f.at.resolve(name), Lines: file.number("numLines")}
	if attachment.flag("truncated") {
		d.Arrival, d.Loss = Partial, fmt.Sprintf("only the first %d of %s lines arrived", d.Lines, file.field("totalLines"))
	}
	f.deliver(d)
}

func refusedMentionFacts(f *Facts, attachment value) {
	loss := "it was not attached"
	if size := attachment.number("fileSize"); size > 0 {
		loss = fmt.Sprintf("at %d KB it was too large to attach", size>>10)
	}
	for _, name := range list[string](attachment.get("mentions")) {
		f.deliver(Delivery{Kind: MentionedFile, Arrival: NotDelivered, Name: f.at.resolve(name), Loss: loss})
	}
}

func filePassages(s Searcher, attachment value) bool {
	return s.offer(Passage{Origin: FromMention, Name: attachment.field("filename")}, attachment.field("content", "file", "content"))
}

func folderPassages(s Searcher, attachment value) bool {
	return s.offer(Passage{Origin: FromMention, Name: attachment.field("path")}, attachment.field("content"))
}
