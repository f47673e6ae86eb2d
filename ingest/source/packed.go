package source

import (
	"archive/tar"
	"archive/zip"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/shell"
)

// A packing is a kind of file that is not read, and that transcripts may hide in.
type packing struct {
	suffixes []string
	unpack   string // a command; $1 is the file, and $2 a new folder, so that nothing is overwritten

	// holds reports whether a name in the file is wanted. It is nil where that cannot be told.
	holds func(path string, wanted func(name string) bool) (bool, error)
}

const untar = "mkdir $2 && tar -xf $1 -C $2"

var packings = []packing{
	{[]string{".zip"}, "unzip $1 -d $2", zipHolds},
	{[]string{".tar", ".tar.gz", ".tgz", ".tar.zst"}, untar, tarHolds},
	{[]string{".tar.xz", ".txz", ".tar.bz2"}, untar, nil},
	{[]string{".7z"}, "7z x $1 -o$2", nil},
	{[]string{".jsonl.xz"}, "xz -dk $1", nil},
	{[]string{".jsonl.bz2"}, "bzip2 -dk $1", nil},
}

func packingOf(name string) *packing {
	for i := range packings {
		if slices.ContainsFunc(packings[i].suffixes, func(suffix string) bool { return hasSuffixFold(name, suffix) }) {
			return &packings[i]
		}
	}
	return nil
}

// check returns an error, unless the file is known to hold no transcripts.
func (p *packing) check(path string) error {
	holds := "may hold"
	if p.holds != nil {
		found, err := p.holds(path, isWanted)
		if err != nil || !found {
			return err
		}
		holds = "holds"
	}
	if strings.HasPrefix(path, "-") { // as the folder of a project does
		path = "." + string(filepath.Separator) + path
	}
	return fmt.Errorf("%s packed transcripts, which are not read; run `%s`, then move the packed file elsewhere",
		holds, strings.NewReplacer("$1", shell.Quote(path), "$2", shell.Quote(path+".d")).Replace(p.unpack))
}

// isWanted reports whether a file of that name is a transcript, or may have some in it.
func isWanted(name string) bool {
	return IsTranscriptName(name) || packingOf(name) != nil && !strings.HasPrefix(name, "._")
}

func zipHolds(path string, wanted func(string) bool) (bool, error) {
	packed, err := zip.OpenReader(path)
	if err != nil {
		return false, err
	}
	defer packed.Close()
	return slices.ContainsFunc(packed.File, func(f *zip.File) bool { return wanted(filepath.Base(f.Name)) }), nil
}

func tarHolds(path string, wanted func(string) bool) (holds bool, err error) {
	err = ReadContent(path, func(content io.Reader) error {
		for packed := tar.NewReader(content); !holds; {
			header, err := packed.Next()
			if err != nil {
				return ignoreEOF(err)
			}
			holds = wanted(filepath.Base(header.Name))
		}
		return nil
	})
	return holds, err
}
