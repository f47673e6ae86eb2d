// Package html renders an audit as one self-contained page that makes no request.
package html

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"
	"time"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// leadingCauses is as many as a reader takes in before the charts.
const leadingCauses = 4

// A page is what the template shows.
type page struct {
	*reports.Audit
	Zone     *time.Location
	ZoneName string

	Leading []reports.Group
	Charts  charts
	Matrix  matrix
	List    list
	assets
}

// assets are what a page holds inline, and the security policy that allows nothing else.
type assets struct {
	Policy string
	Style  template.CSS
	Script template.JS
}

func newAssets() assets {
	return assets{
		Style: template.CSS(style), Script: template.JS(script),
		Policy: "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src " + allow(style) + "; script-src " + allow(script),
	}
}

// WriteAudit writes the page.
func WriteAudit(w io.Writer, in *reports.Input, audit *reports.Audit) error {
	leading, _ := audit.Leading(leadingCauses)
	p := page{
		Audit: audit, Zone: in.Zone, ZoneName: zoneName(in.Zone, cmp.Or(audit.Intake.Last.Time, in.Now)),
		Leading: leading, Charts: newCharts(in, audit),
		Matrix: newMatrix(audit), List: newList(audit.New, in.Zone),
		assets: newAssets(),
	}
	return render(w, "", p)
}

// render writes the audit's page, or another body that uses its parts.
func render[Page any](w io.Writer, body string, p Page) error {
	layout, err := template.New("page").Funcs(template.FuncMap{
		"number":  units.Number[int],
		"count":   units.Count[int],
		"percent": units.Percent,
		"spans":   spans,
		"subject": unsaidSubject,
		"pathEnd": units.PathEnd,
		"some":    units.Some[redact.Text],
		"kinds":   costByKind,
		"person":  personLabel,
	}).Parse(pageSource)
	if err == nil {
		_, err = layout.Parse(body) // an empty body replaces nothing
	}
	if err != nil {
		return err
	}
	return layout.Execute(w, p)
}

// allow is the security policy's name for one inline style or script. Nothing else on the page may apply or run.
func allow(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// zoneName does not say "Local", which tells a reader elsewhere nothing.
func zoneName(zone *time.Location, at time.Time) string {
	if zone != time.Local {
		return zone.String()
	}
	return at.In(zone).Format("MST")
}

func unsaidSubject(f *reports.Finding) redact.Text { return f.SubjectBeside(f.Message) }

type span struct {
	Text string
	Code bool
}

// spans marks what advice puts between backticks as code.
func spans(advice redact.Text) []span {
	text := string(advice)
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 {
		return []span{{Text: text}}
	}
	marked := make([]span, len(parts))
	for i, part := range parts {
		marked[i] = span{part, i%2 == 1}
	}
	return marked
}

func costByKind(f spend.Figures) [][]redact.Text {
	_, rows := reports.CostTable(f)
	return rows
}
