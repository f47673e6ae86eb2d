//go:build unix

package cache

import (
	"io/fs"
	"os"
	"syscall"

	"github.com/djherbis/times"
)

func markOf(_ string, info fs.FileInfo) mark {
	return mark{times.Get(info).ChangeTime(), info.Sys().(*syscall.Stat_t).Ino}
}

// contentOf maps a file into memory for as long as the program runs. Even so it can be removed.
func contentOf(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE)
}
