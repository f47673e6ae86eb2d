package html

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"hushlint/reports/show"
)

var (
	//go:embed session.html
	sessionSource string
	//go:embed session.css
	sessionStyle string
)

// WriteSession writes the page of `hushlint show`.
func WriteSession(w io.Writer, session *show.Page) error {
	a := newAssets()
	shared := string(a.Style)
	a.Style, a.Policy = template.CSS(shared+sessionStyle), strings.Replace(a.Policy, allow(shared), allow(shared+sessionStyle), 1)
	return render(w, sessionSource, struct {
		*show.Page
		assets
	}{session, a})
}
