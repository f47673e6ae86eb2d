// Package archive keeps compressed copies of transcripts past the client's clean-up.
//
// A copy is only ever replaced by one that begins with the same bytes. Content
// that differs in any other way, because its source was rewritten or shares a
// name with another, goes to the next generation of its project's folder:
// "app", "app~2" and so on. Readers join a session's copies by its id.
package archive

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"hushlint/ingest/locate"
	"hushlint/ingest/source"

	"golang.org/x/sync/errgroup"

	"hushlint/cmd/hushlint/internal/atomicfile"
	"hushlint/ingest"
)

// Transcripts are not masked, so nobody else may read the copies.
const (
	fileMode   = 0o600
	folderMode = 0o700
)

// ErrRefused marks arguments that can make no archive.
var ErrRefused = errors.New("cannot archive")

// A Result says what one run did.
type Result struct {
	Listing *source.Listing

	Added, Extended, Unchanged int   // files
	Diverged                   int   // of the added files, those that went beside an earlier version
	Read, Written              int64 // the sizes of the added and extended files, and of their copies
	Problems                   []source.Problem
}

// Files is the number of the sources' files that the archive now holds.
func (r *Result) Files() int { return r.Added + r.Extended + r.Unchanged }

type archiver struct {
	dest  string
	index *index
	names sync.Map // a *sync.Mutex for each file name, since sources may share one

	mu     sync.Mutex
	result Result
}

// Update brings the archive in dest up to date with the sessions that the filter picks under the roots. It waits for any
// other update of it. A file that cannot be copied is one of the Problems, and does not stop the rest.
func Update(dest string, roots []source.Root, filter ingest.Filter) (*Result, error) {
	dest, err := prepare(dest, roots)
	if err != nil {
		return nil, err
	}
	a := &archiver{dest: dest}
	if a.index, err = lockIndex(dest); err != nil {
		return nil, err
	}
	err = a.update(roots, filter)
	return &a.result, errors.Join(err, a.index.close())
}

// prepare makes the archive's folder and returns its real path.
func prepare(dest string, roots []source.Root) (string, error) {
	for _, root := range roots {
		if root.Stream != nil {
			return "", fmt.Errorf("%w standard input; name a folder or a file", ErrRefused)
		}
		if _, ok := source.TeamFolder(root.Person); !ok {
			return "", fmt.Errorf(`%w under the name %q; a name cannot be "projects" or begin with "." or "-"`, ErrRefused, root.Person)
		}
	}
	if err := os.MkdirAll(dest, folderMode); err != nil {
		return "", err
	}
	resolved, err := source.RealPath(dest)
	if err != nil {
		return "", err
	}
	for _, root := range roots {
		path, _ := source.RealPath(root.Path) // the search reports any error
		if inside, err := filepath.Rel(resolved, path); err == nil && filepath.IsLocal(inside) {
			return "", fmt.Errorf("%w %s into %s, which holds it; the first argument is the archive, a folder of its own", ErrRefused, root.Path, dest)
		}
	}
	if holdsLiveTranscripts(resolved) {
		return "", fmt.Errorf("%w into %s, which holds live transcripts; the first argument is the archive, a folder of its own", ErrRefused, dest)
	}
	return resolved, nil
}

// holdsLiveTranscripts tells a folder that was meant as a source: an archive has an index, and no uncompressed copy.
func holdsLiveTranscripts(dest string) bool {
	if _, err := os.Stat(filepath.Join(dest, indexName)); err == nil {
		return false
	}
	return slices.ContainsFunc(source.Discover([]source.Root{{Path: dest}}, time.Time{}).Sources, func(s *source.Session) bool {
		return filepath.Ext(s.Files[0].Path) == ".jsonl" && locate.HoldsSession(s.Files[0].Path)
	})
}

func (a *archiver) update(roots []source.Root, filter ingest.Filter) error {
	var bundles []*source.Bundle
	a.result.Listing, bundles = source.Bundles(roots, a.dest, filter.Confirmed)
	if err := a.prepareFolders(); err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(2 * runtime.GOMAXPROCS(0)) // half of them wait for the disk
	for _, bundle := range bundles {
		group.Go(func() error {
			a.keepBundle(bundle)
			return nil
		})
	}
	err := group.Wait()
	slices.SortFunc(a.result.Problems, func(a, b source.Problem) int { return strings.Compare(a.Path, b.Path) })
	return err
}

// prepareFolders gives a folder even to a person with no transcripts, so that an audit still lists them.
func (a *archiver) prepareFolders() error {
	for _, person := range append(a.result.Listing.People(), "") {
		folder := a.folderOf(person)
		if person != "" {
			if err := os.MkdirAll(folder, folderMode); err != nil {
				return err
			}
		}
		if err := atomicfile.Sweep(folder); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (a *archiver) folderOf(person string) string {
	folder, _ := source.TeamFolder(person) // prepare has checked the names
	return filepath.Join(a.dest, folder)
}

// keepBundle keeps a session's other files in the generation of its first, where readers look for them.
func (a *archiver) keepBundle(bundle *source.Bundle) {
	project := filepath.Join(a.folderOf(bundle.Person), bundle.Project)
	first := 0
	for _, file := range bundle.Transcripts {
		generation := a.keep(item{file, project, max(first, 1)}, file.IsTranscript)
		if first == 0 {
			first = generation
		}
	}
	if first == 0 {
		return
	}
	files, problems := bundle.SideFiles()
	for _, file := range files {
		a.keep(item{file, project, first}, func() (bool, error) { return true, nil })
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.result.Problems = append(a.result.Problems, problems...)
}

// keep returns the generation that holds the file, or 0.
func (a *archiver) keep(it item, wanted func() (bool, error)) int {
	name, _ := a.names.LoadOrStore(strings.ToLower(it.Relative), new(sync.Mutex))
	name.(*sync.Mutex).Lock()
	defer name.(*sync.Mutex).Unlock()

	copied, err := a.store(it, wanted)

	a.mu.Lock()
	defer a.mu.Unlock()
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == it.Path {
		err = failure.Err // the problem names the path
	}
	if err != nil {
		a.result.Problems = append(a.result.Problems, source.Problem{Path: it.Path, Err: err})
		return 0
	}
	a.result.count(it, copied)
	return copied.generation
}

func (r *Result) count(it item, copied stored) {
	switch copied.outcome {
	case passedOver:
		return
	case unchanged:
		r.Unchanged++
		return
	case extended:
		r.Extended++
	default:
		r.Added++
		if copied.generation > it.firstGeneration {
			r.Diverged++
		}
	}
	r.Read += it.Size
	r.Written += copied.size
}
