// Package slashpath handles the paths in transcripts. They come from any system, so they
// never go through filepath, and are spelled with slashes.
package slashpath

import (
	"cmp"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// HasDrive reports whether p begins as C:/ or C:\ does.
func HasDrive(p string) bool {
	return len(p) >= 3 && p[1] == ':' && 'a' <= p[0]|0x20 && p[0]|0x20 <= 'z' && (p[2] == '/' || p[2] == '\\')
}

// Slashed spells a Windows path with slashes and a capital drive letter. It composes accents
// (NFC), since macOS takes both spellings for one name and its programs write either.
func Slashed(p string) string {
	switch p = norm.NFC.String(p); {
	case HasDrive(p):
		return strings.ToUpper(p[:1]) + strings.ReplaceAll(p[1:], `\`, "/")
	case strings.HasPrefix(p, `\\`):
		return strings.ReplaceAll(p, `\`, "/")
	}
	return p
}

// Resolve makes p absolute, clean and slash-separated, taking it from dir.
func Resolve(dir, home, p string) string {
	p = Slashed(p)
	if HasDrive(dir) {
		p = strings.ReplaceAll(p, `\`, "/")
	}
	switch {
	case p == "":
		return ""
	case p[0] == '/' || HasDrive(p):
		return path.Clean(p)
	case home != "" && (p == "~" || strings.HasPrefix(p, "~/")):
		return path.Join(home, p[1:])
	}
	return path.Join(dir, p)
}

// Clean is [Resolve] for a path that is absolute already, or empty.
func Clean(p string) string { return Resolve("", "", p) }

// Native spells a path as the system it came from does.
func Native(p string) string {
	if HasDrive(p) {
		return strings.ReplaceAll(p, "/", `\`)
	}
	return p
}

// Within reports whether p is dir or lies under it.
func Within(dir, p string) bool {
	rest, ok := strings.CutPrefix(p, strings.TrimSuffix(dir, "/"))
	return ok && (rest == "" || rest[0] == '/')
}

// Relative shortens p to its path from dir, if it lies under dir.
func Relative(dir, p string) string {
	if rest, ok := strings.CutPrefix(p, dir+"/"); ok {
		return rest
	}
	return p
}

// Home guesses a user's home folder from a folder inside it.
func Home(dir string) string {
	if Within("/root", dir) {
		return "/root"
	}
	drive := ""
	if HasDrive(dir) {
		drive, dir = dir[:2], dir[2:]
	}
	for _, parent := range [...]string{"/home/", "/Users/"} {
		if rest, ok := strings.CutPrefix(dir, parent); ok {
			user, _, _ := strings.Cut(rest, "/")
			return drive + parent + user
		}
	}
	return ""
}

var worktreeFolders = [...]string{"/.claude/worktrees/", "/.worktrees/"}

// Repository folds a worktree kept in one of the usual places into its repository.
func Repository(dir string) string {
	for _, folder := range worktreeFolders {
		dir, _, _ = strings.Cut(dir, folder)
	}
	return dir
}

// Project names the project that a working directory belongs to.
func Project(dir string) string { return Native(Repository(Clean(dir))) }

// End is the last names in a path of any system.
func End(p string, names int) string {
	parts := strings.FieldsFunc(p, func(r rune) bool { return r == '/' || r == '\\' })
	return cmp.Or(strings.Join(parts[max(len(parts)-names, 0):], "/"), p)
}
