package ingest

import (
	"path"
	"slices"
	"strings"

	"hushlint/ingest/slashpath"
)

var (
	systemTempFolders = []string{"/tmp", "/private/tmp", "/var/tmp", "/var/folders", "/private/var/folders"}
	scratchFolders    = []string{"tmp", ".tmp", "temp", ".cache", ".git", "node_modules"}
	scratchExtensions = []string{".tmp", ".log", ".pid", ".bak"}
)

// IsScratch reports whether a file or folder is, by its path, one that nobody means to keep.
// The folders that hold the project itself do not count: it may well lie in /tmp.
func (s *Session) IsScratch(p string) bool {
	if !s.InProject(p) && slices.ContainsFunc(systemTempFolders, func(temp string) bool { return slashpath.Within(temp, p) }) {
		return true
	}
	names, project := strings.Split(p, "/"), strings.Split(s.Dir, "/")
	for len(names) > 0 && len(project) > 0 && names[0] == project[0] {
		names, project = names[1:], project[1:]
	}
	return len(names) > 0 && slices.Contains(scratchExtensions, path.Ext(p)) ||
		slices.ContainsFunc(names, func(name string) bool { return slices.Contains(scratchFolders, name) })
}
