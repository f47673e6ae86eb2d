package markdown_test

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"

	"hushlint/detectors/redact"
	"hushlint/reports/markdown"
	"hushlint/reports/screen"
)

func TestText(t *testing.T) {
	for text, want := range map[redact.Text]markdown.Inline{
		"3 findings: 1 high, 12.5% at 09:30:00": "3 findings: 1 high, 12.5% at 09:30:00",
		"see https://example.com/a.":            "see `https://example.com/a`.",
		"(ask @team about #12 or GH-3)":         "(ask `@team` about `#12` or `GH-3`)",
		"Write(src/a.go) ran :tada:":            "`Write(src/a.go)` ran `:tada:`",
		"a.txt|b\nc":                            "`a.txt`\\|b c",
		"1. $x$":                                `1\. \$x\$`,
		"--all shows them":                      "--all shows them",
	} {
		if got := markdown.Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestAdvice(t *testing.T) {
	for text, want := range map[redact.Text]markdown.Inline{
		"Run `git diff`, then `make`.": "Run `git diff`, then `make`.",
		"a.go`<b>`.c":                  "`a.go` `<b>` `.c`",
		"one ` <b>":                    "one \\` \\<b\\>",
	} {
		if got := markdown.Advice(text); got != want {
			t.Errorf("Advice(%q) = %q, want %q", text, got, want)
		}
	}
}

var pieces = strings.Fields("` `` ``` * ** _ ~~ | \\ \\| [a](b) ![a](b) [^1] [x] [a]: <b> <!-- <http://a.b> &amp; http://a.bc www.a.bc a@b.cd " +
	"@name # #1 > - + = === --- :-: 1. 1) ( ) \" . $ a 日本")

// TestTextStaysText renders every pair of troublesome pieces in every place, and
// wants the same text back, in the same elements as a harmless word gets.
func TestTextStaysText(t *testing.T) {
	plain := render(t, "WORD")
	for _, first := range pieces {
		for _, second := range pieces {
			for _, text := range []string{first + second, first + " " + second} {
				if got, want := render(t, text), strings.ReplaceAll(plain, "WORD", strings.ReplaceAll(text, "<", "&lt;")); got != want {
					t.Fatalf("%q renders as\n%s\nwant\n%s", text, got, want)
				}
			}
		}
	}
}

var (
	gfm      = goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote), goldmark.WithRendererOptions(renderer.WithUnsafe()))
	codeSpan = regexp.MustCompile(`(?s)<code>.*?</code>`)
)

// render gives HTML without code tags, and with no entity but "&lt;".
func render(t *testing.T, text string) string {
	t.Helper()
	var source, page bytes.Buffer
	d := markdown.New(&source)
	d.Heading(2, markdown.Text(redact.Text(text)))
	d.Paragraph(markdown.Text(redact.Text(text)))
	d.List(markdown.Strong(redact.Text(text))+markdown.Break+markdown.Text(redact.Text(text)), markdown.Code(redact.Text(text)))
	d.Table([]screen.Column{{Title: redact.Text(text)}, {Title: "n", Number: true}}, [][]redact.Text{{redact.Text(text), "1"}})
	d.CodeBlock(redact.Text(text))
	if err := gfm.Convert(source.Bytes(), &page); err != nil {
		t.Fatal(err)
	}
	if prose := codeSpan.ReplaceAllString(page.String(), ""); strings.ContainsAny(prose, "@#") {
		t.Fatalf("%q leaves a mention or reference outside code:\n%s", text, prose)
	}
	return html.UnescapeString(strings.NewReplacer("<code>", "", "</code>", "", "&lt;", "&amp;lt;").Replace(page.String()))
}
