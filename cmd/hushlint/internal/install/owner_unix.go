//go:build unix

package install

import (
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives a new file the owner of the one that it replaces. Under sudo it would be root's, and the client could not read it.
func keepOwner(file *os.File, old fs.FileInfo) error {
	owner := old.Sys().(*syscall.Stat_t)
	// Anyone may have a file in a group that is not theirs to give.
	if err := file.Chown(int(owner.Uid), int(owner.Gid)); err != nil && int(owner.Uid) != os.Geteuid() {
		return fmt.Errorf("it would pass from its owner to you: %w", err)
	}
	return nil
}
