package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/wire"
)

// The client's folder layout:
//
//	<project>/<session>.jsonl
//	<project>/<session>/subagents/**/agent-<id>.jsonl
//	<project>/<session>/tool-results/*
//	<project>/agent-<id>.jsonl           before 2.1

// SavedOutputFolder lies in a session's own folder, and holds the outputs that were too long to send.
const SavedOutputFolder = "tool-results"

const (
	subagentFolder = string(filepath.Separator) + "subagents" + string(filepath.Separator)
	agentPrefix    = "agent-"
)

func isSavedOutput(path string) bool {
	return strings.Contains(filepath.ToSlash(path), "/"+SavedOutputFolder+"/")
}

// A copy that has been on a file system which ignores letter case may come back in another.
func hasSuffixFold(name, suffix string) bool {
	return len(name) >= len(suffix) && strings.EqualFold(name[len(name)-len(suffix):], suffix)
}

func hasPrefixFold(name, prefix string) bool {
	return len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
}

func trimSuffixFold(name, suffix string) string {
	if hasSuffixFold(name, suffix) {
		return name[:len(name)-len(suffix)]
	}
	return name
}

// UncompressedName is a file's name without the suffix of its compression.
func UncompressedName(name string) string {
	return trimSuffixFold(trimSuffixFold(name, ".gz"), ".zst")
}

// IsTranscriptName leaves out the "._" files that macOS adds to copies.
func IsTranscriptName(name string) bool {
	return hasSuffixFold(UncompressedName(name), ".jsonl") && !strings.HasPrefix(name, "._")
}

// stem is a path without its extensions. A main file's stem is the session's own folder.
func stem(path string) string { return trimSuffixFold(UncompressedName(path), ".jsonl") }

// isLoose reports whether the file is a subagent's that lies beside the
// sessions, so that only its content says which one it belongs to.
func (f *File) isLoose() bool {
	return strings.HasPrefix(filepath.Base(f.Path), agentPrefix) && !strings.Contains(f.real, subagentFolder)
}

// locate sets the file's thread, and the own folder of its session as far as its path tells.
func (f *File) locate() {
	name := filepath.Base(stem(f.Path))
	if i := strings.LastIndex(f.real, subagentFolder); i >= 0 && (strings.HasPrefix(name, agentPrefix) || isUUID(filepath.Base(f.real[:i]))) {
		f.AgentID = strings.TrimPrefix(name, agentPrefix)
		f.folder = f.real[:i]
		return
	}
	if f.isLoose() {
		f.AgentID = strings.TrimPrefix(name, agentPrefix)
	}
	f.folder = f.realDir() + name
}

// realDir ends in a separator. Unlike filepath.Dir it spends no time on cleaning a path that is clean.
func (f *File) realDir() string {
	dir, _ := filepath.Split(f.real)
	return dir
}

// peekSessionID reads the first session id in a file. Errors wait for the scan.
func peekSessionID(path string) (id string) {
	const peekBytes, peekLines = 8 << 10, 16
	_ = NewLineReader(peekBytes).Each(File{Path: path}, nil, func(l Line) bool {
		id = wire.SessionID(l.Text)
		return id == "" && l.Number < peekLines
	})
	return id
}

// looseFiles holds the loose subagent files of folders, each by its session's id.
// A folder is listed once, however many of its files were named.
type looseFiles map[string]map[string][]string

func (l looseFiles) in(dir string) map[string][]string {
	if l[dir] == nil {
		l[dir] = map[string][]string{}
		entries, _ := os.ReadDir(dir) // a folder that cannot be listed may still hold a readable file
		for _, entry := range entries {
			if name := entry.Name(); strings.HasPrefix(name, agentPrefix) && IsTranscriptName(name) && entry.Type().IsRegular() {
				id := peekSessionID(filepath.Join(dir, name))
				l[dir][id] = append(l[dir][id], name)
			}
		}
	}
	return l[dir]
}

// companions finds the subagent files of a session that was named by its main file.
func companions(main *File, loose looseFiles) ([]*File, []Problem) {
	dir, name := filepath.Dir(main.Path), filepath.Base(stem(main.Path))
	var files []*File
	var problems []Problem
	if info, err := os.Stat(stem(main.Path)); err == nil && info.IsDir() {
		files, problems = walk(place{path: stem(main.Path), relative: name})
	}
	for _, agent := range loose.in(dir)[name] {
		more, failed := walk(place{path: filepath.Join(dir, agent), relative: agent})
		files, problems = append(files, more...), append(problems, failed...)
	}
	return files, problems
}

// Subagents lists the subagent files beside a main file. One that cannot be found is left out.
func Subagents(main File) (subagents []File) {
	files, _ := companions(&main, looseFiles{})
	for _, file := range files {
		if file.AgentID != "" {
			subagents = append(subagents, *file)
		}
	}
	return subagents
}

// SavedOutputs lists the files in the session's own folder of long outputs, each
// name once. It follows no link, and no path that a transcript names.
func (s *Session) SavedOutputs() (paths []string, problems []Problem) {
	var dirs []string
	for _, file := range s.Files {
		own, _, nested := strings.Cut(file.Path, subagentFolder)
		if file.AgentID == "" {
			own = stem(file.Path)
		}
		if dir := filepath.Join(own, SavedOutputFolder); (nested || file.AgentID == "") && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	listed := map[string]bool{}
	for _, dir := range dirs {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
			continue
		}
		entries, err := os.ReadDir(dir)
		if err != nil {
			problems = append(problems, NewProblem(dir, err))
		}
		for _, entry := range entries {
			if name := UncompressedName(entry.Name()); entry.Type().IsRegular() && !listed[name] {
				listed[name] = true
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths, problems
}

func isUUID(s string) bool {
	return len(s) == 36 && s[8] == '-' && s[13] == '-' && s[18] == '-' && s[23] == '-'
}
