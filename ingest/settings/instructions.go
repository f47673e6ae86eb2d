package settings

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"hushlint/ingest/mention"
)

// The client's documented limits on instruction files.
const (
	AdvisedLines        = 200
	largestInstructions = 4 << 20 // bytes; a larger file is skipped
	DeepestImport       = 4
)

// Instructions is a file that is loaded at every start.
type Instructions struct {
	Path       string
	Text       string // as on disk, with comments and front matter blanked so that lines keep their numbers
	Lines      int    // as loaded
	Characters int
	ImportedAt Position // empty unless another file imports it
}

// IsAgentsMD reports whether the file loads only because the client reads AGENTS.md by itself.
func (i Instructions) IsAgentsMD() bool {
	return filepath.Base(i.Path) == "AGENTS.md" && i.ImportedAt.File == ""
}

// Skipped is an instruction file that the client passes over without a word.
type Skipped struct {
	Position        // of the import, else of the file itself
	Path     string // the file that is not loaded
	Import   string // as written; empty unless it is imported
	Why      SkipReason
	Rival    string // the file that shadows it
}

// SkipReason is why a file is not loaded.
type SkipReason uint8

// The reasons.
const (
	Absent     SkipReason = iota
	NotText               // a folder, an image, a PDF
	RunsOn                // the import has text attached to its end
	TooDeep               // past DeepestImport
	Unapproved            // outside the working directory
	TooLarge              // past largestInstructions
	Shadowed              // an AGENTS.md where there is a CLAUDE.md
)

// The values of Options.InstructionFiles that change the default.
const (
	bothFiles    = "claude-md-and-agents-md"
	claudeMDOnly = "claude-md"
	managedOnly  = "managed-only"
)

type instructionLoader struct {
	*Project
	loaded map[string]bool // by real path
}

// origin is how the loader came to a file.
type origin struct {
	at      Position
	depth   int
	trusted bool // it descends from the user's own files, whose imports need no approval
}

func (p *Project) readInstructions() {
	if p.InstructionFiles.Value == managedOnly {
		return
	}
	l := instructionLoader{p, map[string]bool{}}
	userFile := filepath.Join(p.Config, "CLAUDE.md")
	l.load(userFile, origin{trusted: true})
	l.loadRules(filepath.Join(p.Config, "rules"), origin{trusted: true})

	var rival string
	var agents []string
	for _, dir := range slices.Backward(lineage(p.Dir)) {
		for _, path := range existing(dir, "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md") {
			if realPath(path) != realPath(userFile) && !p.excluded(path) {
				l.load(path, origin{})
				if filepath.Base(rival) != "CLAUDE.md" || filepath.Base(path) == "CLAUDE.md" {
					rival = path
				}
			}
		}
		l.loadRules(filepath.Join(dir, ".claude", "rules"), origin{})
		agents = append(agents, existing(dir, "AGENTS.md", ".claude/AGENTS.md")...)
	}
	for _, path := range agents {
		l.loadAgents(path, rival)
	}
	// A file that one import misses may arrive by another.
	p.Skipped = slices.DeleteFunc(p.Skipped, func(s Skipped) bool { return l.loaded[realPath(s.Path)] })
}

func existing(dir string, names ...string) (paths []string) {
	for _, name := range names {
		if path := filepath.Join(dir, name); isFile(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (l instructionLoader) loadAgents(path, rival string) {
	switch {
	case l.InstructionFiles.Value == claudeMDOnly || l.excluded(path):
	case rival == "" || l.InstructionFiles.Value == bothFiles:
		l.load(path, origin{})
	case !l.loadedCopyOf(path):
		l.Skipped = append(l.Skipped, Skipped{Position: Position{File: path, Line: 1}, Path: path, Why: Shadowed, Rival: rival})
	}
}

// loadedCopyOf reports whether the same text was loaded under another name, or there is no text to lose.
func (l instructionLoader) loadedCopyOf(path string) bool {
	data, _ := l.read(path)
	text, _ := loadedText(string(data))
	return strings.TrimSpace(text) == "" || slices.ContainsFunc(l.Instructions, func(i Instructions) bool { return i.Text == text })
}

// loadRules loads the rules at any depth. It follows links, each folder once.
func (l instructionLoader) loadRules(dir string, from origin) {
	if l.loaded[realPath(dir)] {
		return
	}
	entries, _ := os.ReadDir(dir)
	l.loaded[realPath(dir)] = len(entries) > 0
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !isFile(path) {
			l.loadRules(path, from)
		} else if filepath.Ext(path) == ".md" && !l.isScoped(path) {
			l.load(path, from)
		}
	}
}

// isScoped reports whether a rule loads only when the model touches certain paths.
func (l instructionLoader) isScoped(path string) bool {
	data, _ := l.read(path)
	_, frontMatter := loadedText(string(data))
	return strings.Contains(frontMatter, "\npaths:")
}

func (p *Project) excluded(path string) bool {
	return slices.ContainsFunc(p.excludes, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, filepath.ToSlash(path)) || doublestar.MatchUnvalidated(pattern, filepath.ToSlash(realPath(path)))
	})
}

func (l instructionLoader) load(path string, from origin) {
	info, err := os.Stat(path)
	if err != nil || l.loaded[realPath(path)] || l.excluded(path) {
		return
	}
	if info.Size() > largestInstructions {
		l.Skipped = append(l.Skipped, Skipped{Position: Position{File: path, Line: 1}, Path: path, Why: TooLarge})
		return
	}
	data, ok := l.read(path)
	if !ok {
		return
	}
	l.loaded[realPath(path)] = true
	text, _ := loadedText(string(data))
	file := Instructions{Path: path, Text: text, ImportedAt: from.at}
	if sent := strings.TrimSpace(text); sent != "" {
		sent = strings.ReplaceAll(sent, blanked+"\n", "")
		file.Lines, file.Characters = strings.Count(sent, "\n")+1, characters(sent)
	}
	l.Instructions = append(l.Instructions, file)
	l.loadImports(path, text, from)
}

// mostImports bounds the look-ups for one file. More than this is pasted data, not a list of imports.
const mostImports = 1000

func (l instructionLoader) loadImports(path, text string, from origin) {
	candidates := mention.ImportCandidates(text)
	if len(candidates) > mostImports {
		l.unread("%s: imports from line %d on, since there are over %d", l.Short(path), candidates[mostImports].Line, mostImports)
		candidates = candidates[:mostImports]
	}
	meantAsFile := map[mention.Import]bool{}
	for _, imported := range mention.Imports(text) {
		meantAsFile[imported] = true
	}
	for _, imported := range candidates {
		target := l.resolve(filepath.Dir(realPath(path)), imported.Path)
		next := origin{Position{File: path, Line: imported.Line}, from.depth + 1, from.trusted}
		if why, skipped := l.skipReason(target, imported, next); !skipped {
			l.load(target, next)
		} else if meantAsFile[imported] || isFile(target) {
			l.Skipped = append(l.Skipped, Skipped{Position: next.at, Path: target, Import: imported.Path, Why: why})
		}
	}
}

func (l instructionLoader) skipReason(target string, imported mention.Import, from origin) (why SkipReason, skipped bool) {
	info, err := os.Stat(target)
	_, inside := under(l.Dir, realPath(target))
	switch {
	case err != nil:
		return Absent, true
	case !info.Mode().IsRegular() || slices.Contains(strings.Fields(".png .jpg .jpeg .gif .webp .pdf .docx .xlsx .pptx .zip"), strings.ToLower(filepath.Ext(target))):
		return NotText, true
	case imported.RunsOn:
		return RunsOn, true
	case from.depth > DeepestImport:
		return TooDeep, true
	}
	return Unapproved, !inside && !from.trusted && !l.externalImportsApproved
}

// blanked is what is left of a line that the client does not send. It reads as an empty line.
const blanked = "\f"

var unsent = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?ms)\A---\n.*?^---\n|^<!--.*?-->[ \t]*\n?`)
})

// loadedText blanks what the client leaves out of a file: its front matter, and comments that begin a line.
func loadedText(content string) (text, frontMatter string) {
	content = strings.ReplaceAll(strings.TrimPrefix(content, byteOrderMark), "\r\n", "\n")
	text = unsent().ReplaceAllStringFunc(content, func(block string) string {
		if block[0] == '-' {
			frontMatter = block
		}
		return strings.Repeat(blanked+"\n", strings.Count(block, "\n"))
	})
	return text, frontMatter
}
