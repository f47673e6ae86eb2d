//go:build !unix

package atomicfile

import (
	"os"
	"time"
)

// hold has nothing to do, since Windows removes no file that is open.
func hold(*os.File) (release func()) { return func() {} }

// removeUnlessHeld also spares a file that may just have been closed, to be renamed.
func removeUnlessHeld(path string) {
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > time.Minute {
		os.Remove(path)
	}
}
