package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/tailscale/hujson"

	"hushlint/ingest/settings"
	"hushlint/ingest/settings/jsontree"
)

// linkOrCopy copies only where links are a privilege, as on Windows.
func linkOrCopy(ctx context.Context, from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil || os.Symlink(from, to) == nil {
		return err
	}
	return copyTree(ctx, from, to)
}

// copyTree copies a file or folder, if there is one. It follows links, so that no write to the copy can reach the original.
// It leaves out a repository's history, and only links to installed packages, both of which can be very large.
func copyTree(ctx context.Context, from, to string, above ...fs.FileInfo) error {
	info, err := os.Stat(from)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil || slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, info) }):
		return nil //nolint:nilerr // the client would find nothing there either
	case info.Mode().IsRegular():
		return copyFile(from, to, info.Mode().Perm())
	case !info.IsDir():
		return nil
	}
	entries, err := os.ReadDir(from)
	if err = cmp.Or(err, os.MkdirAll(to, 0o700)); err != nil {
		return err
	}
	for _, entry := range entries {
		from, to := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		packages := entry.Name() == "node_modules" || entry.Name() == ".venv"
		if entry.Name() == ".git" || packages && os.Symlink(from, to) == nil {
			continue
		}
		if err := copyTree(ctx, from, to, append(above, info)...); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string, perm fs.FileMode) error {
	original, err := os.Open(from)
	if err != nil {
		return err
	}
	defer original.Close()
	duplicate, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(duplicate, original)
	return errors.Join(err, duplicate.Close())
}

// missingFolders lists what making a folder would create, the deepest first.
func missingFolders(path string) (missing []string) {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Lstat(path); err == nil {
			break
		}
		missing = append(missing, path)
	}
	return missing
}

func removeEmpty(folders []string) {
	for _, folder := range folders {
		_ = syscall.Rmdir(folder) // it may not have been made, or a hook may have filled it
	}
}

// removeTree also removes folders that a hook made read-only, as some package caches are. It follows no link.
func removeTree(root string) error {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // if it matters, the removal says so
		}
		return nil
	})
	if err := os.RemoveAll(root); err != nil {
		return fmt.Errorf("cannot remove the temporary folder %s: %w", root, err)
	}
	return nil
}

// copyJSON copies a file with edits. One that does not parse is copied as it is, for the client to reject.
func copyJSON(from, to string, edit func(top jsontree.Node)) error {
	data, err := settings.ReadFile(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return &fs.PathError{Op: "read", Path: from, Err: cmp.Or(errors.Unwrap(err), err)}
	}
	if doc, invalid := jsontree.Parse(from, data); invalid == nil {
		edit(doc.Top())
		data = doc.Bytes()
	}
	return os.WriteFile(to, data, 0o600)
}

// setText changes a string, and leaves any other value.
func setText(n jsontree.Node, text string) {
	if n.Is('"') {
		n.Value.Value = hujson.String(text)
	}
}

func drop(n jsontree.Node, names ...string) {
	if n.Is('{') {
		object := n.Value.Value.(*hujson.Object)
		object.Members = slices.DeleteFunc(object.Members, func(member hujson.ObjectMember) bool {
			return slices.Contains(names, member.Name.Value.(hujson.Literal).String())
		})
		if last := len(object.Members) - 1; last >= 0 {
			object.Members[last].Value.AfterExtra = nil // or a trailing comma is written
		}
	}
}
