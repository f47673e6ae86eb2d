//go:build unix

package atomicfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// hold locks a file, and keeps the lock after the file is closed. Where there are no locks, no sweep gets one either.
func hold(file *os.File) (release func()) {
	twin, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return func() {}
	}
	_ = unix.Flock(twin, unix.LOCK_EX)
	return func() { unix.Close(twin) }
}

func removeUnlessHeld(path string) {
	file, err := os.OpenFile(path, os.O_RDWR|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
	if err != nil {
		return
	}
	defer file.Close()
	if unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil {
		os.Remove(path)
	}
}
