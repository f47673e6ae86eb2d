package mention

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Import is an @path in an instruction file.
type Import struct {
	Path string
	Line int
	// RunsOn marks a path followed at once by non-ASCII text, as in "@a.md。". The client takes that for part of the name.
	RunsOn bool
}

// Imports returns the imports of an instruction file that a person would read as files, outside code and HTML comments.
func Imports(markdown string) []Import {
	var imports []Import
	for _, candidate := range ImportCandidates(markdown) {
		if isPathLike(candidate.Path) {
			imports = append(imports, candidate)
		}
	}
	return imports
}

// ImportCandidates also returns words such as @alice, which the client loads if a file of that name exists.
func ImportCandidates(markdown string) []Import {
	if !strings.Contains(markdown, "@") {
		return nil
	}
	var imports []Import
	for ref := range references(markdown) {
		previous, _ := utf8.DecodeLastRuneInString(markdown[:ref.at])
		beginsWord := ref.at == 0 || unicode.IsSpace(previous) || previous == '*' || previous == '\ufeff'
		if ref.inCode || ref.indented || !beginsWord {
			continue
		}
		after := markdown[ref.at+1:]
		path, rest := cutPath(after[:min(len(after), longestPath)])
		next, _ := utf8.DecodeRuneInString(rest)
		if path != "" && next != '(' && next != '@' {
			imports = append(imports, Import{Path: path, Line: ref.lineNumber, RunsOn: next >= utf8.RuneSelf && next != utf8.RuneError && !unicode.IsSpace(next)})
		}
	}
	return imports
}
