package redact

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A conversion is the one way around the compiler, so each is reviewed. That of a constant needs no review.
func TestFewFilesConvertToText(t *testing.T) {
	reviewed := []string{
		"detectors/provenance/excerpt.go",                     // takes back what it masked
		"detectors/units/time.go", "detectors/units/units.go", // numbers and dates
		"reports/markdown/inline.go", "reports/screen/screen.go", "reports/screen/table.go", // cut and lay out Text
	}
	conversion, module := regexp.MustCompile("redact\\.Text\\([^\"`]"), os.DirFS("../..")
	var converting []string
	err := fs.WalkDir(module, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(module, path)
		if conversion.Match(source) {
			converting = append(converting, path)
		}
		return err
	})
	if err != nil || !slices.Equal(converting, reviewed) {
		t.Errorf("got %q (%v), want %q; pass a string through a Policy instead", converting, err, reviewed)
	}
}
