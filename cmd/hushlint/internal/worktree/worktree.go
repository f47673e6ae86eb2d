// Package worktree reads and writes the files of one folder by names that are not to be trusted.
package worktree

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"hushlint/detectors/rollback"
	"hushlint/ingest/disk"
)

// largestFile bounds what is held in memory, put in a patch and saved for the undo.
const largestFile = 100 << 20

var (
	errOutside   = errors.New("it lies outside the folder")
	errGit       = errors.New("it lies in .git, which is never touched")
	errTooLarge  = fmt.Errorf("it is now larger than %d MB", largestFile>>20)
	errIrregular = errors.New("it is now a device, a pipe or a socket")
)

// A Tree is an open folder. Nothing that is done through it follows a link, leaves it or enters .git.
type Tree struct{ root *os.Root }

// Open opens the folder dir.
func Open(dir string) (*Tree, error) {
	resolved, err := disk.RealPath(dir)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(strings.Split(filepath.ToSlash(resolved), "/"), isGit) {
		return nil, errGit
	}
	root, err := os.OpenRoot(resolved)
	return &Tree{root}, err
}

// Dir is the folder's absolute path, with links resolved.
func (t *Tree) Dir() string { return t.root.Name() }

// Holds reports whether dir is the folder or lies in it.
func (t *Tree) Holds(dir string) bool {
	resolved, err := disk.RealPath(dir)
	return err == nil && filepath.IsLocal(t.Name(resolved))
}

// Name spells a path that the user typed, absolute or from the folder, as a name in the folder.
func (t *Tree) Name(typed string) string {
	if relative, err := filepath.Rel(t.Dir(), typed); err == nil {
		typed = relative
	}
	return filepath.ToSlash(filepath.Clean(typed))
}

// Close releases the folder.
func (t *Tree) Close() error { return t.root.Close() }

// isGit knows the other spellings of .git on the file systems of Windows and macOS.
func isGit(part string) bool {
	part, _, _ = strings.Cut(part, ":")
	part = strings.Map(func(r rune) rune {
		if 0x200c <= r && r <= 0x200f || 0x202a <= r && r <= 0x202e || 0x206a <= r && r <= 0x206f || r == 0xfeff {
			return -1
		}
		return r
	}, strings.TrimRight(part, ". "))
	return strings.EqualFold(part, ".git") || strings.EqualFold(part, "git~1")
}

// check returns the file or link that stands where one of name's folders should be, if there is one.
func (t *Tree) check(name string) (obstacle string, err error) {
	if !filepath.IsLocal(name) || name == "." || name != path.Clean(name) || runtime.GOOS == "windows" && strings.Contains(name, `\`) {
		return "", errOutside
	}
	parts := strings.Split(name, "/")
	if slices.ContainsFunc(parts, isGit) {
		return "", errGit
	}
	for i := 1; i < len(parts); i++ {
		folder := path.Join(parts[:i]...)
		switch info, err := t.root.Lstat(folder); {
		case errors.Is(err, fs.ErrNotExist):
			return "", nil
		case err != nil:
			return "", err
		case !info.IsDir():
			return folder, nil
		}
	}
	return "", nil
}

// Read returns what stands at name now.
func (t *Tree) Read(name string) (rollback.Found, error) {
	found, err := t.read(name)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("it cannot be read: %w", failure.Err)
	}
	return found, err
}

func (t *Tree) read(name string) (found rollback.Found, err error) {
	if obstacle, err := t.check(name); err != nil || obstacle != "" {
		return rollback.Found{BehindFile: true}, err
	}
	info, err := t.root.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return found, nil
	} else if err != nil {
		return found, err
	}
	found.Modified = info.ModTime()
	switch {
	case info.IsDir():
	case info.Mode()&fs.ModeSymlink != 0:
		found.Kind = rollback.Link
		found.Content, err = t.root.Readlink(name)
	case !info.Mode().IsRegular():
		err = errIrregular
	case info.Size() > largestFile:
		err = errTooLarge
	default:
		var content []byte
		content, err = t.root.ReadFile(name)
		found.File = rollback.File{Kind: rollback.Regular, Content: string(content), Perm: info.Mode().Perm()}
		if found.Perm&0o100 != 0 {
			found.Kind = rollback.Executable
		}
	}
	return found, err
}

// Obstacles lists the files that have to go before one can be written at name.
func (t *Tree) Obstacles(name string) (obstacles []string) {
	if obstacle, _ := t.check(name); obstacle != "" { // Read reports the error
		return []string{obstacle}
	}
	if info, err := t.root.Lstat(name); err != nil || !info.IsDir() {
		return nil
	}
	_ = fs.WalkDir(t.root.FS(), name, func(inner string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() { // a folder that cannot be read may hold anything
			obstacles = append(obstacles, inner)
		}
		return nil
	})
	return obstacles
}
