// Package source finds transcript files, joins them into sessions, opens them and splits them into lines.
package source

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hushlint/ingest/parallel"
)

// A File is one transcript file.
type File struct {
	Path     string // as the user would type it
	Relative string // from its root; empty if the root is the file itself
	AgentID  string // empty for a main thread
	Size     int64
	Modified time.Time
	Stream   io.Reader   // read in place of Path, if set
	Info     fs.FileInfo // as the search found it; nil for a stream

	real   string
	folder string // the own folder of its session
	root   int
	active time.Time // Modified, unless that lay before the window and was checked
}

// Real is the file's absolute path, with links resolved.
func (f *File) Real() string { return f.real }

// A Session is the files of one session.
type Session struct {
	Name     string // the session's id, else the main file's name
	Person   string
	Files    []File // the main thread's first; copies of one thread are adjacent, the fullest first
	Size     int64
	Modified time.Time // the last write to any of the files; before the window, their last record

	// Blank is set by whoever reads the files and finds no transcript in them.
	Blank bool

	roots  []int
	listed map[string]*Session // all that were found with it, by id
}

// A Listing is the result of a search for transcripts.
type Listing struct {
	Roots    []Root
	Sources  []*Session
	Problems []Problem
}

// Discover finds the transcript files under the roots and joins them into
// sessions. Of a file that ends before since, it reads only the end.
func Discover(roots []Root, since time.Time) *Listing {
	listing := &Listing{Roots: roots}
	files := listing.listAll()
	dateFiles(files, since)
	identifyLoose(files, since)
	listing.join(files, identifyRenamed(files))
	return listing
}

func (l *Listing) listAll() []*File {
	var files []*File
	loose := looseFiles{}
	for i, root := range l.Roots {
		listed := l.list(root, loose)
		for j := range listed {
			listed[j].root = i
		}
		files = append(files, listed...)
	}
	if len(l.Roots) > 1 { // one root's order is fixed already; the order of several must not matter
		slices.SortFunc(files, func(a, b *File) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.root-b.root) })
	}
	SortProblems(l.Problems)
	return files
}

func (l *Listing) list(root Root, loose looseFiles) []*File {
	if root.Stream != nil {
		stream := &File{Path: root.Path, real: root.Path, Stream: root.Stream, Modified: time.Now()}
		stream.locate()
		return []*File{stream}
	}
	var files []*File
	for _, path := range root.paths() {
		files = append(files, l.listPath(path, root, loose)...)
	}
	return files
}

func (l *Listing) listPath(path string, root Root, loose looseFiles) []*File {
	files, problems := walk(place{path: path})
	if root.Guessed && len(problems) == 1 && len(files) == 0 && errors.Is(problems[0].Err, fs.ErrNotExist) {
		return nil
	}
	if len(files) == 1 && files[0].Relative == "" {
		more, failed := companions(files[0], loose)
		files, problems = append(files, more...), append(problems, failed...)
	}
	l.Problems = append(l.Problems, problems...)
	return files
}

func identifyLoose(files []*File, since time.Time) {
	loose := slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return !f.isLoose() })
	if len(loose) == 0 {
		return
	}
	fresh := map[string]bool{}
	for i := range files {
		if !files[i].active.Before(since) {
			fresh[files[i].realDir()] = true
		}
	}
	parallel.OnAllCores(loose, func(share iter.Seq2[int, *File]) {
		for _, file := range share {
			if fresh[file.realDir()] {
				if id := peekSessionID(file.Path); id != "" {
					file.folder = file.realDir() + id
				}
			}
		}
	})
}

// join groups files by session. A session's id joins them across folders: a
// worktree's subagent lands in another project, and an archive holds a copy.
func (l *Listing) join(files []*File, idOfFolder map[string]string) {
	bySession, byFile := make(map[string]*Session, len(files)), make(map[string]*Session, len(files))
	for _, file := range files {
		if source, listed := byFile[file.real]; listed {
			source.roots = append(source.roots, file.root)
			continue
		}
		key := file.folder
		name := cmp.Or(idOfFolder[key], filepath.Base(key))
		if isUUID(name) {
			name = strings.ToLower(name)
			key = name
		}
		source := bySession[key]
		if source == nil {
			source = &Session{Name: name, listed: bySession}
			bySession[key] = source
			l.Sources = append(l.Sources, source)
		}
		byFile[file.real] = source
		source.add(*file, l.Roots[file.root])
	}
	for _, source := range l.Sources {
		slices.SortStableFunc(source.Files, readingOrder)
	}
}

// Paths lists the paths of the files.
func (s *Session) Paths() []string {
	paths := make([]string, len(s.Files))
	for i := range paths {
		paths[i] = s.Files[i].Path
	}
	return paths
}

// HasID reports whether Name is a session id, as the client names its files.
func (s *Session) HasID() bool { return isUUID(s.Name) }

func (s *Session) add(file File, root Root) {
	s.Files = append(s.Files, file)
	s.Person = cmp.Or(s.Person, root.personOf(file.Relative))
	s.Size += file.Size
	s.roots = append(s.roots, file.root)
	if file.active.After(s.Modified) {
		s.Modified = file.active
	}
}

// People lists everyone whom the arguments or a team folder name, in order. A
// team member whose folder holds no transcripts is listed too.
func (l *Listing) People() []string {
	var people []string
	for _, root := range l.Roots {
		people = append(people, root.people()...)
	}
	slices.Sort(people)
	return slices.Compact(people)
}

// EmptyRoots lists the roots under which no transcript was listing, as far as the
// sources have been scanned. Those that could not be read are in Problems instead.
func (l *Listing) EmptyRoots() []Root {
	held := make([]bool, len(l.Roots))
	for _, source := range l.Sources {
		for _, root := range source.roots {
			held[root] = held[root] || !source.Blank
		}
	}
	var empty []Root
	for i, root := range l.Roots {
		if !held[i] && !slices.ContainsFunc(l.Problems, func(p Problem) bool { return p.Path == filepath.Clean(root.Path) }) {
			empty = append(empty, root)
		}
	}
	return empty
}

// NewestFirst returns the sources in order of their last write, the latest first.
func NewestFirst(sources []*Session) []*Session {
	return slices.SortedStableFunc(slices.Values(sources), func(a, b *Session) int { return b.Modified.Compare(a.Modified) })
}
