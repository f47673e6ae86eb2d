// Package archive keeps compressed copies of transcripts past the client's clean-up.
//
// A copy is only ever replaced by one that begins with the same bytes. Content
// that differs in any other way, because its source was rewritten or shares a
// name with another, goes to the next generation of its project's folder:
// "app", "app~2" and so on. Readers join a session's copies by its id.
// A damaged copy is moved out of the readers' way, and is never deleted.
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

	"golang.org/x/sync/errgroup"

	"hushlint/cmd/hushlint/internal/atomicfile"
	"hushlint/ingest"
	"hushlint/ingest/disk"
	"hushlint/ingest/locate"
	"hushlint/ingest/source"
)

// Transcripts are not masked, so nobody else may read the copies.
const (
	fileMode   = 0o600
	folderMode = 0o700
)

// ErrRefused marks arguments that can make no archive.
var ErrRefused = errors.New("cannot archive")

// Options say what an update takes in, and how much it trusts.
type Options struct {
	Filter ingest.Filter // picks sessions
	Verify bool          // compare every source with its copy, and then read back every copy in the archive
}

// A Result says what one run did.
type Result struct {
	Listing *source.Listing

	Added, Extended, Repaired, Unchanged int   // files
	Diverged                             int   // of the added files, those that went beside an earlier version
	Read, Written                        int64 // the sizes of the files that were stored, and of their copies
	Problems                             []source.Problem

	// What verifying found.
	Sound      int
	Superseded int              // damaged copies that were set aside for a later generation's
	Unsound    []source.Problem // copies that cannot be read, and that nothing replaces
}

// Files is the number of the sources' files that the archive now holds.
func (r *Result) Files() int { return r.Added + r.Extended + r.Repaired + r.Unchanged }

type archiver struct {
	dest    string
	options Options
	index   *index
	batch   atomicfile.Batch
	names   sync.Map // a *sync.Mutex for each file name, since sources may share one

	mu     sync.Mutex
	result Result
}

// Update brings the archive in dest up to date with the sessions under the roots. It waits for any other update of it.
// A file that cannot be copied is one of the Problems, and does not stop the rest.
func Update(dest string, roots []source.Root, options Options) (*Result, error) {
	dest, err := prepare(dest, roots)
	if err != nil {
		return nil, err
	}
	a := &archiver{dest: dest, options: options}
	if a.index, err = lockIndex(dest); err != nil {
		return nil, err
	}
	if err = a.update(roots); err == nil && options.Verify {
		a.verify()
	}
	for _, problems := range [][]source.Problem{a.result.Problems, a.result.Unsound} {
		slices.SortFunc(problems, func(a, b source.Problem) int { return strings.Compare(a.Path, b.Path) })
	}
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
	resolved, err := disk.RealPath(dest)
	if err != nil {
		return "", err
	}
	for _, root := range roots {
		path, _ := disk.RealPath(root.Path) // the search reports any error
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

func (a *archiver) update(roots []source.Root) error {
	var bundles []*source.Bundle
	a.result.Listing, bundles = source.Bundles(roots, a.dest, a.options.Filter.Confirmed)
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
	return errors.Join(group.Wait(), a.batch.Commit())
}

// prepareFolders gives a folder even to a person with no transcripts, so that an audit still lists them.
func (a *archiver) prepareFolders() error {
	for _, person := range a.result.Listing.People() {
		if err := os.MkdirAll(a.folderOf(person), folderMode); err != nil {
			return err
		}
	}
	for _, folder := range a.folders() {
		atomicfile.Sweep(folder)
	}
	return nil
}

// folders lists the archive's folders of projects: each person's, and that of nobody in particular.
func (a *archiver) folders() (folders []string) {
	people := []string{""}
	entries, _ := os.ReadDir(a.dest) // it is ours, and holds the lock
	for _, entry := range entries {
		if _, ok := source.TeamFolder(entry.Name()); ok && !entry.Type().IsRegular() {
			people = append(people, entry.Name())
		}
	}
	for _, person := range people {
		if _, err := os.Stat(a.folderOf(person)); !errors.Is(err, fs.ErrNotExist) {
			folders = append(folders, a.folderOf(person))
		}
	}
	return folders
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
	if err != nil {
		a.result.Problems = append(a.result.Problems, newProblem(it.Path, err))
		return 0
	}
	a.result.count(it, copied)
	return copied.generation
}

func (r *Result) count(it item, copied stored) {
	switch copied.outcome {
	case passedOver:
		return
	case unchanged, outlived:
		r.Unchanged++
		return
	case extended:
		r.Extended++
	case repaired:
		r.Repaired++
	default:
		r.Added++
		if copied.generation > it.firstGeneration {
			r.Diverged++
		}
	}
	r.Read += it.Size
	r.Written += copied.copy.Size()
}
