package archive

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"hushlint/ingest/source"

	"github.com/klauspost/compress/zstd"

	"hushlint/cmd/hushlint/internal/atomicfile"
)

// An item is a source file and where it belongs.
type item struct {
	source.File
	project         string
	firstGeneration int
}

func (it item) target(generation int) string {
	folder := it.project
	if generation > 1 {
		folder += "~" + strconv.Itoa(generation)
	}
	return filepath.Join(folder, it.Relative+".zst")
}

// An outcome says how a source stood to one copy.
type outcome uint8

const (
	passedOver outcome = iota // it is no transcript
	added
	extended
	unchanged // the copy holds all of it, and perhaps more
	diverged
)

// stored is what became of an item.
type stored struct {
	outcome    outcome
	generation int
	size       int64 // of the copy
}

// store puts an item into the first generation that can take it without a loss.
func (a *archiver) store(it item, wanted func() (bool, error)) (stored, error) {
	if known, ok := a.index.find(it); ok {
		return known, nil
	}
	keep, err := wanted()
	if err != nil {
		return stored{}, err
	}
	var result stored
	if keep {
		result = stored{outcome: diverged, generation: it.firstGeneration - 1}
	}
	for result.outcome == diverged {
		result.generation++
		if result.outcome, err = mirror(it.File, it.target(result.generation)); err != nil {
			return stored{}, err
		}
		result.size = sizeOf(it.target(result.generation))
	}
	a.index.note(it, result)
	return result, nil
}

// sizeOf is -1 for a file that is not there.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return -1
	}
	return info.Size()
}

// mirror reads the source just once, so that what it writes is what it compared, even if the source changes meanwhile.
func mirror(original source.File, target string) (result outcome, err error) {
	err = source.ReadContent(original.Path, func(content io.Reader) error {
		rest := bufio.NewReaderSize(content, chunkBytes)
		if _, err := os.Stat(target); errors.Is(err, fs.ErrNotExist) {
			result = added
			return write(target, original.Modified, func(w io.Writer) error { return copyAll(w, rest) })
		}
		if result, err = compare(rest, target, original.Modified); result != extended || err != nil {
			return err
		}
		return write(target, original.Modified, func(w io.Writer) error {
			if err := source.ReadContent(target, func(old io.Reader) error { return copyAll(w, old) }); err != nil {
				return err
			}
			return copyAll(w, rest)
		})
	})
	return result, err
}

const chunkBytes = 64 << 10

var (
	errShorter = errors.New("the original ends first")
	errDiffers = errors.New("the original differs")
)

// compare consumes as much of the source as the copy holds. A copy that cannot be decompressed counts as different, and so stays.
func compare(original *bufio.Reader, target string, modified time.Time) (outcome, error) {
	m := &matcher{original: original}
	err := source.ReadContent(target, func(old io.Reader) error { return copyAll(m, old) })
	_, unreadable := errors.AsType[*fs.PathError](err)
	switch {
	case m.failure != nil || unreadable:
		return diverged, err
	case errors.Is(err, errShorter):
		return unchanged, nil
	case err != nil:
		return diverged, nil //nolint:nilerr // the next generation takes the original
	}
	if _, err = original.Peek(1); errors.Is(err, io.EOF) {
		return unchanged, os.Chtimes(target, modified, modified)
	}
	return extended, err
}

// A matcher accepts only the bytes that come next in its source.
type matcher struct {
	original *bufio.Reader
	failure  error // of the original
}

func (m *matcher) Write(p []byte) (int, error) {
	for want := p; len(want) > 0; {
		got, err := m.original.Peek(min(len(want), chunkBytes))
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			m.failure = err
			return 0, err
		case !bytes.HasPrefix(want, got):
			return 0, errDiffers
		case err != nil:
			return 0, errShorter
		}
		n, _ := m.original.Discard(len(got)) // they are in the buffer
		want = want[n:]
	}
	return len(p), nil
}

// copyAll keeps an encoder from reading on its own, which would end its block.
func copyAll(w io.Writer, r io.Reader) error {
	_, err := io.Copy(struct{ io.Writer }{w}, struct{ io.Reader }{r})
	return err
}

var encoders = sync.Pool{New: func() any {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true)) // the options are valid
	return encoder
}}

// write makes a copy whole or not at all. It has the source's date, so that a time window passes over it alike.
func write(target string, modified time.Time, fill func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(target), folderMode); err != nil {
		return err
	}
	encoder := encoders.Get().(*zstd.Encoder)
	defer encoders.Put(encoder)
	err := atomicfile.Write(target, fileMode, func(file io.Writer) error {
		encoder.Reset(file)
		if err := fill(encoder); err != nil {
			return err
		}
		return encoder.Close()
	})
	if err != nil {
		return err
	}
	return os.Chtimes(target, modified, modified)
}
