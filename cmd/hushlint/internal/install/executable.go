package install

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Executable is the path by which hooks can start this program from any folder, now and later.
func Executable() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	// "go run" builds under go-build<digits>, or runs from the build cache, where folders are named <hash>-d.
	folder := filepath.Base(filepath.Dir(self))
	if folder == "exe" && strings.Contains(self, "go-build") || len(folder) == 64+len("-d") && strings.HasSuffix(folder, "-d") {
		return "", errors.New(`this is a temporary binary from "go run", and a hook that points at it would break; run "go install ./cmd/hushlint", then "hushlint hook install"`)
	}
	// A package manager's link outlives the versioned file behind it.
	if started, err := exec.LookPath(os.Args[0]); err == nil {
		if started, err = filepath.Abs(started); err == nil && sameFile(started, self) {
			return started, nil
		}
	}
	return self, nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
