package settings

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/disk"
	"hushlint/ingest/settings/jsontree"
)

// Consent is what the user has agreed to in the terminal. With -p the client asks for neither, and runs everything.
type Consent struct {
	Trusted    bool
	Unapproved []string // the servers of .mcp.json that were declined, or never approved
}

// Consent reads what the user has agreed to for this project.
func (p *Project) Consent() Consent {
	s := p.readState()
	listed := func(key, name string) bool {
		lists := p.joined(key)
		for _, notes := range s.notes {
			lists = append(lists, notes.Get(key).Items()...)
		}
		return slices.ContainsFunc(lists, func(n jsontree.Node) bool { return n.Text() == name })
	}
	const approveAll = "enableAllProjectMcpServers"
	all := p.option(approveAll).On() || slices.ContainsFunc(s.notes, func(n jsontree.Node) bool { return n.Get(approveAll).Is('t') })

	c := Consent{Trusted: p.trustedBy(s)}
	for _, dir := range lineage(p.Dir) {
		for name := range p.readQuietly(filepath.Join(dir, ".mcp.json")).Get("mcpServers").Members() {
			if listed("disabledMcpjsonServers", name) || !all && !listed("enabledMcpjsonServers", name) {
				c.Unapproved = append(c.Unapproved, name)
			}
		}
	}
	return c
}

// trustedBy reports whether trust was given to Dir or a folder above it. It does not pass into a repository from outside.
func (p *Project) trustedBy(s state) bool {
	folders := lineage(p.Dir)
	if _, err := os.Stat(filepath.Join(p.Root, ".git")); err == nil {
		folders = append(folders[:slices.Index(folders, p.Root)+1], p.repository)
	}
	for dir, notes := range s.top.Get("projects").Members() {
		if notes.Get("hasTrustDialogAccepted").Is('t') && isAmong(dir, folders) {
			return true
		}
	}
	return false
}

// isAmong knows that Windows and macOS have several spellings for one folder. It compares names first, since another project's disk may be asleep.
func isAmong(dir string, folders []string) bool {
	dir = filepath.Clean(nativePath(dir))
	return slices.ContainsFunc(folders, func(ours string) bool { return strings.EqualFold(dir, ours) && disk.Same(dir, ours) })
}
