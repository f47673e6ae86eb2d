// Package html renders a report as one self-contained page that makes no request.
package html

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
)

var (
	//go:embed shell.html
	shellSource string
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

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

// render writes a page, whose body may use the parts that the shell defines.
func render[Page any](w io.Writer, body string, p Page) error {
	layout, err := template.New("page").Funcs(template.FuncMap{
		"number":  units.Number[int],
		"count":   units.Count[int],
		"percent": units.Percent,
		"change":  units.Change,
		"spans":   spans,
		"pathEnd": units.PathEnd,
		"some":    units.Some[redact.Text],
	}).Parse(shellSource)
	if err == nil {
		_, err = layout.Parse(body)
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
