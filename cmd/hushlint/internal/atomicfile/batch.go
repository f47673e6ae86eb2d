package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/unicode/norm"
)

// A Batch writes many private files, each whole or not at all, and waits for the disk once for thousands of them.
// A file gets its name only when its content is on the disk, at the latest in Commit. A Batch is safe for concurrent use.
type Batch struct {
	mu      sync.Mutex
	written int
	waiting map[string]waitingFile // by spelling
	bytes   int64                  // of those
	volumes map[uint64]*os.File    // an open folder on each file system where files wait
	failure error
}

type waitingFile struct{ temp, path string }

const (
	// Flushing a file system also flushes what other programs wrote, which is not worth it for a few files.
	flushedSingly = 64

	// These bound what a kill undoes, and the room that old and new files take together.
	mostFilesWaiting = 8192
	mostBytesWaiting = 256 << 20
)

// spelling is the same for all paths that some file system takes for one.
func spelling(path string) string { return strings.ToLower(norm.NFC.String(path)) }

// Write makes the file that is to replace the one at path, with mode 0600 and the given date, and describes it.
// Two writes to one path must not overlap.
func (b *Batch) Write(path string, modified time.Time, write func(io.Writer) error) (fs.FileInfo, error) {
	temp, err := createTemp(filepath.Dir(path))
	if err != nil {
		return nil, underName(err, path)
	}
	waits := b.mayWait(temp)
	err = write(temp)
	if err == nil && !waits {
		err = temp.Sync()
	}
	var info fs.FileInfo
	if err = errors.Join(err, temp.Close()); err == nil {
		err = os.Chtimes(temp.Name(), modified, modified)
	}
	if err == nil {
		info, err = os.Stat(temp.Name())
	}
	if err != nil {
		discard(temp.Name())
		return nil, underName(err, path)
	}
	b.Await(path)
	if !waits {
		return info, publish(temp.Name(), path)
	}
	b.add(waitingFile{temp.Name(), path}, info.Size())
	return info, nil
}

// mayWait reports whether the next commit will flush the file.
func (b *Batch) mayWait(temp *os.File) bool {
	volume, ok := volumeOf(temp)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.written++; !ok || b.written <= flushedSingly {
		return false
	}
	if b.volumes == nil {
		b.volumes, b.waiting = map[uint64]*os.File{}, map[string]waitingFile{}
	}
	if b.volumes[volume] == nil {
		folder, err := os.Open(filepath.Dir(temp.Name()))
		if err != nil {
			return false
		}
		b.volumes[volume] = folder
	}
	return true
}

func (b *Batch) add(file waitingFile, size int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waiting[spelling(file.path)] = file
	if b.bytes += size; b.bytes >= mostBytesWaiting || len(b.waiting) >= mostFilesWaiting {
		b.flush()
	}
}

// Await makes sure that what was written to path can be read there.
func (b *Batch) Await(path string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, waits := b.waiting[spelling(path)]; waits {
		b.flush()
		b.written = 0 // more such paths may follow, each of which would flush everything
	}
}

// Commit ends the batch, once all writes have returned. An error means that some files kept their old content.
func (b *Batch) Commit() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.flush()
	for _, folder := range b.volumes {
		folder.Close()
	}
	return b.failure
}

func (b *Batch) flush() {
	for _, folder := range b.volumes {
		if b.failure == nil {
			b.failure = syncVolume(folder)
		}
	}
	flushed := b.failure == nil
	for _, file := range b.waiting {
		if !flushed {
			discard(file.temp)
		} else if err := publish(file.temp, file.path); err != nil {
			b.failure = err
		}
	}
	clear(b.waiting)
	b.bytes = 0
}
