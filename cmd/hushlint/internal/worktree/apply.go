package worktree

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"hushlint/detectors/rollback"
)

// Apply makes the changes, each whole or not at all, and returns those that failed.
// That includes a file that is no longer as the change found it.
func (t *Tree) Apply(changes []rollback.Change) (failed []rollback.LeftOut) {
	for _, removals := range []bool{true, false} { // removals first, to make room
		for _, change := range changes {
			if (change.Then.Kind == rollback.Absent) != removals {
				continue
			}
			if err := t.apply(change); err != nil {
				failed = append(failed, rollback.LeftOut{Name: change.Name, Why: err.Error()})
			}
		}
	}
	return failed
}

func (t *Tree) apply(change rollback.Change) error {
	found, err := t.Read(change.Name)
	switch obstacles := t.Obstacles(change.Name); {
	case err != nil:
		return err
	case !found.Same(change.Now):
		return errors.New("it changed while the restore was under way")
	case len(obstacles) > 0:
		return fmt.Errorf("%s is in its way", obstacles[0])
	case change.Then.Kind == rollback.Absent:
		err = t.remove(change.Name)
	default:
		err = t.write(change.Name, change.Then, found.Perm)
	}
	if err != nil {
		return fmt.Errorf("it cannot be written: %w", cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

// remove also removes the folders that this leaves empty, as git does.
func (t *Tree) remove(name string) error {
	if err := t.root.Remove(name); err != nil {
		return err
	}
	for name = path.Dir(name); name != "." && t.root.Remove(name) == nil; {
		name = path.Dir(name)
	}
	return nil
}

// write renames a new file into place, so that it never writes through a link, hard or symbolic.
func (t *Tree) write(name string, file rollback.File, permNow fs.FileMode) error {
	if err := t.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	temp := path.Join(path.Dir(name), ".hushlint-"+rand.Text()+".tmp")
	var err error
	if file.Kind == rollback.Link {
		err = t.root.Symlink(file.Content, temp)
	} else {
		err = t.create(temp, file, cmp.Or(file.Perm, permNow))
	}
	if info, statErr := t.root.Lstat(name); err == nil && statErr == nil && info.IsDir() {
		err = t.root.RemoveAll(name) // it holds no file, or that would be an obstacle
	}
	if err == nil {
		err = t.root.Rename(temp, name)
	}
	if err != nil {
		_ = t.root.Remove(temp) // it may not have been made
	}
	return err
}

// create leaves the mode to the umask if perm is 0.
func (t *Tree) create(name string, file rollback.File, perm fs.FileMode) error {
	if perm == 0 && file.Private {
		perm = 0o600
	}
	mode := cmp.Or(perm, 0o666)
	if file.Kind != rollback.Executable {
		mode &^= 0o111
	} else if mode&0o100 == 0 {
		mode |= 0o100 | mode&0o044>>2
	}
	out, err := t.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if _, err = out.WriteString(file.Content); err == nil && perm != 0 {
		err = out.Chmod(mode)
	}
	return cmp.Or(err, out.Close())
}
