package install

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/disk"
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
	if inRunnerCache(self) {
		return "", errors.New(`this binary is in the cache of npx or its like, and a hook that points at it would break when that is cleared; ` +
			`install the package with "npm install --global", then run "hushlint hook install"`)
	}
	// A package manager's link outlives the versioned file behind it.
	if started, err := exec.LookPath(os.Args[0]); err == nil {
		if started, err = filepath.Abs(started); err == nil && disk.Same(started, self) {
			return started, nil
		}
	}
	return self, nil
}

// inRunnerCache knows where npx, pnpm dlx, yarn dlx and bunx unpack a package for one run.
func inRunnerCache(path string) bool {
	folders := strings.Split(filepath.ToSlash(path), "/")
	return slices.Contains(folders, "node_modules") && slices.ContainsFunc(folders, func(name string) bool {
		return name == "_npx" || name == "dlx" || strings.HasPrefix(name, "dlx-") || strings.HasPrefix(name, "bunx-")
	})
}
