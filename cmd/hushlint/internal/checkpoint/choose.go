package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
)

// choose decides what goes into git's index and what leaves it.
func (t *taking) choose(ctx context.Context) error {
	if err := t.git().init(ctx); err != nil {
		return err
	}
	// Under the store's lock, this can only be left over from a hook that was killed.
	if err := unlessMissing(os.Remove(t.path("git", "index.lock"))); err != nil {
		return err
	}
	tracked := make(chan []string, 1)
	go func() { tracked <- trackedThoughIgnored(ctx, t.Root) }()
	s, err := t.git().survey(ctx)
	if err != nil {
		return err
	}
	t.gaps.add(ignored, s.ignored...)
	t.gaps.add(unreadable, s.unreadable...)
	wanted := slices.DeleteFunc(<-tracked, func(name string) bool { return t.gaps.reasonFor(name) != ignored })
	wanted = slices.Concat(s.changed, wanted, t.namedThoughIgnored(s.ignored))
	slices.Sort(wanted)
	for _, name := range slices.Compact(wanted) {
		t.consider(name)
	}
	if t.newBytes > mostNewBytes {
		return fmt.Errorf("%s has more than %d GB of new files; list the folders that need no saving in .gitignore", t.Root, mostNewBytes>>30)
	}
	return nil
}

func (t *taking) consider(name string) {
	file := filepath.Join(t.Root, name)
	info, err := os.Lstat(file)
	switch {
	case errors.Is(err, fs.ErrPermission):
		t.gaps.add(unreadable, name)
	case err != nil || info.IsDir() || t.behindLink(name):
	case info.Size() > largestFile:
		t.gaps.add(tooLarge, name)
	case info.Mode()&fs.ModeSymlink == 0 && (!info.Mode().IsRegular() || !canRead(file)):
		t.gaps.add(unreadable, name) // one such file would fail the whole of update-index
	default:
		if t.gaps.reasonFor(name) != "" || len(t.add) < mostDated {
			t.since[name] = lastChange(file, info).UnixMilli()
		}
		delete(t.gaps, name)
		t.add, t.newBytes = append(t.add, name), t.newBytes+info.Size()
		if info.Mode()&0o044 == 0 {
			t.private = append(t.private, name)
		}
		return
	}
	t.drop = append(t.drop, name)
}

func (t *taking) behindLink(name string) bool {
	for name = filepath.Dir(name); name != "."; name = filepath.Dir(name) {
		if info, err := os.Lstat(filepath.Join(t.Root, name)); err == nil && !info.IsDir() {
			return true
		}
	}
	return false
}

func canRead(path string) bool {
	file, err := os.Open(path)
	return err == nil && file.Close() == nil
}

// relative turns a path of the footprint into a name in the project, where "." is the project itself.
func (t *taking) relative(p string) (name string, ok bool) {
	if p == t.Dir {
		return ".", true
	}
	name = slashpath.Relative(t.Dir, p)
	return name, name != p && filepath.IsLocal(name)
}

// namedThoughIgnored finds the ignored files that the call writes, or hands to a program one by one.
func (t *taking) namedThoughIgnored(ignoredPaths []string) (names []string) {
	for _, target := range t.Footprint.Names {
		if name, ok := t.relative(target.Folder()); ok && !target.Literal() {
			names = append(names, t.ignoredFiles(target, name, ignoredPaths)...)
		} else if ok && t.gaps.reasonFor(name) == ignored {
			names = append(names, name) // consider passes over a folder
		}
	}
	for _, target := range t.Footprint.Writes {
		if name, ok := t.relative(target.Folder()); ok {
			names = append(names, t.ignoredFiles(target, name, ignoredPaths)...)
		}
	}
	return names
}

func (t *taking) ignoredFiles(target shell.Target, folder string, ignoredPaths []string) (names []string) {
	if t.gaps.reasonFor(folder) == ignored {
		return t.walk(target, folder)
	}
	if target.Vague() && !target.Removed {
		return nil // a formatter or git at work on a whole tree, which leave ignored files alone
	}
	for _, name := range ignoredPaths {
		if name = strings.TrimSuffix(name, "/"); target.Matches(t.Dir + "/" + name) {
			names = append(names, t.walk(target, name)...)
		}
	}
	return names
}

func (t *taking) walk(target shell.Target, top string) (names []string) {
	seen, size := 0, int64(0)
	// A path that cannot be walked stays among the gaps.
	_ = filepath.WalkDir(filepath.Join(t.Root, top), func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		name := filepath.ToSlash(file[len(t.Root)+1:])
		if info, err := entry.Info(); err == nil && !entry.IsDir() && target.Matches(t.Dir+"/"+name) {
			names, size = append(names, name), size+min(info.Size(), largestFile)
		}
		if seen++; seen > mostIgnored || size > 10*largestFile {
			names = nil
			t.gaps.add(tooMany, top)
			return fs.SkipAll
		}
		return nil
	})
	return names
}

// absent lists the names in the call that are not files now. A folder that the call writes counts, unless it has too many files to save.
func (t *taking) absent() (names []string) {
	for _, target := range slices.Concat(t.Footprint.Writes, t.Footprint.Names) {
		name, ok := t.relative(target.Path)
		written := slices.Contains(t.Footprint.Writes, target)
		if !ok || !target.Literal() || slices.Contains(names, name) || !written && t.gaps.reasonFor(name) == "" {
			continue
		}
		if info, err := os.Lstat(filepath.Join(t.Root, name)); errors.Is(err, fs.ErrNotExist) || err == nil && written && info.IsDir() && t.gaps[name] != tooMany {
			names = append(names, name)
		}
	}
	return names
}
