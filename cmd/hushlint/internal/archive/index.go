package archive

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/rogpeppe/go-internal/lockedfile"
)

const indexName = ".hushlint-index"

// An index remembers which state of each source is in the archive, so that an
// unchanged file is not read. It is only a cache: an entry that is lost or torn
// matches nothing, and the contents are compared. Its file is also the archive's lock.
type index struct {
	file *lockedfile.File

	mu      sync.Mutex
	entries map[uint64]entry
	changed bool
}

type entry struct {
	Source, State uint64 // digests
	Generation    uint64 // 0 for a file that is no transcript
}

func lockIndex(dest string) (*index, error) {
	file, err := lockedfile.OpenFile(filepath.Join(dest, indexName), os.O_RDWR|os.O_CREATE, fileMode)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(file)
	entries := make([]entry, len(data)/binary.Size(entry{}))
	if err == nil && len(entries) > 0 {
		_, err = binary.Decode(data, binary.LittleEndian, entries)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	x := &index{file: file, entries: make(map[uint64]entry, len(entries))}
	for _, e := range entries {
		x.entries[e.Source] = e
	}
	return x, nil
}

// find reports whether neither the source nor its copy has changed since they were noted.
func (x *index) find(it item) (stored, bool) {
	source := sourceDigest(it)
	x.mu.Lock()
	e, ok := x.entries[source]
	x.mu.Unlock()
	var known stored
	if ok && e.Generation > 0 {
		info, err := os.Stat(it.target(int(e.Generation)))
		if err != nil {
			return stored{}, false
		}
		known = stored{unchanged, int(e.Generation), info}
	}
	return known, ok && e.State == stateDigest(it, known)
}

func (x *index) note(it item, copied stored) {
	e := entry{sourceDigest(it), stateDigest(it, copied), uint64(copied.generation)}
	x.mu.Lock()
	defer x.mu.Unlock()
	x.entries[e.Source], x.changed = e, true
}

func sourceDigest(it item) uint64 {
	path, _ := filepath.Abs(it.Path) // it was found, so there is a working directory
	return digest(path + "\x00" + it.project)
}

func stateDigest(it item, copied stored) uint64 {
	state := fmt.Sprintln(it.Size, it.Modified.UnixNano(), it.firstGeneration, copied.generation)
	if copied.copy != nil {
		state += fmt.Sprintln(copied.copy.Size(), copied.copy.ModTime().UnixNano())
	}
	return digest(state)
}

func digest(text string) uint64 {
	sum := sha256.Sum256([]byte(text))
	return binary.LittleEndian.Uint64(sum[:])
}

// close saves the index and releases the lock.
func (x *index) close() (err error) {
	if x.changed {
		entries := slices.Collect(maps.Values(x.entries))
		err = binary.Write(io.NewOffsetWriter(x.file, 0), binary.LittleEndian, entries)
		err = errors.Join(err, x.file.Truncate(int64(binary.Size(entries))))
	}
	return errors.Join(err, x.file.Close())
}
