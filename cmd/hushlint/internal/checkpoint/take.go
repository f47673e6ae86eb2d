package checkpoint

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hushlint/ingest/disk"
	"hushlint/ingest/receipt"
	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
)

// The limits of one checkpoint.
const (
	largestFile  = 10 << 20 // about a quarter of a second of git's time
	mostNewBytes = 1 << 30
	mostIgnored  = 1000 // files of one ignored folder: more are a build's output, and not made by hand
	mostDated    = 100  // files besides the ignored ones; git may have ignored these until now
)

// A Moment is when a checkpoint is taken.
type Moment struct {
	Session   string
	Call      string          // empty at the end of a turn
	Dir       string          // the project's folder as the footprint spells it
	WorkDir   string          // where the call runs, spelled likewise
	Footprint shell.Footprint // what the call names is saved even if git ignores it
}

// Take saves the project's files as they are now.
func (p Project) Take(ctx context.Context, m Moment) (receipt.Receipt, error) {
	if store := disk.Resolve(p.dir); slashpath.Within(filepath.ToSlash(p.Root), filepath.ToSlash(store)) {
		return receipt.Receipt{}, fmt.Errorf("%s holds the store itself; start Claude Code in a project's own folder", p.Root)
	}
	if _, err := os.Stat(p.Root); err != nil {
		return receipt.Receipt{}, err
	}
	unlock, err := p.lock(ctx)
	if err != nil {
		return receipt.Receipt{}, err
	}
	defer unlock()
	t := taking{Project: p, Moment: m, gaps: gaps{}, since: map[string]int64{}}
	begun := time.Now()
	if err := t.choose(ctx); err != nil {
		return receipt.Receipt{}, err
	}
	e := entry{Time: begun, Session: m.Session, Call: m.Call, Absent: t.absent(), Since: t.since}
	if e.Tree, err = t.writeTree(ctx); err != nil {
		return receipt.Receipt{}, err
	}
	if e.Gaps, err = p.saveGaps(t.gaps); err != nil {
		return receipt.Receipt{}, err
	}
	return t.receipt(e.Tree), p.record(e)
}

// HasCheckpoints reports whether any was ever taken of the project.
func (p Project) HasCheckpoints() bool { return disk.Exists(p.path("git")) }

func (p Project) git() git { return git{dir: p.path("git"), workTree: p.Root} }

// A taking is one checkpoint under way.
type taking struct {
	Project
	Moment
	gaps               gaps
	add, drop, private []string
	since              map[string]int64
	newBytes           int64
}

func (t *taking) writeTree(ctx context.Context) (string, error) {
	g := t.git()
	if len(t.drop) > 0 {
		if _, err := g.run(ctx, joinNames(t.drop), "update-index", "--force-remove", "-z", "--stdin"); err != nil {
			return "", err
		}
	}
	if len(t.add) > 0 {
		if _, err := g.run(ctx, joinNames(t.add), "update-index", "--add", "--remove", "--replace", "-z", "--stdin"); err != nil {
			return "", err
		}
	}
	if len(t.private) > 0 {
		if err := appendTo(t.path("private"), joinNames(t.private)); err != nil {
			return "", err
		}
	}
	tree, err := g.run(ctx, "", "write-tree", "--missing-ok") // git has just written them, and need not look for each
	return strings.TrimSpace(tree), err
}

// receipt names all that is left out of what the call writes, and the first few of the rest.
func (t *taking) receipt(tree string) receipt.Receipt {
	const few = 5
	r := receipt.Receipt{ID: tree[:min(len(tree), 8)]}
	var others []string
	for _, name := range slices.Sorted(maps.Keys(t.gaps)) {
		p := t.Dir + "/" + name
		switch {
		case slashpath.Within(p, t.WorkDir): // such as a worktree
			r.LeftOut = append(r.LeftOut, name)
		case t.gaps[name] == ignored:
		case slices.ContainsFunc(t.Footprint.Writes, func(w shell.Target) bool { return w.Matches(p) || slashpath.Within(p, w.Path) }):
			r.LeftOut = append(r.LeftOut, name)
		default:
			others = append(others, name)
		}
	}
	if len(r.LeftOut) > 4*few {
		r.LeftOut, others = []string{"."}, nil
	}
	shown := min(len(others), max(few-len(r.LeftOut), 0))
	r.LeftOut, r.More = append(r.LeftOut, others[:shown]...), len(others)-shown
	return r
}
