package slashpath

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// IgnoresCase reports whether a folder lies on Windows or macOS, where names in another letter case mean the same file.
func IgnoresCase(dir string) bool {
	return HasDrive(dir) || Within("/Users", dir) || Within("/Volumes", dir) || Within("/private", dir)
}

// Respell writes the start of p as dir does, if p lies in dir under another spelling: in another letter case,
// as Git Bash's /c/x for C:/x, or by way of macOS's links from /tmp and /var to /private.
func Respell(dir, p string) string {
	other := p
	switch rest, isPrivate := strings.CutPrefix(p, "/private/"); {
	case HasDrive(dir) && len(p) > 2 && p[0] == '/' && p[2] == '/':
		other = p[1:2] + ":" + p[2:]
	case Within("/private", dir) && (Within("/tmp", p) || Within("/var", p)):
		other = "/private" + p
	case isPrivate && (Within("/tmp", dir) || Within("/var", dir)):
		other = "/" + rest
	}
	if len(other) >= len(dir) && IgnoresCase(dir) && strings.EqualFold(other[:len(dir)], dir) {
		other = dir + other[len(dir):]
	}
	if Within(dir, other) {
		return other
	}
	return p
}

// FromProject is p's path from the top of the project that dir is the top of, or of one of its worktrees.
func FromProject(dir, p string) (file string, ok bool) {
	dir = Repository(dir)
	file, ok = strings.CutPrefix(Respell(dir, p), strings.TrimSuffix(dir, "/")+"/")
	for _, folder := range worktreeFolders {
		if rest, inWorktree := strings.CutPrefix(file, folder[1:]); inWorktree {
			_, file, _ = strings.Cut(rest, "/")
		}
	}
	return file, ok
}

// MatchesPattern matches a relative path as .gitignore does: a bare name matches at any depth, and a folder matches all in it.
func MatchesPattern(pattern, file string) bool {
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	return IsTame(pattern) && doublestar.MatchUnvalidated(strings.TrimSuffix(strings.Trim(strings.TrimPrefix(pattern, "./"), "/"), "/**")+"/**", file)
}

// IsTame refuses a pattern that could take exponential time to match.
func IsTame(pattern string) bool {
	return strings.Count(pattern, "{") <= 4 && strings.Count(pattern, "*") <= 16
}
