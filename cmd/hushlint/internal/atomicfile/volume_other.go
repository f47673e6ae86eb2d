//go:build !linux

package atomicfile

import (
	"errors"
	"os"
)

// volumeOf finds no file system that one call can flush.
func volumeOf(*os.File) (volume uint64, ok bool) { return 0, false }

func syncVolume(*os.File) error { return errors.ErrUnsupported }
