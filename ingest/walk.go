package ingest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
)

var (
	errNotRegular = errors.New("not a regular file; to read a pipe, pass - and send it to standard input")
)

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
	return place{join(p.path), join(p.real), join(p.relative)}
}

// A walker lists the transcript files under one root, on all cores.
type walker struct {
	pool errgroup.Group

	mu       sync.Mutex
	visited  map[string]bool
	links    []place
	files    []File
	problems []Problem
}

// walk lists the files at or under the given places. Links wait until all else
// is listed, so which of its names a file gets never depends on timing.
func walk(places ...place) ([]File, []Problem) {
	w := &walker{visited: map[string]bool{}, links: places}
	w.pool.SetLimit(runtime.GOMAXPROCS(0))
	for len(w.links) > 0 {
		links := w.links
		w.links = nil
		slices.SortFunc(links, func(a, b place) int { return strings.Compare(a.path, b.path) })
		for _, link := range links {
			w.follow(link)
			_ = w.pool.Wait() // the tasks return no errors
		}
	}
	return w.files, w.problems
}

func (w *walker) follow(link place) {
	info, err := os.Stat(link.path)
	if err == nil && (info.IsDir() || info.Mode().IsRegular()) {
		link.real, err = realPath(link.path)
	}
	switch {
	case err != nil:
		w.fail(link.path, err)
	case info.IsDir():
		w.readDir(link)
	case link.relative == "" || isTranscriptName(filepath.Base(link.path)):
		w.addFile(link, info)
	}
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func (w *walker) readDir(dir place) {
	if !w.firstVisit(dir.real) {
		return
	}
	entries, err := os.ReadDir(dir.path)
	if err != nil {
		w.fail(dir.path, err)
	}
	for _, entry := range relevant(filepath.Base(dir.path), entries) {
		switch name := entry.Name(); {
		case entry.Type()&fs.ModeSymlink != 0:
			w.mu.Lock()
			w.links = append(w.links, dir.child(name))
			w.mu.Unlock()
		case entry.IsDir():
			child := dir.child(name)
			if !w.pool.TryGo(func() error { w.readDir(child); return nil }) {
				w.readDir(child)
			}
		case isTranscriptName(name):
			if info, err := entry.Info(); err != nil {
				w.fail(dir.child(name).path, err)
			} else {
				w.addFile(dir.child(name), info)
			}
		}
	}
}

// relevant leaves out the client's folders that hold no transcripts, and can be large.
func relevant(dirName string, entries []fs.DirEntry) []fs.DirEntry {
	if dirName == ".claude" {
		if i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "projects" }); i >= 0 {
			return entries[i : i+1]
		}
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name() == SavedOutputFolder || e.Name() == ".git" })
}

func (w *walker) firstVisit(dir string) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	first := !w.visited[dir]
	w.visited[dir] = true
	return first
}

func (w *walker) addFile(at place, info fs.FileInfo) {
	if !info.Mode().IsRegular() {
		w.fail(at.path, errNotRegular)
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.files = append(w.files, File{Path: at.path, Relative: at.relative, real: at.real, Size: info.Size(), Modified: info.ModTime()})
}

func (w *walker) fail(path string, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.problems = append(w.problems, newProblem(path, err))
}
