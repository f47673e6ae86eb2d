package settings

import (
	"slices"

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
		if isAmong(dir, []string{p.Dir, p.repository}) {
			s.notes = append(s.notes, notes)
		}
	}
	return s
}

func (s state) importsApproved() bool {
	return slices.ContainsFunc(s.notes, func(n jsontree.Node) bool { return n.Get("hasClaudeMdExternalIncludesApproved").Is('t') })
}
