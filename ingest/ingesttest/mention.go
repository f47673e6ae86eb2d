package ingesttest

import (
	"fmt"
	"strings"
)

// MentionPDF attaches only a reference to an @-mentioned PDF.
func (t *Thread) MentionPDF(path string, pages int) Record {
	return t.attach(0, "pdf_reference", "filename", t.Abs(path), "pageCount", pages)
}

// MentionFolder lists the first 1,000 names in an @-mentioned folder.
func (t *Thread) MentionFolder(path string, names int) Record {
	list := strings.Repeat("a.txt\n", min(names, 1000))
	if names > 1000 {
		list += fmt.Sprintf("… and %d more entries", names-1000)
	}
	return t.attach(0, "directory", "path", t.Abs(path), "content", strings.TrimSpace(list))
}
