package source

import (
	"path/filepath"
	"slices"
	"strings"
)

// mayLeadToTranscripts reports whether a link stands where a transcript, or a folder of them, would.
// Any other may dangle: rsync copies a linked memory folder or CLAUDE.md as a link.
func (p place) mayLeadToTranscripts() bool {
	dir, name := filepath.Dir(p.path), filepath.Base(p.path)
	switch {
	case p.relative == "", IsTranscriptName(name), isUUID(name), strings.EqualFold(filepath.Base(dir), "projects"):
		return true
	case p.relative == name: // a person's folder, say
		return name != "memory" && filepath.Ext(name) == "" || name == ".claude" || len(Root{Path: dir}.people()) > 0 && filepath.Ext(name) != ".md"
	}
	return slices.Contains([]string{"projects", "subagents", ".claude", "claude", ".config"}, strings.ToLower(name))
}
