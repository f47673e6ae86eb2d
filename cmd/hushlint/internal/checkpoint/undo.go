package checkpoint

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"hushlint/cmd/hushlint/internal/atomicfile"
	"hushlint/detectors/rollback"
	"hushlint/ingest/disk"
)

// An overwritten is a file as a restore found it. Names and content are bytes, since neither need be UTF-8.
type overwritten struct {
	Name    []byte        `json:"name"`
	Kind    rollback.Kind `json:"kind"`
	Perm    fs.FileMode   `json:"perm"`
	Content []byte        `json:"content"`
	Written string        `json:"written"` // the digest of what the restore put there
}

// SaveUndo keeps what the changes are about to overwrite. It needs no git.
func (p Project) SaveUndo(ctx context.Context, changes []rollback.Change) (id string, err error) {
	unlock, err := p.lock(ctx)
	if err != nil {
		return "", err
	}
	defer unlock()
	id = time.Now().UTC().Format(time.DateOnly) + "-" + strings.ToLower(rand.Text()[:8])
	return id, atomicfile.Write(p.path("undo", id+".jsonl"), 0o600, func(w io.Writer) error {
		for _, c := range changes {
			saved := overwritten{[]byte(c.Name), c.Now.Kind, c.Now.Perm, []byte(c.Now.Content), digest([]byte(c.Then.Content))}
			if err := json.NewEncoder(w).Encode(saved); err != nil {
				return err
			}
		}
		return nil
	})
}

// lastUndo is the id of the latest restore, for one whose output was lost or cut short.
func (p Project) lastUndo() (id string) {
	var latest time.Time
	files, _ := os.ReadDir(p.path("undo")) // with none there is nothing to name
	for _, file := range files {
		name, isUndo := strings.CutSuffix(file.Name(), ".jsonl")
		if info, err := file.Info(); err == nil && isUndo && info.ModTime().After(latest) {
			id, latest = name, info.ModTime()
		}
	}
	return id
}

// FindUndo returns the project in which the restore of this id was made.
func (s Store) FindUndo(id string) (Project, error) {
	projects, err := s.Projects()
	if err != nil {
		return Project{}, err
	}
	for _, p := range projects {
		if id == filepath.Base(id) && disk.Exists(p.path("undo", id+".jsonl")) {
			return p, nil
		}
	}
	return Project{}, fmt.Errorf("no restore has the id %s; each can be undone for %d days", id, KeptDays)
}

// PlanUndo works out the changes that take a restore back.
func (p Project) PlanUndo(id string, disk rollback.Disk) (*rollback.Plan, error) {
	file, err := os.Open(p.path("undo", id+".jsonl"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	plan := &rollback.Plan{Checkpointed: true}
	for decoder := json.NewDecoder(file); decoder.More(); {
		var saved overwritten
		if err := decoder.Decode(&saved); err != nil {
			return nil, fmt.Errorf("%s is damaged: %w", file.Name(), err)
		}
		name, then := string(saved.Name), rollback.File{Kind: saved.Kind, Content: string(saved.Content), Perm: saved.Perm}
		if found, err := disk.Read(name); err != nil {
			plan.LeftOut = append(plan.LeftOut, rollback.LeftOut{Name: name, Why: err.Error()})
		} else if !found.Same(then) {
			edited := digest([]byte(found.Content)) != saved.Written
			plan.Changes = append(plan.Changes, rollback.Change{Name: name, Now: found.File, Then: then, Source: rollback.FromUndo, Edited: edited})
		}
	}
	return plan, nil
}
