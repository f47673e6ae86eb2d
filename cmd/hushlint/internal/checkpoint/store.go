// Package checkpoint saves a project's files before each call that may write them, and reads them back.
//
// The store has a folder for each project:
//
//	project          the project's path
//	git/             a private git folder, whose trees are the checkpoints
//	log/DAY.jsonl    a line for each checkpoint, in the order in which they were taken
//	gaps/HASH        what a checkpoint leaves out; most share one
//	private          the files that others could not read, since git keeps no such mode
//	undo/ID.jsonl    what a restore overwrote
package checkpoint

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"hushlint/ingest/disk"
)

// A Store is the folder that holds the checkpoints of all projects.
type Store struct{ Dir string }

// DefaultStore is in the user's folder for state. It is no cache: it may hold the only copy of a file.
func DefaultStore() (Store, error) {
	var err error
	state := os.Getenv("XDG_STATE_HOME")
	switch {
	case filepath.IsAbs(state):
	case runtime.GOOS == "windows":
		state, err = os.UserCacheDir() // %LocalAppData%
	default:
		state, err = os.UserHomeDir()
		state = filepath.Join(state, ".local", "state")
	}
	return Store{filepath.Join(state, "hushlint", "checkpoints")}, err
}

// A Project is one folder's part of the store, which need not exist yet.
type Project struct {
	Root string // the folder that is saved
	dir  string
}

// Project returns the part of the store for the folder root.
func (s Store) Project(root string) Project {
	root = disk.Resolve(root)
	return Project{root, filepath.Join(s.Dir, digest([]byte(root)))}
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:8])
}

func (p Project) path(parts ...string) string { return filepath.Join(p.dir, filepath.Join(parts...)) }

// lock creates the project's part of the store, and keeps other processes out of it.
// The lock file lies beside that part, so that the part can be removed under it.
func (p Project) lock(ctx context.Context) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(p.dir), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(p.dir + ".lock")
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", p.dir, err)
	}
	if !disk.Exists(p.path("project")) {
		for _, folder := range []string{"log", "gaps", "undo"} {
			err = errors.Join(err, os.MkdirAll(p.path(folder), 0o700))
		}
		if err = errors.Join(err, os.WriteFile(p.path("project"), []byte(p.Root), 0o600)); err != nil {
			return nil, errors.Join(err, lock.Close())
		}
	}
	return func() { _ = lock.Close() }, nil // the system releases it in any case
}

// An entry is a line of the log.
type entry struct {
	Time    time.Time `json:"time"`
	Session string    `json:"session"`
	Call    string    `json:"call,omitempty"` // empty at the end of a turn
	Tree    string    `json:"tree"`
	Gaps    string    `json:"gaps"`
	Absent  []string  `json:"absent,omitempty"` // what the call names and was not there, which no tree can show of an ignored path

	// Since is when each file that it adds last changed, in Unix milliseconds.
	// By that, a file that git ignores can be known to have been the same at an earlier checkpoint.
	Since map[string]int64 `json:"since,omitempty"`
}

func (p Project) record(e entry) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	// The newline comes first, so that a line torn by a full disk spoils no other.
	return appendTo(p.path("log", e.Time.UTC().Format(time.DateOnly)+".jsonl"), "\n"+string(line))
}

func appendTo(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

// entries reads the log. A torn line is a checkpoint that was reported as not saved.
func (p Project) entries() (entries []entry, err error) {
	days, err := os.ReadDir(p.path("log"))
	if err != nil {
		return nil, unlessMissing(err)
	}
	for _, day := range days {
		data, err := os.ReadFile(p.path("log", day.Name()))
		if unlessMissing(err) != nil {
			return nil, err
		}
		for line := range bytes.Lines(data) {
			var e entry
			if json.Unmarshal(line, &e) == nil {
				entries = append(entries, e)
			}
		}
	}
	return entries, nil
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// joinNames and splitNames are git's -z format, in which a name may hold any byte.
func joinNames(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return strings.Join(names, "\x00") + "\x00"
}

func splitNames(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == 0 })
}
