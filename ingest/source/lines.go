package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// maxLineBytes is the longest line that is read. A longer one is skipped and counted.
const maxLineBytes = 256 << 20

// The sizes of a LineReader's buffer. A longer line is copied together.
const (
	SmallBuffer = 256 << 10 // it fits a core's own cache, so a line is decoded while it is still there
	LargeBuffer = 2 << 20   // worth its room for a reader of many files
)

// A Line is one non-blank line of a file.
type Line struct {
	Text     []byte // valid only during the visit; empty if TooLong
	Number   int32
	TooLong  bool
	Unclosed bool // no newline follows, so the client may still be writing it
}

// A LineReader splits files into lines. It is reused from file to file.
type LineReader struct{ buffered *bufio.Reader }

// NewLineReader makes a LineReader with a buffer of that many bytes.
func NewLineReader(size int) LineReader { return LineReader{bufio.NewReaderSize(nil, size)} }

func linesOf(r io.Reader) LineReader { return LineReader{bufio.NewReaderSize(r, SmallBuffer)} }

func (l LineReader) split(visit func(Line) bool) error {
	for number := int32(1); ; number++ {
		text, err := l.buffered.ReadSlice('\n')
		tooLong := false
		if err != nil && errors.Is(err, bufio.ErrBufferFull) {
			text, tooLong, err = l.finishLong(text)
		}
		// Files joined with cat carry a BOM on later lines too.
		trimmed := bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\ufeff")))
		if (len(trimmed) > 0 || tooLong) && !visit(Line{trimmed, number, tooLong, err != nil}) {
			return nil
		}
		if err != nil {
			return ignoreEOF(err)
		}
	}
}

// finishLong reads the rest of a line that has filled the buffer.
func (l LineReader) finishLong(part []byte) (text []byte, tooLong bool, err error) {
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
