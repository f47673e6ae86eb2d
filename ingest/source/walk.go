package source

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/disk"
	"hushlint/ingest/parallel"
)

var errNotRegular = errors.New("not a regular file; to read a pipe, pass - and send it to standard input")

// A place is a path in three spellings.
type place struct {
	path     string // as the user would type it
	real     string // absolute, with links resolved
	relative string // from the root
}

func (p place) child(name string) place {
	join := func(dir string) string {
		if dir == "" || os.IsPathSeparator(dir[len(dir)-1]) {
			return dir + name
		}
		return dir + string(filepath.Separator) + name
	}
	child := place{path: join(p.path), relative: join(p.relative)}
	child.real = child.path
	if p.real != p.path {
		child.real = join(p.real)
	}
	return child
}

// A folderScan is what was found in one folder, or behind one link.
type folderScan struct {
	files       []*File
	dirs, links []place
	problems    []Problem
}

// walk lists the transcript files at or under a place, a level at a time on all
// cores. Links wait until all else is listed, so a file keeps its own name.
func walk(root place) ([]*File, []Problem) {
	all := folderScan{links: []place{root}}
	visited := map[string]bool{}
	for len(all.dirs)+len(all.links) > 0 {
		level, list := &all.dirs, (*folderScan).readDir
		if len(all.dirs) == 0 {
			level, list = &all.links, (*folderScan).follow
		}
		places := *level
		*level = nil
		scans := make([]folderScan, len(places))
		parallel.OnAllCores(places, func(share iter.Seq2[int, place]) {
			for i, at := range share {
				list(&scans[i], at)
			}
		})
		for i := range scans {
			all.absorb(&scans[i], visited)
		}
	}
	return all.files, all.problems
}

func (l *folderScan) absorb(other *folderScan, visited map[string]bool) {
	l.files = append(l.files, other.files...)
	l.links = append(l.links, other.links...)
	l.problems = append(l.problems, other.problems...)
	for _, dir := range other.dirs {
		if !visited[dir.real] {
			visited[dir.real] = true
			l.dirs = append(l.dirs, dir)
		}
	}
}

func (l *folderScan) follow(link place) {
	info, err := os.Stat(link.path)
	if err == nil && (info.IsDir() || info.Mode().IsRegular()) {
		link.real, err = disk.RealPath(link.path)
	}
	switch {
	case err != nil && !errors.Is(err, fs.ErrPermission) && !link.mayLeadToTranscripts():
	case err != nil:
		l.fail(link.path, err)
	case info.IsDir():
		l.dirs = append(l.dirs, link)
	case link.relative == "" || isWanted(filepath.Base(link.path)):
		l.addFile(link, info)
	}
}

func (l *folderScan) readDir(dir place) {
	entries, err := os.ReadDir(dir.path)
	if err != nil {
		l.fail(dir.path, err)
	}
	for _, entry := range relevant(filepath.Base(dir.path), entries) {
		switch name := entry.Name(); {
		case entry.Type()&fs.ModeSymlink != 0:
			l.links = append(l.links, dir.child(name))
		case entry.IsDir():
			l.dirs = append(l.dirs, dir.child(name))
		case isWanted(name):
			if info, err := entry.Info(); err != nil {
				l.fail(dir.child(name).path, err)
			} else {
				l.addFile(dir.child(name), info)
			}
		}
	}
}

// relevant leaves out the client's folders that hold no transcripts, and can be large.
func relevant(dirName string, entries []fs.DirEntry) []fs.DirEntry {
	if strings.EqualFold(dirName, ".claude") {
		if projects := slices.DeleteFunc(slices.Clone(entries), func(e fs.DirEntry) bool { return !isProjects(e.Name()) }); len(projects) > 0 {
			return projects
		}
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name() == SavedOutputFolder || e.Name() == ".git" })
}

func (l *folderScan) addFile(at place, info fs.FileInfo) {
	if !info.Mode().IsRegular() {
		l.fail(at.path, errNotRegular)
		return
	}
	if packed := packingOf(at.path); packed != nil {
		if err := packed.check(at.path); err != nil {
			l.fail(at.path, err)
		}
		return
	}
	file := &File{Path: at.path, Relative: at.relative, real: at.real, Size: info.Size(), Modified: info.ModTime(), Info: info}
	file.locate()
	l.files = append(l.files, file)
}

func (l *folderScan) fail(path string, err error) {
	l.problems = append(l.problems, NewProblem(path, err))
}
