//go:build !unix

package checkpoint

import (
	"io/fs"
	"time"
)

func lastChange(_ string, info fs.FileInfo) time.Time { return info.ModTime() }
