package archive

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/klauspost/compress/zstd"
)

const chunkBytes = 64 << 10

// A codec is the memory that copying a file takes, kept from one file to the next.
type codec struct {
	source  *bufio.Reader
	packed  *bufio.Reader
	encoder *zstd.Encoder
	decoder *zstd.Decoder
}

var codecs = sync.Pool{New: func() any {
	// The options are valid. With a concurrency of 1 neither starts a goroutine, and so neither need be closed.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
	return &codec{bufio.NewReaderSize(nil, chunkBytes), bufio.NewReaderSize(nil, chunkBytes), encoder, decoder}
}}

var errDamaged = errors.New("the copy is damaged")

// unpack writes the content of a copy to w, whose errors must be those of a file. A copy that is cut short, is not zstd or
// fails its checksum gives errDamaged.
func (c *codec) unpack(path string, w io.Writer) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	c.packed.Reset(file)
	if _, err = c.packed.Peek(1); err == nil { // even no content makes a frame
		err = c.decoder.Reset(c.packed)
	}
	if err == nil {
		_, err = c.decoder.WriteTo(w)
	}
	if _, isIO := errors.AsType[*fs.PathError](err); isIO {
		return err
	}
	if err != nil {
		return fmt.Errorf("%w (%w)", errDamaged, err)
	}
	return nil
}

// pack writes a copy of what the old one holds, if one is named, and then of the rest of the source.
func (c *codec) pack(w io.Writer, old string) error {
	c.encoder.Reset(w)
	content := struct{ io.Writer }{c.encoder} // or the encoder would read on its own, and end its block
	if old != "" {
		if err := c.unpack(old, content); err != nil {
			return err
		}
	}
	if _, err := c.source.WriteTo(content); err != nil {
		return err
	}
	return c.encoder.Close()
}

// compare says how the source stands to a copy, and consumes as much of it as the two share. It reads the copy to its
// end, since only the checksum there tells damage from a difference.
func (c *codec) compare(path string) (outcome, error) {
	m := matcher{source: c.source}
	err := c.unpack(path, &m)
	switch {
	case m.failure != nil:
		return 0, m.failure
	case errors.Is(err, fs.ErrNotExist):
		return added, nil
	case errors.Is(err, errDamaged):
		return repaired, nil
	case err != nil:
		return 0, err
	case m.differs:
		return diverged, nil
	case m.ended:
		return outlived, nil
	}
	if _, err = c.source.Peek(1); errors.Is(err, io.EOF) {
		return unchanged, nil
	}
	return extended, err
}

// A matcher compares what is written to it with the bytes that come next in its source.
type matcher struct {
	source         *bufio.Reader
	differs, ended bool
	failure        error // of the source
}

func (m *matcher) Write(p []byte) (int, error) {
	for want := p; len(want) > 0 && !m.differs && !m.ended; {
		got, err := m.source.Peek(min(len(want), chunkBytes))
		if err != nil && !errors.Is(err, io.EOF) {
			m.failure = err
			return 0, err
		}
		m.differs, m.ended = string(want[:len(got)]) != string(got), err != nil
		n, _ := m.source.Discard(len(got)) // they are in the buffer
		want = want[n:]
	}
	return len(p), nil
}
