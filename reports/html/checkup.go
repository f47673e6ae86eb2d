package html

import (
	_ "embed"
	"io"

	"hushlint/reports"
)

//go:embed checkup.html
var checkupSource string

// WriteCheckup writes the page of `hushlint doctor`.
func WriteCheckup(w io.Writer, checkup *reports.Checkup) error {
	return render(w, checkupSource, struct {
		*reports.Checkup
		assets
	}{checkup, newAssets()})
}
