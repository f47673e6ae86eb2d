package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

const tempPrefix, tempSuffix = ".hushlint-", ".tmp"

func isTemp(name string) bool {
	return strings.HasPrefix(name, tempPrefix) && strings.HasSuffix(name, tempSuffix)
}

var (
	unfinished sync.Map     // the names of the temporary files of the writes under way
	creating   sync.RWMutex // held for good by Abandon
)

func createTemp(dir string) (*os.File, error) {
	creating.RLock()
	defer creating.RUnlock()
	temp, err := os.CreateTemp(dir, tempPrefix+"*"+tempSuffix)
	if err == nil {
		unfinished.Store(temp.Name(), nil)
	}
	return temp, err
}

// createHeld makes a temporary file that no sweep removes until release is called or the process dies.
func createHeld(dir string) (temp *os.File, release func(), err error) {
	for {
		if temp, err = createTemp(dir); err != nil {
			return nil, nil, err
		}
		release = hold(temp)
		if _, err := os.Lstat(temp.Name()); !errors.Is(err, fs.ErrNotExist) {
			return temp, release, nil
		}
		// A sweep came before the hold.
		release()
		temp.Close()
		discard(temp.Name())
	}
}

// publish gives a temporary file its lasting name, or else removes it.
func publish(temp, target string) error {
	err := os.Rename(temp, target)
	if err != nil {
		discard(temp)
	}
	unfinished.Delete(temp)
	return err
}

func discard(temp string) {
	os.Remove(temp)
	unfinished.Delete(temp)
}

// Abandon removes the temporary files of the writes under way and lets no other begin. Call it just before exiting on a signal.
func Abandon() {
	creating.Lock()
	for name := range unfinished.Range {
		os.Remove(name.(string))
	}
}

// Sweep removes the temporary files that a killed process left in dir or below it. It spares those of a [Write] that is
// under way, but no [Batch] may be. What it cannot list or remove does no harm, and is left.
func Sweep(dir string) {
	for _, below := range sweepFolder(dir) {
		Sweep(filepath.Join(dir, below))
	}
}

func sweepFolder(dir string) (folders []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir():
			folders = append(folders, name)
		case entry.Type().IsRegular() && isTemp(name):
			removeUnlessHeld(dir + string(filepath.Separator) + name)
		}
	}
	return folders
}
