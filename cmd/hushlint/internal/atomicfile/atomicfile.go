// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Write replaces the file at path with what write produces, with mode perm. If anything fails, the old file stays as it was.
// A symlink is kept and its target replaced. A device, a pipe or an open descriptor such as /dev/stdout cannot be replaced,
// so it is written directly. The writer is not buffered. Temporary files that a killed process left in the folder are removed.
func Write(path string, perm fs.FileMode, write func(io.Writer) error) error {
	info, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err == nil && (!info.Mode().IsRegular() || isDescriptor(path)) {
		return writeDirectly(path, write)
	}
	target := followLinks(path)
	dir, _ := filepath.Split(target)
	sweepFolder(dir + ".")
	temp, release, err := createHeld(dir + ".")
	if err != nil {
		return &fs.PathError{Op: "create", Path: path, Err: errors.Unwrap(err)}
	}
	defer release()
	if err := errors.Join(fill(temp, perm, write), temp.Close()); err != nil {
		discard(temp.Name())
		return underName(err, path)
	}
	return publish(temp.Name(), target)
}

// WriteUnsynced puts content at path, with mode 0600. It does not wait for the disk, so a power cut may leave the file damaged.
func WriteUnsynced(path string, content []byte) error {
	temp, release, err := createHeld(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer release()
	_, err = temp.Write(content)
	if err := errors.Join(err, temp.Close()); err != nil {
		discard(temp.Name())
		return err
	}
	return publish(temp.Name(), path)
}

// underName words an error about a temporary file, whose name would mean nothing, as one about path.
func underName(err error, path string) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && isTemp(filepath.Base(failure.Path)) {
		return &fs.PathError{Op: failure.Op, Path: path, Err: failure.Err}
	}
	return err
}

// isDescriptor tells the names of open streams, which look like regular files once the shell has redirected them.
func isDescriptor(path string) bool {
	return path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

func writeDirectly(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}

func fill(file *os.File, perm fs.FileMode, write func(io.Writer) error) error {
	if err := write(file); err != nil {
		return err
	}
	if err := file.Chmod(perm); err != nil {
		return err
	}
	return file.Sync()
}

// followLinks differs from filepath.EvalSymlinks in that the last target need not exist. Write's Stat has ruled out a loop.
func followLinks(path string) string {
	for {
		target, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path)
			target = dir + target // not Join: cleaning ".." is wrong below a linked folder
		}
		path = target
	}
}
