//go:build unix

package checkpoint

import (
	"io/fs"
	"time"

	"golang.org/x/sys/unix"
)

// lastChange is the time of the inode's last change, which mv and touch cannot set back.
func lastChange(path string, _ fs.FileInfo) time.Time {
	var stat unix.Stat_t
	if err := unix.Lstat(path, &stat); err != nil {
		return time.Now()
	}
	return time.Unix(stat.Ctim.Unix())
}
