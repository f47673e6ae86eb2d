package settings

import (
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/settings/jsontree"
)

// state is the client's .claude.json.
type state struct {
	top   jsontree.Node
	notes []jsontree.Node // on this project
}

func (p *Project) readState() state {
	s := state{top: p.readJSON(p.state, 0)}
	for dir, notes := range s.top.Get("projects").Members() {
		// Windows and macOS know one folder by several spellings. The names are compared first, since another project's disk may be asleep.
		dir = filepath.Clean(nativePath(dir))
		if slices.ContainsFunc([]string{p.Dir, p.repository}, func(ours string) bool { return strings.EqualFold(dir, ours) && sameFile(dir, ours) }) {
			s.notes = append(s.notes, notes)
		}
	}
	return s
}

func (s state) importsApproved() bool {
	return slices.ContainsFunc(s.notes, func(n jsontree.Node) bool { return n.Get("hasClaudeMdExternalIncludesApproved").Is('t') })
}
