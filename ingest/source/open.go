package source

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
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

// A countingReader reads a file in pieces, and reports how much of it has been read.
type countingReader struct {
	io.Reader
	count    int64
	progress func(bytes int64)
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p[:min(len(p), SmallBuffer)])
	c.count += int64(n)
	if c.progress != nil && n > 0 {
		c.progress(int64(n))
	}
	return n, err
}

// Transcripts shrink some 5 to 50 times. The allowance lets a small file hold
// a huge output of one repeated letter. Lines are bounded too, since each costs time.
const (
	maxExpansion       = 200
	expansionAllowance = 320 << 20
	maxLinesPerByte    = 4
	lineAllowance      = 1 << 20
)

var (
	errExpansion = fmt.Errorf("it expands to over %d times its size, which no transcript does", maxExpansion)
	errManyLines = fmt.Errorf("it expands to over %d lines for each of its bytes, which no transcript does", maxLinesPerByte)
)

// An expansionGuard ends a decompression bomb.
type expansionGuard struct {
	io.ReadCloser
	compressed  *countingReader
	expanded    int64
	lines       int64
	countsLines bool
}

func (g *expansionGuard) Read(p []byte) (int, error) {
	n, err := g.ReadCloser.Read(p)
	g.expanded += int64(n)
	if g.countsLines {
		g.lines += int64(bytes.Count(p[:n], []byte("\n")))
	}
	switch {
	case g.lines > lineAllowance+maxLinesPerByte*g.compressed.count:
		return n, fmt.Errorf("cannot decompress: %w", errManyLines)
	case g.expanded > expansionAllowance+maxExpansion*g.compressed.count:
		return n, fmt.Errorf("cannot decompress: %w", errExpansion)
	case err != nil && !errors.Is(err, io.EOF):
		return n, fmt.Errorf("cannot decompress: %w", err)
	}
	return n, err
}

// decompress reads a stream that its name or its first bytes show to be compressed. It returns nil for any other.
func decompress(name string, head []byte, stream io.Reader, source *countingReader) (*expansionGuard, error) {
	var unzipped io.ReadCloser
	var err error
	switch {
	case bytes.HasPrefix(head, []byte(gzipMagic)) || hasSuffixFold(name, ".gz"):
		unzipped, err = gzip.NewReader(stream)
	case bytes.HasPrefix(head, []byte(zstdMagic)) || hasSuffixFold(name, ".zst"):
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(stream, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow)); err == nil {
			unzipped = decoder.IOReadCloser()
		}
	default:
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot decompress: %w", err)
	}
	return &expansionGuard{ReadCloser: unzipped, compressed: source}, nil
}

func (l LineReader) eachLine(name string, stream io.Reader, progress func(int64), visit func(Line) bool) error {
	source := &countingReader{Reader: stream, progress: progress}
	l.buffered.Reset(source)
	head, err := l.buffered.Peek(len(zstdMagic))
	if len(head) == 0 {
		return ignoreEOF(err)
	}
	unzipped, err := decompress(name, head, l.buffered, source)
	if err != nil {
		return err
	}
	if unzipped != nil {
		defer unzipped.Close()
		unzipped.countsLines = !isSavedOutput(name)
		l = linesOf(unzipped)
		if head, err = l.buffered.Peek(len(zstdMagic)); len(head) == 0 {
			return ignoreEOF(err)
		}
	}
	if bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")) {
		l = linesOf(unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Reader(l.buffered))
	}
	if isSavedOutput(name) {
		return l.split(visit)
	}
	records := recordJoiner{visit: visit}
	if err = l.split(records.add); records.open.Text != nil {
		records.flush()
	}
	return err
}

// Each calls visit with every line of a file, which may be compressed or UTF-16,
// until visit returns false. A pretty-printed record counts as one line. The lines before an error are still visited.
func (l LineReader) Each(f File, progress func(bytes int64), visit func(Line) bool) error {
	if f.Stream != nil {
		return l.eachLine(f.Path, f.Stream, progress, visit)
	}
	file, err := openAtOnce(f.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	return l.eachLine(f.Path, file, progress, visit)
}

// OpenRegular opens a file that can be read from any offset.
func OpenRegular(path string) (*os.File, File, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, File{}, cmp.Or(err, errors.New("not a regular file"))
	}
	file, err := os.Open(path)
	return file, File{Path: path, Size: info.Size(), Modified: info.ModTime(), real: path}, err
}

// openAtOnce does not wait, even if a FIFO has taken the file's place.
func openAtOnce(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// ReadContent hands read a file's bytes, decompressed.
func ReadContent(path string, read func(io.Reader) error) error {
	file, err := openAtOnce(path)
	if err != nil {
		return err
	}
	defer file.Close()
	source := &countingReader{Reader: file}
	buffered := bufio.NewReader(source)
	head, err := buffered.Peek(len(zstdMagic))
	if len(head) == 0 {
		if err = ignoreEOF(err); err != nil {
			return err
		}
		return read(buffered)
	}
	if isSavedOutput(path) {
		head = nil // a saved output may begin with any bytes
	}
	unzipped, err := decompress(path, head, buffered, source)
	if err != nil {
		return err
	}
	if unzipped == nil {
		return read(buffered)
	}
	defer unzipped.Close()
	return read(unzipped)
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
