package search

import (
	"bytes"
	"strings"

	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

// A saved output is searched a window at a time. Windows overlap, so that a
// phrase or a secret that straddles two is seen whole.
const (
	savedWindowBytes  = 4 << 20
	savedOverlapBytes = 64 << 10
)

// readSaved offers a saved output until part of it is taken. While it does,
// the current line is the first of the text on offer.
func (r *reader) readSaved(path string) error {
	file, saved := source.File{Path: path}, wire.Passage{Origin: wire.FromSaved, Receipt: wire.NotReceived}
	if strings.HasSuffix(source.UncompressedName(path), ".json") {
		return r.lines.Each(file, nil, func(l source.Line) bool {
			r.line = l.Number
			return !r.OfferValues(saved, l.Text)
		})
	}
	var window []byte
	offer := func() bool {
		saved.Text = string(window)
		return saved.Text != "" && r.Take(saved)
	}
	last, taken := int32(1), false
	r.line = 1
	err := r.lines.Each(file, nil, func(l source.Line) bool {
		for ; last < l.Number; last++ {
			window = append(window, '\n')
		}
		window = append(window, l.Text...)
		if len(window) >= savedWindowBytes {
			taken = offer()
			done := len(window) - savedOverlapBytes
			r.line += int32(bytes.Count(window[:done], []byte("\n")))
			window = append(window[:0], window[done:]...)
		}
		return !taken
	})
	if !taken {
		offer()
	}
	return err
}
