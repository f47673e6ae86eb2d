package atomicfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// volumeOf identifies the file system of a file, if one call can flush all of it. On a network or FUSE, that call may do nothing.
func volumeOf(file *os.File) (volume uint64, ok bool) {
	var system unix.Statfs_t
	var stat unix.Stat_t
	if fd := int(file.Fd()); unix.Fstatfs(fd, &system) != nil || unix.Fstat(fd, &stat) != nil {
		return 0, false
	}
	switch uint32(system.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.OVERLAYFS_SUPER_MAGIC:
		return stat.Dev, true
	}
	return 0, false
}

// syncVolume flushes the file system that holds the file. It reports any failure to write there since the file was opened.
func syncVolume(file *os.File) error {
	return os.NewSyscallError("syncfs", unix.Syncfs(int(file.Fd())))
}
