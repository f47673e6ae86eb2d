package source

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestDefaultRoots(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, c := range []struct {
		config, xdg string
		want        []string
	}{
		{"", "", []string{"~/.claude/projects", "~/.config/claude/projects"}},
		{" , ", "/xdg", []string{"~/.claude/projects", "/xdg/claude/projects"}},
		{"/one, ~/two,", "/xdg", []string{"/one/projects", "~/two/projects"}},
	} {
		t.Setenv("CLAUDE_CONFIG_DIR", c.config)
		t.Setenv("XDG_CONFIG_HOME", c.xdg)
		var got []string
		for _, root := range DefaultRoots() {
			got = append(got, filepath.ToSlash(strings.Replace(root.Path, home, "~", 1)))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("CLAUDE_CONFIG_DIR=%q: got %q, want %q", c.config, got, c.want)
		}
	}
}
