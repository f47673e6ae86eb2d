//go:build !unix

package cache

import (
	"io/fs"
	"os"

	"github.com/djherbis/times"
)

// markOf opens the file, since Windows lists no change times. The time of its birth stands for its identity.
func markOf(path string, _ fs.FileInfo) mark {
	dates, err := times.Stat(path)
	if err != nil || !dates.HasChangeTime() || !dates.HasBirthTime() {
		return mark{}
	}
	return mark{dates.ChangeTime(), uint64(dates.BirthTime().UnixNano())}
}

// contentOf copies the file, since Windows would not let a mapped one be removed.
func contentOf(path string) ([]byte, error) { return os.ReadFile(path) }
