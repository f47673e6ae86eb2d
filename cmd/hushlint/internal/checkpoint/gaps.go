package checkpoint

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"hushlint/cmd/hushlint/internal/atomicfile"
	"hushlint/ingest/disk"
)

// Why a path is left out of a checkpoint. The values are stored.
const (
	ignored    = "i"
	tooLarge   = "l"
	tooMany    = "m"
	unreadable = "u"
)

// gaps are the files and folders that a checkpoint leaves out, each with the reason.
// Without them, a file that git has ceased to ignore would look new, and a restore would remove it.
type gaps map[string]string

// reasonFor is empty if the checkpoint would hold a file of that name.
func (g gaps) reasonFor(name string) string {
	for ; name != "."; name = path.Dir(name) {
		if reason := g[name]; reason != "" {
			return reason
		}
	}
	return ""
}

func (g gaps) add(reason string, names ...string) {
	for _, name := range names {
		g[strings.TrimSuffix(name, "/")] = reason
	}
}

func (p Project) saveGaps(g gaps) (id string, err error) {
	var list strings.Builder
	for _, name := range slices.Sorted(maps.Keys(g)) {
		list.WriteString(g[name] + name + "\x00")
	}
	if id = digest([]byte(list.String())); disk.Exists(p.path("gaps", id)) {
		return id, nil
	}
	return id, atomicfile.Write(p.path("gaps", id), 0o600, func(w io.Writer) error {
		_, err := io.WriteString(w, list.String())
		return err
	})
}

func (p Project) loadGaps(id string) (gaps, error) {
	list, err := os.ReadFile(p.path("gaps", id))
	g := gaps{}
	for _, item := range splitNames(string(list)) {
		g[item[1:]] = item[:1]
	}
	return g, err
}

func explain(reason string) string {
	switch reason {
	case tooLarge:
		return fmt.Sprintf("larger than %d MB", largestFile>>20)
	case tooMany:
		return "in a large folder that git ignores"
	case unreadable:
		return "not readable"
	}
	return "ignored by git"
}
