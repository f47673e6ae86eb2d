package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hushlint/detectors/rollback"
)

// KeptDays is how long checkpoints are kept, and what a restore overwrote. They may hold secrets.
const KeptDays = 14

// Projects lists the projects that have a part in the store, by their paths.
func (s Store) Projects() (projects []Project, err error) {
	folders, err := os.ReadDir(s.Dir)
	for _, folder := range folders {
		dir := filepath.Join(s.Dir, folder.Name())
		if root, err := os.ReadFile(filepath.Join(dir, "project")); err == nil {
			projects = append(projects, Project{string(root), dir})
		}
	}
	slices.SortFunc(projects, func(a, b Project) int { return strings.Compare(a.Root, b.Root) })
	return projects, unlessMissing(err)
}

// Expire removes what is older than KeptDays. It does the work once a day, however often it is called.
func (s Store) Expire(ctx context.Context, now time.Time) error {
	stamp, today := filepath.Join(s.Dir, "expired"), now.UTC().Format(time.DateOnly)
	if last, _ := os.ReadFile(stamp); string(last) == today { // a missing stamp is an old one
		return nil
	}
	if err := os.WriteFile(stamp, []byte(today), 0o600); err != nil {
		return unlessMissing(err)
	}
	projects, err := s.Projects()
	for _, p := range projects {
		err = errors.Join(err, p.expire(ctx, now.UTC().AddDate(0, 0, -KeptDays).Format(time.DateOnly)))
	}
	return err
}

func (p Project) expire(ctx context.Context, firstDay string) error {
	unlock, err := p.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	isOld := func(name string) bool { return name < firstDay } // both kinds of name begin with their day
	days, daysGone, errDays := p.removeFrom("log", isOld)
	undos, _, errUndos := p.removeFrom("undo", isOld)
	switch err := errors.Join(errDays, errUndos); {
	case err != nil:
		return err
	case days+undos == 0:
		return os.RemoveAll(p.dir)
	case days == 0:
		return os.RemoveAll(p.path("git"))
	case daysGone > 0:
		return p.prune(ctx)
	}
	return nil
}

func (p Project) removeFrom(folder string, unwanted func(name string) bool) (kept, removed int, err error) {
	files, err := os.ReadDir(p.path(folder))
	for _, file := range files {
		if unwanted(file.Name()) {
			err = errors.Join(err, os.Remove(p.path(folder, file.Name())))
			removed++
		}
	}
	return len(files) - removed, removed, err
}

// prune removes the content that no checkpoint of the log holds.
func (p Project) prune(ctx context.Context) error {
	entries, err := p.entries()
	if err != nil {
		return err
	}
	var refs strings.Builder
	inUse := map[string]bool{}
	for _, e := range entries {
		if !inUse[e.Tree] {
			fmt.Fprintf(&refs, "%s refs/checkpoints/%[1]s\n", e.Tree)
		}
		inUse[e.Tree], inUse[e.Gaps] = true, true
	}
	if err := os.WriteFile(p.path("git", "packed-refs"), []byte(refs.String()), 0o600); err != nil {
		return err
	}
	if _, err := (git{dir: p.path("git"), workTree: p.dir}).run(ctx, "", "prune", "--expire=now"); err != nil {
		return err
	}
	_, _, err = p.removeFrom("gaps", func(name string) bool { return !inUse[name] })
	return err
}

// Clear removes the project's part of the store.
func (p Project) Clear(ctx context.Context) error {
	unlock, err := p.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	return os.RemoveAll(p.dir)
}

// Describe sums up what the store holds of the project.
func (p Project) Describe() (rollback.Stored, error) {
	entries, err := p.entries()
	if err != nil {
		return rollback.Stored{}, err
	}
	stored := rollback.Stored{Project: p.Root, Checkpoints: len(entries), LastRestore: p.lastUndo()}
	if len(entries) > 0 {
		last := entries[len(entries)-1]
		stored.Oldest, stored.Newest = entries[0].Time, last.Time
		g, err := p.loadGaps(last.Gaps)
		if err != nil {
			return stored, err
		}
		for _, name := range slices.Sorted(maps.Keys(g)) {
			if g[name] != ignored {
				stored.LeftOut = append(stored.LeftOut, rollback.LeftOut{Name: name, Why: explain(g[name])})
			}
		}
	}
	err = filepath.WalkDir(p.dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				stored.Bytes += info.Size()
			}
		}
		return unlessMissing(err)
	})
	return stored, err
}
