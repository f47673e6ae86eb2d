package source

import (
	"bytes"
	"iter"
	"slices"
	"time"

	"github.com/djherbis/times"

	"hushlint/ingest/parallel"
	"hushlint/ingest/wire"
)

// dateFiles sets when each file was last active. A copy or an unpacking may reset a modification time,
// so a file counts as older than since only if its last record agrees.
func dateFiles(files []*File, since time.Time) {
	var doubtful []*File
	for i := range files {
		if files[i].active = files[i].Modified; files[i].active.Before(since) {
			doubtful = append(doubtful, files[i])
		}
	}
	parallel.OnAllCores(doubtful, func(share iter.Seq2[int, *File]) {
		buffer := make([]byte, SmallBuffer)
		for _, file := range share {
			if at, ok := lastRecordTime(file, buffer); ok {
				file.active = at
			} else {
				file.active = since // only the scan can tell
			}
		}
	})
}

// lastRecordTime looks in as much of a file's end as the buffer holds. It finds nothing in a compressed file.
func lastRecordTime(f *File, buffer []byte) (time.Time, bool) {
	const usualTail = 8 << 10
	file, err := openAtOnce(f.Path)
	if err != nil {
		return time.Time{}, false
	}
	defer file.Close()
	for _, length := range []int64{usualTail, int64(len(buffer))} {
		from := max(f.Size-length, 0)
		tail := buffer[:f.Size-from]
		if _, err := file.ReadAt(tail, from); err != nil {
			break
		}
		for end := len(tail); end > 0; {
			newline := bytes.LastIndexByte(tail[:end], '\n')
			if newline < 0 && from > 0 {
				break // the rest of a line
			}
			if at := wire.Timestamp(tail[newline+1 : end]); !at.IsZero() {
				return at, true
			}
			end = newline
		}
	}
	return time.Time{}, false
}

// ArrivedBefore reports whether the session's files have lain here unchanged since before a time.
// It goes by the file system's own dates, which a copy does not carry over.
func (s *Session) ArrivedBefore(t time.Time) bool {
	return !slices.ContainsFunc(s.Files, func(f File) bool {
		dates, err := times.Stat(f.Path)
		return err != nil || !dates.HasChangeTime() || !dates.ChangeTime().Before(t)
	})
}
