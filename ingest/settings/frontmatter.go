package settings

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"hushlint/ingest/settings/jsontree"
)

// A page is a Markdown file that may begin with front matter.
type page struct {
	path   string
	fields jsontree.Node // absent if there is no front matter that the client can read
	broken FlawKind      // why, if there was meant to be
	text   string        // the whole file, with Unix line ends
}

type pageForms struct{ frontMatter, lateFrontMatter, plainField, unsent *regexp.Regexp }

var forms = sync.OnceValue(func() pageForms {
	const frontMatter = `\A---[ \t]*\n(.*?)^---[ \t]*(?:\n|\z)`
	return pageForms{
		frontMatter:     regexp.MustCompile(`(?ms)` + frontMatter),
		lateFrontMatter: regexp.MustCompile("(?m)\\A[^`]*?^---[ \t]*\n(?:[\\w-]+:.*\n)*?(?:name|description|paths):"),
		plainField:      regexp.MustCompile(`(?m)^([\w-]+):[ \t]+(.+?)[ \t]*$`),
		unsent:          regexp.MustCompile(`(?ms)` + frontMatter + `|^<!--.*?-->[ \t]*\n?`),
	}
})

func unixText(data []byte) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(data), "\ufeff"), "\r\n", "\n")
}

// blanked is what is left of a line that the client does not send. It reads as an empty line.
const blanked = "\f"

// loadedText blanks what the client leaves out of a file: its front matter, and comments that begin a line.
func loadedText(data []byte) string {
	return forms().unsent.ReplaceAllStringFunc(unixText(data), func(block string) string {
		return strings.Repeat(blanked+"\n", strings.Count(block, "\n"))
	})
}

// readText reads a file that the client sends to the model, which it always takes for UTF-8.
func (p *Project) readText(path string) ([]byte, bool) {
	data, ok := p.read(path)
	if !utf8.Valid(data) {
		at := topOf(path)
		for line := range bytes.Lines(data) {
			if !utf8.Valid(line) {
				break
			}
			at.Line++
		}
		p.flaw(Flaw{Position: at, Kind: Garbled, Subject: p.Short(path)})
	}
	return data, ok
}

func parsePage(path string, data []byte) page {
	pg := page{path: path, text: unixText(data)}
	match := forms().frontMatter.FindStringSubmatch(pg.text)
	switch {
	case match != nil:
		var ok bool
		if pg.fields, ok = parseYAML(path, match[1]); !ok {
			pg.fields, ok = parseYAML(path, mend(match[1]))
		}
		if !ok {
			pg.broken = BrokenFrontMatter
		}
	case !forms().lateFrontMatter.MatchString(pg.text):
	case strings.HasPrefix(pg.text, "---"):
		pg.broken = BrokenFrontMatter // it is never closed
	default:
		pg.broken = LateFrontMatter
	}
	return pg
}

// mend does what the client does to front matter that is not YAML: it quotes values that hold YAML's own signs, and indents with spaces.
func mend(yaml string) string {
	yaml = forms().plainField.ReplaceAllStringFunc(yaml, func(line string) string {
		field := forms().plainField.FindStringSubmatch(line)
		value := field[2]
		isQuoted := strings.ContainsAny(value[:1], `"'`) && strings.HasSuffix(value, value[:1])
		isBlock := strings.Trim(value, "|>+-") == ""
		if isQuoted || isBlock || !strings.ContainsAny(value, "{}[]*&#!|>%@`") && !strings.Contains(value, ": ") {
			return line
		}
		return field[1] + ": '" + strings.ReplaceAll(value, "'", "''") + "'"
	})
	return strings.ReplaceAll(yaml, "\t", "  ")
}

// parseYAML gives front matter the form of a settings file, with each value on its own line of the page.
func parseYAML(path, yaml string) (fields jsontree.Node, ok bool) {
	if len(yaml) > longestCommand {
		return fields, false
	}
	file, err := parser.ParseBytes([]byte("\n"+yaml), 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return fields, false
	}
	w := jsonWriter{line: 1, anchors: map[string]bool{}}
	if len(file.Docs) > 0 && file.Docs[0].Body != nil {
		w.value(file.Docs[0].Body)
	}
	doc, invalid := jsontree.Parse(path, w.Bytes())
	if invalid != nil {
		return fields, false
	}
	return doc.Top(), true
}

// A jsonWriter writes YAML as JSON, line for line. What is not YAML after all becomes what is not JSON.
type jsonWriter struct {
	bytes.Buffer
	line    int
	anchors map[string]bool
}

func (w *jsonWriter) value(node ast.Node) {
	for ; w.line < node.GetToken().Position.Line; w.line++ {
		w.WriteByte('\n')
	}
	switch node := node.(type) {
	case *ast.MappingNode:
		w.list('{', len(node.Values), '}', func(i int) {
			w.scalar(node.Values[i].Key.GetToken().Value)
			w.WriteByte(':')
			w.value(node.Values[i].Value)
		})
	case *ast.SequenceNode:
		w.list('[', len(node.Values), ']', func(i int) { w.value(node.Values[i]) })
	case *ast.AnchorNode:
		w.anchors[node.Name.String()] = true
		w.value(node.Value)
	case *ast.AliasNode:
		if w.anchors[node.Value.String()] {
			w.WriteString("null")
		}
	case *ast.TagNode:
		w.value(node.Value)
	case *ast.LiteralNode:
		w.scalar(node.Value.Value)
	case ast.ScalarNode:
		w.scalar(node.GetValue())
	}
}

func (w *jsonWriter) list(opening byte, length int, closing byte, item func(int)) {
	w.WriteByte(opening)
	for i := range length {
		if i > 0 {
			w.WriteByte(',')
		}
		item(i)
	}
	w.WriteByte(closing)
}

func (w *jsonWriter) scalar(value any) {
	text, _ := json.Marshal(value) // infinity is no field's value
	w.Write(text)
}

// listOf reads a field that is a list, or a string of entries between commas or spaces outside brackets.
func listOf(field jsontree.Node, separators string) []string {
	if !field.Is('"') {
		return field.Texts()
	}
	depth := 0
	entries := strings.FieldsFunc(field.Text(), func(r rune) bool {
		if strings.ContainsRune("({", r) {
			depth++
		} else if strings.ContainsRune(")}", r) {
			depth--
		}
		return depth <= 0 && strings.ContainsRune(separators, r)
	})
	for i := range entries {
		entries[i] = strings.TrimSpace(entries[i])
	}
	return entries
}
