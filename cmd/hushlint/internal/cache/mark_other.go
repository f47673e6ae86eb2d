//go:build !unix

package cache

import (
	"io/fs"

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
