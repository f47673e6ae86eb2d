package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

// A line is decoded whole and its texts are copied a few times, so these limits bound the memory.
const (
	maxLineBytes    = 64 << 20 // twice what the API takes in a request
	keptStringBytes = 1 << 20  // of each string in a longer line
)

// The sizes of a LineReader's buffer. A longer line is copied together.
const (
	SmallBuffer = 256 << 10 // it fits a core's own cache, so a line is decoded while it is still there
	LargeBuffer = 2 << 20   // worth its room for a reader of many files
)

// A Line is one non-blank line of a file.
type Line struct {
	Text     []byte // valid only during the visit
	Number   int32
	TooLong  bool // the long strings in Text were cut; if that was not enough, Text is empty
	Unclosed bool // no newline follows, so the client may still be writing it

	indent int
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
		text = bytes.TrimPrefix(text, []byte("\ufeff"))
		trimmed := bytes.TrimSpace(text)
		if (len(trimmed) > 0 || tooLong) && !visit(Line{trimmed, number, tooLong, err != nil, cap(text) - cap(trimmed)}) {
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
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull) && size <= maxLineBytes; size += len(part) {
		parts = append(parts, bytes.Clone(part))
		part, err = l.buffered.ReadSlice('\n')
	}
	if parts = append(parts, part); size <= maxLineBytes {
		return bytes.Join(parts, nil), false, err
	}
	var short shortener
	for _, part := range parts {
		short.add(part)
	}
	for errors.Is(err, bufio.ErrBufferFull) {
		part, err = l.buffered.ReadSlice('\n')
		short.add(part)
	}
	if short.overflowed {
		return nil, true, err
	}
	return bytes.Join(short.kept, nil), true, err
}

// A shortener takes in JSON piece by piece, and keeps only the start of each long string.
// What a record says of a huge output lies around it, and is worth reading.
type shortener struct {
	kept       [][]byte
	size       int
	overflowed bool

	inString int // bytes kept since the last quote
	inEscape int // bytes that an escape may still have, among which no cut may fall
	cutting  bool
}

// add overwrites part.
func (s *shortener) add(part []byte) {
	if s.overflowed {
		return
	}
	const afterBackslash = len("u0000")
	kept := part[:0]
	for _, c := range part {
		escaped := s.inEscape == afterBackslash
		s.cutting = s.cutting || s.inString >= keptStringBytes && (s.inEscape == 0 || c == '\\' && !escaped)
		s.inEscape = max(s.inEscape-1, 0)
		switch {
		case escaped:
		case c == '\\':
			s.inEscape = afterBackslash
		case c == '"':
			s.inString, s.cutting = 0, false
		}
		if !s.cutting {
			kept = append(kept, c)
			s.inString++
		}
	}
	s.kept, s.size = append(s.kept, bytes.Clone(kept)), s.size+len(kept)
	s.overflowed = s.size > maxLineBytes
}
