package ingest

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// A Bundle is the files that one project folder holds for one session. The
// Relative of each is its uncompressed name from that folder.
type Bundle struct {
	Person      string
	Project     string // the folder's name
	Transcripts []File // the main thread's first

	folder string // the session's own
}

// Bundles lists what is worth keeping under the roots, and opens files only to apply a
// filter. It leaves out all that lies in the folder except, which must be a [RealPath].
func Bundles(roots []Root, filter Filter, except string) (*Found, []*Bundle) {
	found := &Found{Roots: roots}
	files := found.listAll()
	sessionFolders := make(map[string]bool, len(files))
	for _, file := range files {
		sessionFolders[stem(file.Path)] = true
	}
	found.join(slices.DeleteFunc(files, func(f File) bool {
		return strings.HasPrefix(f.real, except+string(filepath.Separator)) || f.leavesSession(sessionFolders)
	}))

	var bundles []*Bundle
	byFolder := map[string]*Bundle{}
	for _, source := range found.pick(filter) {
		for _, file := range source.Files {
			folder := file.locate()
			if byFolder[folder] == nil {
				byFolder[folder] = &Bundle{Person: source.Person, Project: filepath.Base(filepath.Dir(folder)), folder: folder}
				bundles = append(bundles, byFolder[folder])
			}
			b := byFolder[folder]
			file.Relative = b.name(filepath.Join(filepath.Dir(file.real), filepath.Base(stem(file.Path))+".jsonl"))
			b.Transcripts = append(b.Transcripts, file)
		}
	}
	return found, bundles
}

// pick lists the sources with a session that the filter picks. One that cannot be read is among the Problems.
func (f *Found) pick(filter Filter) []*Source {
	if filter == (Filter{}) {
		return f.Sources
	}
	sources := filter.Sources(f)
	scanned := Scan(sources, Options{Need: UsageOnly}, func(*Session) {})
	f.Problems = append(f.Problems, scanned.Problems...)
	picked := map[string]bool{}
	for _, session := range filter.Sessions(scanned) {
		picked[session.Files[0]] = true
	}
	return slices.DeleteFunc(sources, func(s *Source) bool { return !picked[s.Files[0].Path] })
}

// leavesSession reports whether the file was reached through a link inside a session's own folder.
func (f *File) leavesSession(sessionFolders map[string]bool) bool {
	dir := f.Path
	for range strings.Count(f.Relative, string(filepath.Separator)) {
		dir = filepath.Dir(dir)
		name := filepath.Base(dir)
		if (sessionFolders[dir] || isUUID(name)) && !strings.HasSuffix(f.real, name+f.Path[len(dir):]) {
			return true
		}
	}
	return false
}

func (b *Bundle) name(path string) string {
	name, _ := filepath.Rel(filepath.Dir(b.folder), uncompressedName(path)) // both are absolute
	return name
}

// SideFiles lists what the client keeps beside the transcripts. It follows no link.
func (b *Bundle) SideFiles() (files []File, problems []Problem) {
	_ = filepath.WalkDir(b.folder, func(path string, entry fs.DirEntry, err error) error { // the errors are collected
		if err == nil && entry.Type().IsRegular() && isSideFile(filepath.ToSlash(uncompressedName(path[len(b.folder):]))) {
			var info fs.FileInfo
			if info, err = entry.Info(); err == nil {
				files = append(files, File{Path: path, Relative: b.name(path), Size: info.Size(), Modified: info.ModTime()})
			}
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			problems = append(problems, newProblem(path, err))
		}
		return nil
	})
	return files, problems
}

// isSideFile takes a path from a session's own folder.
func isSideFile(path string) bool {
	if strings.HasPrefix(path, "/subagents/") {
		return strings.HasSuffix(path, ".meta.json") || strings.HasSuffix(path, ".jsonl.record")
	}
	return strings.HasPrefix(path, "/"+SavedOutputFolder+"/") || path == "/custom-title.json"
}

// IsTranscript tells a transcript from other JSONL, such as the history of
// prompts. A file that the client named needs no reading, and may be damaged.
func (f *File) IsTranscript() (is bool, err error) {
	if name := filepath.Base(f.real); isTranscriptName(name) && (isUUID(stem(name)) || strings.HasPrefix(name, agentPrefix)) {
		return f.Size > 0, nil
	}
	err = newLineReader(nil).eachLineOf(f.Path, nil, func(l line) bool {
		is = findConversation(l.text, new(wireRecord))
		return !is
	})
	return is, err
}

// TeamFolder is where, in a team folder, a person's projects are found again under that name.
// The projects of nobody in particular lie at the top.
func TeamFolder(person string) (folder string, ok bool) {
	return filepath.Join(person, "projects"), isPersonFolder(person)
}
