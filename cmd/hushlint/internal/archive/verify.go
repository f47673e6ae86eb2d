package archive

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"hushlint/ingest/source"
)

// DamagedFolder lies at the top of an archive, and keeps the copies that were replaced for damage. No command reads it.
const DamagedFolder = ".hushlint-damaged"

// setAside moves a damaged copy to where audits do not meet it. Its bytes may hold what its source no longer does.
func (a *archiver) setAside(path string) error {
	kept := filepath.Join(a.dest, DamagedFolder, strings.TrimPrefix(path, a.dest))
	if err := os.MkdirAll(filepath.Dir(kept), folderMode); err != nil {
		return err
	}
	for n := 1; ; n++ {
		name := kept + "." + strconv.Itoa(n)
		if _, err := os.Lstat(name); err != nil {
			return os.Rename(path, name)
		}
	}
}

// verify reads back every copy in the archive. Those with a source have been repaired by now.
func (a *archiver) verify() {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, folder := range a.folders() {
		// The separator makes the walk follow a folder that is a link. The errors are collected.
		_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				a.countChecked(path, false, err)
			} else if entry.Type().IsRegular() && strings.HasSuffix(path, copySuffix) {
				group.Go(func() error {
					replaced, err := a.check(folder, path)
					a.countChecked(path, replaced, err)
					return nil
				})
			}
			return nil
		})
	}
	_ = group.Wait() // none fails
}

// check sets a damaged copy aside if the next generation holds a whole one, which is how the first release replaced it.
func (a *archiver) check(folder, path string) (replaced bool, err error) {
	c := codecs.Get().(*codec)
	defer codecs.Put(c)
	if err = c.unpack(path, io.Discard); !errors.Is(err, errDamaged) {
		return false, err
	}
	project, relative, _ := strings.Cut(path[len(folder)+1:], string(filepath.Separator))
	project, generation := splitGeneration(project)
	if c.unpack(filepath.Join(folder, joinGeneration(project, generation+1), relative), io.Discard) != nil {
		return false, err
	}
	err = a.setAside(path)
	return err == nil, err
}

func (a *archiver) countChecked(path string, replaced bool, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case err != nil:
		a.result.Unsound = append(a.result.Unsound, newProblem(path, err))
	case replaced:
		a.result.Superseded++
	default:
		a.result.Sound++
	}
}

// newProblem words an error without repeating the path.
func newProblem(path string, err error) source.Problem {
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == path {
		err = failure.Err
	}
	return source.Problem{Path: path, Err: err}
}
