package config

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"hushlint/ingest/slashpath"
)

// Projects gives several paths one name. Each name has patterns: runs of whole folder names, with wildcards.
type Projects map[string][]string

// NameOf is the name that has the longest pattern to fit a path, or empty if none fits.
func (p Projects) NameOf(project string) (name string) {
	folders, longest := foldersOf(project), 0
	for _, candidate := range slices.Sorted(maps.Keys(p)) {
		for _, pattern := range p[candidate] {
			if len(pattern) > longest && holdsRun(folders, foldersOf(pattern)) {
				name, longest = candidate, len(pattern)
			}
		}
	}
	return name
}

// foldersOf begins with an empty name for a path from the root, which ties such a pattern to the root.
func foldersOf(p string) []string {
	return strings.Split(strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(slashpath.Slashed(p), `\`, "/")), "/"), "/")
}

func holdsRun(folders, patterns []string) bool {
	for ; len(folders) >= len(patterns); folders = folders[1:] {
		if slices.EqualFunc(patterns, folders[:len(patterns)], fitsFolder) {
			return true
		}
	}
	return false
}

func fitsFolder(pattern, folder string) bool {
	fits, _ := path.Match(pattern, folder) // a malformed pattern can still be a folder's very name
	return fits || pattern == folder
}

func (p Projects) check() error {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		for _, pattern := range p[name] {
			if strings.TrimSpace(name) == "" || strings.Trim(pattern, `/\ `) == "" || strings.HasPrefix(pattern, "~") {
				return fmt.Errorf(`projects.%q: %q fits no project; list folders, without ~, as in shop = ["code/shop", "shop-*"]`, name, pattern)
			}
		}
	}
	return nil
}
