//go:build unix

package cache

import (
	"io/fs"
	"syscall"

	"github.com/djherbis/times"
)

func markOf(_ string, info fs.FileInfo) mark {
	return mark{times.Get(info).ChangeTime(), info.Sys().(*syscall.Stat_t).Ino}
}
