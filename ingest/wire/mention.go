package wire

import (
	"fmt"
	"strings"

	"hushlint/ingest/secretfile"
)

func mentionFacts(f *Facts, attachment value) {
	file := attachment.get("content", "file")
	d := Delivery{Kind: MentionedFile, Name: f.at.resolve(attachment.field("filename")), Lines: file.number("numLines")}
	if secretfile.Is(d.Name) {
		text := file.field("content")
		d.Text = text[:min(len(text), maxExcerpt)]
	}
	switch {
	case attachment.flag("saysContentIsNotShown"):
		d.Arrival, d.Loss = NotDelivered, "the model was told of it, but given none of it"
	case attachment.flag("truncated"):
		d.Arrival, d.Loss = Partial, fmt.Sprintf("only the first %d of %d lines arrived", d.Lines, file.number("totalLines"))
	}
	f.deliver(d)
}

func folderMentionFacts(f *Facts, attachment value) {
	d := Delivery{Kind: MentionedFolder, Name: f.at.resolve(attachment.field("path"))}
	names := attachment.field("content")
	if last := lastLine(names); strings.HasPrefix(last, "… and ") && strings.HasSuffix(last, " more entries") {
		d.Lines = int64(strings.Count(names, "\n"))
		d.Arrival, d.Loss = Partial, fmt.Sprintf("only %d of the folder's %d names arrived", d.Lines, d.Lines+numberAfter(last, "and "))
	}
	f.deliver(d)
}

func pdfMentionFacts(f *Facts, attachment value) {
	pages := attachment.number("pageCount")
	f.deliver(Delivery{
		Kind: MentionedFile, Arrival: NotDelivered, Name: f.at.resolve(attachment.field("filename")),
		Pages: pages, Loss: fmt.Sprintf("none of its %d pages was attached", pages),
	})
}

// pageRange reads the pages that a Read of a PDF asks for, such as "3" or "1-20".
func pageRange(pages string) (first, count int64) {
	first = numberAfter(pages, "")
	return first, max(numberAfter(pages, "-")-first, 0) + 1
}

func refusedMentionFacts(f *Facts, attachment value) {
	loss := "it was not attached"
	if size := attachment.number("fileSize"); size > 0 {
		loss = fmt.Sprintf("at %d KB it was too large to attach", size>>10)
	}
	for _, name := range attachment.get("mentions").strings() {
		f.deliver(Delivery{Kind: MentionedFile, Arrival: NotDelivered, Name: f.at.resolve(name), Loss: loss})
	}
}

func filePassages(s Searcher, attachment value) bool {
	return s.offer(Passage{Origin: FromMention, Name: attachment.field("filename")}, attachment.field("content", "file", "content"))
}

func folderPassages(s Searcher, attachment value) bool {
	return s.offer(Passage{Origin: FromMention, Name: attachment.field("path")}, attachment.field("content"))
}
