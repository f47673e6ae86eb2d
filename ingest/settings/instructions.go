package settings

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/disk"
	"hushlint/ingest/mention"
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
	Fault    mention.ImportFault // if Why is Miswritten
	Rival    string              // the file that shadows it
}

// SkipReason is why a file is not loaded.
type SkipReason uint8

// The reasons.
const (
	Absent     SkipReason = iota
	NotAFile              // a folder
	Miswritten            // the import's own text is at fault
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
	loaded   map[string]bool // by real path
	approved bool            // files outside the project may load
}

// origin is how the loader came to a file.
type origin struct {
	at      Position
	depth   int
	trusted bool // it descends from the user's own files, whose imports need no approval
}

func (p *Project) readInstructions(importsApproved bool) {
	l := instructionLoader{p, map[string]bool{}, importsApproved}
	l.load(filepath.Join(p.Managed, "CLAUDE.md"), origin{trusted: true})
	l.loadRules(filepath.Join(p.Managed, ".claude", "rules"), origin{trusted: true})
	if p.InstructionFiles.Value != managedOnly {
		l.loadOwn()
	}
	// A file that one import misses may arrive by another.
	p.Skipped = slices.DeleteFunc(p.Skipped, func(s Skipped) bool { return l.loaded[disk.Resolve(s.Path)] })
	p.Flaws = slices.DeleteFunc(p.Flaws, func(f Flaw) bool { return f.Kind == MisnamedInstructions && l.loadedCopyOf(f.File) })

	if off := p.instructionsOff(); off.On() && len(p.Instructions) > 0 {
		p.flaw(Flaw{Position: cmp.Or(off.Position, topOf(p.Instructions[0].Path)), Kind: InstructionsOff, Subject: "CLAUDE_CODE_DISABLE_CLAUDE_MDS"})
		p.Instructions, p.Skipped = nil, nil
	}
}

func (p *Project) instructionsOff() Option { return p.variable("CLAUDE_CODE_DISABLE_CLAUDE_MDS") }

// loadOwn loads the user's files, and the project's from the top of the disk down.
func (l instructionLoader) loadOwn() {
	userFile := filepath.Join(l.Config, "CLAUDE.md")
	l.load(userFile, origin{trusted: true})
	l.loadRules(filepath.Join(l.Config, "rules"), origin{trusted: true})

	var rival string
	var agents []string
	for _, dir := range slices.Backward(lineage(l.Dir)) {
		for _, path := range existing(dir, "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md") {
			if disk.Same(path, userFile) || l.excluded(path) {
				continue
			}
			l.load(path, origin{})
			if data, _ := l.read(path); strings.TrimSpace(loadedText(data)) != "" && (filepath.Base(rival) != "CLAUDE.md" || filepath.Base(path) == "CLAUDE.md") {
				rival = path
			}
		}
		if rules := filepath.Join(dir, ".claude", "rules"); !disk.Same(rules, filepath.Join(l.Config, "rules")) {
			l.loadRules(rules, origin{})
		}
		agents = append(agents, existing(dir, "AGENTS.md", ".claude/AGENTS.md")...)
	}
	for _, path := range agents {
		l.loadAgents(path, rival)
	}
	l.findMisnamed()
}

// findMisnamed looks for files that were meant to be one of the instruction files.
func (l instructionLoader) findMisnamed() {
	for _, dir := range append(l.claudeFolders(), slices.Compact([]string{l.Root, l.Dir})...) {
		for _, path := range entriesOf(dir) {
			name := names("CLAUDE.md CLAUDE.local.md AGENTS.md").meantBy(filepath.Base(path))
			switch meant := filepath.Join(dir, name); {
			case filepath.Base(path) == "CLAUDE.md" && !disk.IsFile(path):
				l.fileFlaw(DanglingLink, path, "")
			case filepath.Base(path) == "CLAUDE.local.md" && dir != l.Root && dir != l.Dir:
				l.fileFlaw(MisnamedInstructions, path, l.Short(filepath.Join(l.Dir, "CLAUDE.local.md")))
			case name != "" && disk.IsFile(path) && !disk.Same(path, meant) && (name != "AGENTS.md" || len(l.Instructions) == 0):
				l.fileFlaw(MisnamedInstructions, path, l.Short(meant))
			}
		}
	}
}

func existing(dir string, names ...string) (paths []string) {
	for _, name := range names {
		if path := filepath.Join(dir, name); disk.IsFile(path) {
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
		l.Skipped = append(l.Skipped, Skipped{Position: topOf(path), Path: path, Why: Shadowed, Rival: rival})
	}
}

// loadedCopyOf reports whether the same text was loaded under another name, or there is no text to lose.
func (l instructionLoader) loadedCopyOf(path string) bool {
	data, _ := l.read(path)
	text := loadedText(data)
	return strings.TrimSpace(text) == "" || slices.ContainsFunc(l.Instructions, func(i Instructions) bool { return i.Text == text })
}

func (l instructionLoader) load(path string, from origin) {
	info, err := os.Stat(path)
	if err != nil || l.loaded[disk.Resolve(path)] || l.excluded(path) {
		return
	}
	if info.Size() > largestInstructions {
		l.Skipped = append(l.Skipped, Skipped{Position: topOf(path), Path: path, Why: TooLarge})
		return
	}
	data, ok := l.readText(path)
	if !ok {
		return
	}
	l.loaded[disk.Resolve(path)] = true
	text := loadedText(data)
	file := Instructions{Path: path, Text: text, ImportedAt: from.at}
	if sent := strings.TrimSpace(text); sent != "" {
		sent = strings.ReplaceAll(sent, blanked+"\n", "")
		file.Lines, file.Characters = strings.Count(sent, "\n")+1, characters(sent)
		l.Instructions = append(l.Instructions, file)
	}
	l.loadImports(path, text, from)
}

// mostImports bounds the look-ups for one file. More than this is pasted data, not a list of imports.
const mostImports = 1000

func (l instructionLoader) loadImports(path, text string, from origin) {
	candidates := mention.ImportCandidates(text)
	if len(candidates) > mostImports {
		l.unread(Position{File: path, Line: candidates[mostImports].Line}, fmt.Sprintf("the imports from here on, since there are over %d", mostImports))
		candidates = candidates[:mostImports]
	}
	for _, imported := range candidates {
		target := l.resolve(filepath.Dir(disk.Resolve(path)), imported.Path)
		next := origin{Position{File: path, Line: imported.Line}, from.depth + 1, from.trusted}
		if why, skipped := l.skipReason(target, imported, next); !skipped {
			if !l.loaded[disk.Resolve(target)] {
				l.NamedAt[target] = next.at
			}
			l.load(target, next)
		} else if imported.PathLike || disk.IsFile(target) {
			l.Skipped = append(l.Skipped, Skipped{Position: next.at, Path: target, Import: imported.Path, Why: why, Fault: imported.Fault})
		}
	}
}

func (l instructionLoader) skipReason(target string, imported mention.Import, from origin) (why SkipReason, skipped bool) {
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return Absent, true
	case !info.Mode().IsRegular():
		return NotAFile, true
	case imported.Fault != mention.NoFault:
		return Miswritten, true
	case from.depth > DeepestImport:
		return TooDeep, true
	}
	return Unapproved, !from.trusted && !l.approved && !within(l.Dir, target)
}
