package archive

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"hushlint/ingest/source"
)

const copySuffix = ".zst"

// An item is a source file and where it belongs.
type item struct {
	source.File
	project         string
	firstGeneration int
}

func (it item) target(generation int) string {
	return filepath.Join(joinGeneration(it.project, generation), it.Relative+copySuffix)
}

func joinGeneration(project string, generation int) string {
	if generation > 1 {
		return project + "~" + strconv.Itoa(generation)
	}
	return project
}

func splitGeneration(folder string) (project string, generation int) {
	i := strings.LastIndexByte(folder, '~')
	if generation, err := strconv.Atoi(folder[i+1:]); err == nil && i >= 0 {
		return folder[:i], generation
	}
	return folder, 1
}

// An outcome says how a source stood to one copy.
type outcome uint8

const (
	passedOver outcome = iota // it is no transcript
	added
	extended
	repaired // the copy was damaged
	unchanged
	outlived // the copy holds all of it, and more
	diverged
)

// stored is what became of an item.
type stored struct {
	outcome    outcome
	generation int
	copy       fs.FileInfo
}

// store puts an item into the first generation that can take it without a loss.
func (a *archiver) store(it item, wanted func() (bool, error)) (stored, error) {
	if known, ok := a.index.find(it); ok && !a.options.Verify {
		return known, nil
	}
	keep, err := wanted()
	if err != nil {
		return stored{}, err
	}
	var result stored
	if keep {
		result = stored{outcome: diverged, generation: it.firstGeneration - 1}
	}
	for result.outcome == diverged {
		result.generation++
		if result.outcome, result.copy, err = a.mirror(it.File, it.target(result.generation)); err != nil {
			return stored{}, err
		}
	}
	a.index.note(it, result)
	return result, nil
}

// mirror extends a copy with the same reading of the source that it compared, in case the source changes meanwhile.
// A copy has its source's date, so that a time window passes over it alike.
func (a *archiver) mirror(file source.File, target string) (result outcome, info fs.FileInfo, err error) {
	c := codecs.Get().(*codec)
	defer codecs.Put(c)
	read := func(use func() error) error {
		return source.ReadContent(file.Path, func(content io.Reader) error {
			c.source.Reset(struct{ io.Reader }{content}) // or it would hand over to the content's WriteTo
			return use()
		})
	}
	write := func(fill func(io.Writer) error) error {
		if err := os.MkdirAll(filepath.Dir(target), folderMode); err != nil {
			return err
		}
		info, err = a.batch.Write(target, file.Modified, fill)
		return err
	}

	a.batch.Await(target) // another source may share the name
	err = read(func() (err error) {
		switch result, err = c.compare(target); {
		case err != nil:
			return err
		case result == added:
			return write(func(w io.Writer) error { return c.pack(w, "") })
		case result == extended:
			return write(func(w io.Writer) error { return c.pack(w, target) })
		}
		return nil
	})
	if err == nil && result == repaired {
		err = read(func() error {
			return write(func(w io.Writer) error {
				if err := c.pack(w, ""); err != nil {
					return err
				}
				return a.setAside(target) // only now that there is one to take its place
			})
		})
	}
	if err == nil && info == nil {
		info, err = os.Stat(target)
	}
	if err == nil && result == unchanged && !info.ModTime().Equal(file.Modified) {
		if err = os.Chtimes(target, file.Modified, file.Modified); err == nil {
			info, err = os.Stat(target)
		}
	}
	return result, info, err
}
