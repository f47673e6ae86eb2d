package worktree

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Spelling is a name as the disk has it. The facts compose accents, but on Linux a decomposed name is another file.
func (t *Tree) Spelling(name string) string {
	if norm.NFD.IsNormalString(name) {
		return name
	}
	parts := strings.Split(name, "/")
	exists := func(count int) bool {
		_, err := t.root.Lstat(strings.Join(parts[:count], "/"))
		return err == nil
	}
	for i, part := range parts {
		if exists(i + 1) {
			continue
		}
		if parts[i] = norm.NFD.String(part); !exists(i + 1) {
			parts[i] = part
			break
		}
	}
	return strings.Join(parts, "/")
}
