package source

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/wire"
)

// A Bundle is the files that one project folder holds for one session. The
// Relative of each is its uncompressed name from that folder.
type Bundle struct {
	Person      string
	Project     string // the folder's name
	Transcripts []File // the main thread's first

	folder string // the session's own
}

// Bundles lists what is worth keeping of the sessions under the roots that pick returns.
// It leaves out all that lies in the folder except, which must be a [RealPath].
func Bundles(roots []Root, except string, pick func(*Listing) []*Session) (*Listing, []*Bundle) {
	listing := &Listing{Roots: roots}
	files := listing.listAll()
	sessionFolders := make(map[string]bool, len(files))
	for _, file := range files {
		sessionFolders[stem(file.Path)] = true
	}
	listing.join(slices.DeleteFunc(files, func(f *File) bool {
		return strings.HasPrefix(f.real, except+string(filepath.Separator)) || f.leavesSession(sessionFolders)
	}), nil)

	var bundles []*Bundle
	byFolder := map[string]*Bundle{}
	for _, source := range pick(listing) {
		for _, file := range source.Files {
			folder := file.folder
			if byFolder[folder] == nil {
				byFolder[folder] = &Bundle{Person: source.Person, Project: filepath.Base(filepath.Dir(folder)), folder: folder}
				bundles = append(bundles, byFolder[folder])
			}
			b := byFolder[folder]
			file.Relative = b.name(filepath.Join(filepath.Dir(file.real), filepath.Base(stem(file.Path))+".jsonl"))
			b.Transcripts = append(b.Transcripts, file)
		}
	}
	return listing, bundles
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
	name, _ := filepath.Rel(filepath.Dir(b.folder), UncompressedName(path)) // both are absolute
	return name
}

// SideFiles lists what the client keeps beside the transcripts. It follows no link.
func (b *Bundle) SideFiles() (files []File, problems []Problem) {
	_ = filepath.WalkDir(b.folder, func(path string, entry fs.DirEntry, err error) error { // the errors are collected
		if err == nil && entry.Type().IsRegular() && isSideFile(filepath.ToSlash(UncompressedName(path[len(b.folder):]))) {
			var info fs.FileInfo
			if info, err = entry.Info(); err == nil {
				files = append(files, File{Path: path, Relative: b.name(path), Size: info.Size(), Modified: info.ModTime()})
			}
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			problems = append(problems, NewProblem(path, err))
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
	if name := filepath.Base(f.real); IsTranscriptName(name) && (isUUID(stem(name)) || strings.HasPrefix(name, agentPrefix)) {
		return f.Size > 0, nil
	}
	var decoder wire.Decoder
	err = NewLineReader(SmallBuffer).Each(*f, nil, func(l Line) bool {
		decoder.Decode(l.Text, func(r *wire.Record) { is = is || r.IsConversation() })
		return !is
	})
	return is, err
}

// TeamFolder is where, in a team folder, a person's projects are found again under that name.
// The projects of nobody in particular lie at the top.
func TeamFolder(person string) (folder string, ok bool) {
	return filepath.Join(person, "projects"), isPersonFolder(person)
}
