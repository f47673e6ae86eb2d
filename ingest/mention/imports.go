package mention

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"hushlint/ingest/markdown"
)

// Import is an @path in an instruction file.
type Import struct {
	Path     string // as a reader takes it
	Line     int
	PathLike bool // a person would clearly read it as a file, unlike @alice
	Fault    ImportFault
}

// An ImportFault is what in an import's own text keeps the client from loading it, whatever is on disk.
type ImportFault uint8

// The faults, as seen with client 2.1.358.
const (
	NoFault       ImportFault = iota
	InHTML                    // it is in a block that begins with a tag
	Glued                     // the @ follows a bracket or a letter: "(@a.md)"
	BadStart                  // the path begins with a character that the client does not take: "@規約.md"
	RunsOn                    // the client sees the path end elsewhere: "@a.md。"
	BadFileEnding             // the client loads no file of that kind: "@style.mdc"
)

// importedEndings are the kinds of file that the client imports, beside those with no ending.
const importedEndings = " md txt text json yaml yml toml xml csv html htm css scss sass less js ts tsx jsx mjs cjs mts cts py pyi pyw" +
	" rb erb rake go rs java kt kts scala c cpp cc cxx h hpp hxx cs swift sh bash zsh fish ps1 bat cmd env ini cfg conf config" +
	" properties sql graphql gql proto vue svelte astro ejs hbs pug jade php pl pm lua r dart ex exs erl hrl clj cljs cljc edn" +
	" hs lhs elm ml mli f f90 f95 for cmake make makefile gradle sbt rst adoc asciidoc org tex latex lock log diff patch "

// Imports returns the imports of an instruction file that a person would read as files, outside code and HTML comments.
func Imports(text string) []Import {
	return slices.DeleteFunc(findImports(text, isPathLike), func(i Import) bool { return !i.PathLike })
}

// ImportCandidates also returns words such as @alice, which the client loads if a file of that name exists.
func ImportCandidates(text string) []Import {
	return findImports(text, func(string) bool { return true })
}

func findImports(text string, wanted func(path string) bool) (imports []Import) {
	text = strings.TrimPrefix(text, "\ufeff")
	// Most files have no import, and are not parsed.
	runs := sync.OnceValue(func() markdown.Runs { return markdown.FindRuns(text) })
	line, counted := 1, 0
	for at := range len(text) {
		if text[at] != '@' {
			continue
		}
		name := readerPath(text[at+1 : min(len(text), at+1+longestPath)])
		if name == "" || !wanted(name) {
			continue
		}
		run, inRun := runs().At(at)
		if imported, ok := readImport(text, at, name, run); ok && inRun {
			line, counted = line+strings.Count(text[counted:at], "\n"), at
			imported.Line = line
			imports = append(imports, imported)
		}
	}
	return imports
}

// readerPath is the path that a person means by the text after an @, if any.
func readerPath(after string) string {
	name, rest := cutPath(after)
	if whole := clientPath(after); !isFileExtension(extension(name)) && isFileExtension(extension(whole)) && !strings.ContainsAny(whole, `("'@`) {
		return whole
	}
	if strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "@") {
		return "" // a decorator, or a handle with its server
	}
	if isFileExtension(extension(strings.TrimRight(name, "_~"))) {
		return strings.TrimRight(name, "_~") // the end of emphasis
	}
	return name
}

// clientPath is the path that the client takes from the text after an @: up to white space, less a #fragment and final punctuation.
func clientPath(after string) string {
	const escapedSpace = "\x00"
	word := strings.ReplaceAll(after, `\ `, escapedSpace)
	if end := strings.IndexFunc(word, func(r rune) bool { return unicode.IsSpace(r) || r == '#' }); end >= 0 {
		word = word[:end]
	}
	return strings.ReplaceAll(strings.TrimRight(word, ".,:;!?)]}"), escapedSpace, " ")
}

func readImport(text string, at int, name string, run markdown.Run) (imported Import, ok bool) {
	previous, _ := utf8.DecodeLastRuneInString(text[:at])
	spaced := at == 0 || unicode.IsSpace(previous)
	readsUpTo := func(end int) bool { return end > at && clientPath(text[at+1:min(end, at+1+longestPath)]) == name }
	// The client searches a list item twice: as parsed, and as it stands, with its markup and code.
	asItStands := run.InList && spaced && readsUpTo(len(text))
	detached := spaced || at == run.Start

	imported = Import{Path: name, PathLike: isPathLike(name) && run.Kind != markdown.Span}
	switch {
	case run.Kind == markdown.Span && !asItStands:
		return Import{}, false
	case !detached && !opensMention(previous) && !strings.ContainsRune(`:|"`, previous):
		return Import{}, false // an address, or pkg@1.2
	case run.Kind == markdown.HTML:
		imported.Fault = InHTML
	case !detached:
		imported.Fault = Glued
	case !isASCIIWord(rune(name[0])) && !strings.ContainsRune("./-", rune(name[0])) && !strings.HasPrefix(name, "~/") || name[0] >= utf8.RuneSelf:
		imported.Fault = BadStart
	case !asItStands && !readsUpTo(run.End):
		imported.Fault = RunsOn
	case !hasImportedEnding(name):
		imported.Fault = BadFileEnding
	}
	return imported, true
}

func hasImportedEnding(name string) bool {
	// A leading dot begins no ending: ".gitignore" has none.
	ending := path.Ext(strings.TrimPrefix(path.Base(strings.ReplaceAll(name, `\`, "/")), "."))
	return ending == "" || among(importedEndings, strings.ToLower(ending[1:]))
}
