package ingest

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
)

// maxLineBytes is the longest line that is read. A longer one is skipped and counted.
const maxLineBytes = 256 << 20

// readBufferBytes fits a core's own cache, so a line is decoded while it is still there.
const readBufferBytes = 256 << 10

// longLineBytes is the longest line that is decoded where it was read, with no copy.
const longLineBytes = 2 << 20

// A line is one non-blank line of a file.
type line struct {
	text     string // valid only during the visit; empty if tooLong
	number   int32
	tooLong  bool
	unclosed bool // no newline follows, so the client may still be writing it
}

// A lineReader splits streams into lines. It is reused from file to file.
type lineReader struct{ buffered *bufio.Reader }

func newLineReader(r io.Reader) lineReader {
	return lineReader{bufio.NewReaderSize(r, readBufferBytes)}
}

// newFileReader makes a lineReader that is worth its room for long lines, since it will serve many files.
func newFileReader() lineReader { return lineReader{bufio.NewReaderSize(nil, longLineBytes)} }

func (l lineReader) split(visit func(line) bool) error {
	for number := int32(1); ; number++ {
		text, err := l.buffered.ReadSlice('\n')
		tooLong := false
		if err != nil && errors.Is(err, bufio.ErrBufferFull) {
			text, tooLong, err = l.finishLong(text)
		}
		// Files joined with cat carry a BOM on later lines too.
		trimmed := strings.TrimSpace(strings.TrimPrefix(alias(text), "\ufeff"))
		if (trimmed != "" || tooLong) && !visit(line{trimmed, number, tooLong, err != nil}) {
			return nil
		}
		if err != nil {
			return ignoreEOF(err)
		}
	}
}

// finishLong reads the rest of a line that has filled the buffer.
func (l lineReader) finishLong(part []byte) (text []byte, tooLong bool, err error) {
	var parts [][]byte
	size := len(part)
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); size += len(part) {
		if size <= maxLineBytes {
			parts = append(parts, bytes.Clone(part))
		}
		part, err = l.buffered.ReadSlice('\n')
	}
	if size > maxLineBytes {
		return nil, true, err
	}
	return bytes.Join(append(parts, part), nil), false, err
}
