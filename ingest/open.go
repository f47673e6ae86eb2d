package ingest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

const (
	gzipMagic     = "\x1f\x8b"
	zstdMagic     = "\x28\xb5\x2f\xfd"
	maxZstdWindow = 128 << 20 // the most that the zstd program accepts unasked
)

// A countingReader reports how much of the file on disk has been read.
type countingReader struct {
	io.Reader
	count    int64
	progress func(bytes int64)
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.count += int64(n)
	if c.progress != nil && n > 0 {
		c.progress(int64(n))
	}
	return n, err
}

// Transcripts shrink some 5 to 50 times. The allowance lets a small file hold
// one line of the greatest length.
const (
	maxExpansion       = 200
	expansionAllowance = MaxLineBytes + 64<<20
)

var errExpansion = fmt.Errorf("it expands to over %d times its size, which no transcript does", maxExpansion)

// An expansionGuard ends a decompression bomb.
type expansionGuard struct {
	io.Reader
	compressed *countingReader
	expanded   int64
}

func (g *expansionGuard) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	g.expanded += int64(n)
	switch {
	case g.expanded > expansionAllowance+maxExpansion*g.compressed.count:
		return n, fmt.Errorf("cannot decompress: %w", errExpansion)
	case err != nil && !errors.Is(err, io.EOF):
		return n, fmt.Errorf("cannot decompress: %w", err)
	}
	return n, err
}

// eachLine calls visit with every line of a stream, which may be compressed or
// UTF-16, until visit returns false. The lines before an error are still visited.
func (l lineReader) eachLine(name string, stream io.Reader, progress func(int64), visit func(line) bool) error {
	source := &countingReader{Reader: stream, progress: progress}
	l.buffered.Reset(source)
	head, err := l.buffered.Peek(len(zstdMagic))
	if len(head) == 0 {
		return ignoreEOF(err)
	}
	switch {
	case bytes.HasPrefix(head, []byte(gzipMagic)) || strings.HasSuffix(name, ".gz"):
		unzipped, err := gzip.NewReader(l.buffered)
		if err != nil {
			return fmt.Errorf("cannot decompress: %w", err)
		}
		l = newLineReader(&expansionGuard{Reader: unzipped, compressed: source})
	case bytes.HasPrefix(head, []byte(zstdMagic)) || strings.HasSuffix(name, ".zst"):
		unzipped, err := zstd.NewReader(l.buffered, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return fmt.Errorf("cannot decompress: %w", err)
		}
		defer unzipped.Close()
		l = newLineReader(&expansionGuard{Reader: unzipped, compressed: source})
	case bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")):
		l = newLineReader(unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Reader(l.buffered))
	}
	return l.split(visit)
}

// eachLineOf is eachLine for a file on disk.
func (l lineReader) eachLineOf(path string, progress func(int64), visit func(line) bool) error {
	// O_NONBLOCK: do not wait, even if a FIFO has taken the file's place.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	return l.eachLine(path, file, progress, visit)
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
