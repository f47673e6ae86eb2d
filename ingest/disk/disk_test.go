package disk

import (
	"os"
	"path/filepath"
	"testing"
)

func TestLinks(t *testing.T) {
	dir := Resolve(t.TempDir())
	link, dangling := filepath.Join(dir, "link"), filepath.Join(dir, "dangling")
	if os.Symlink(dir, link) != nil || os.Symlink("gone", dangling) != nil {
		t.Skip("links cannot be made here")
	}
	if !Exists(dangling) || Reachable(dangling) {
		t.Error("a link that leads nowhere exists, but is not reachable")
	}
	if !IsFolder(link) || IsFile(link) || !Same(link, dir) || Same(link, dangling) {
		t.Error("a link to a folder counts as that folder")
	}
	missing := filepath.Join(link, "new", "file")
	if got, want := Resolve(missing), filepath.Join(dir, "new", "file"); got != want {
		t.Errorf("Resolve = %s, want %s", got, want)
	}
	if _, err := RealPath(missing); err == nil {
		t.Error("RealPath took a path that does not exist")
	}
}
