package shell

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"hushlint/ingest/shell/script"
	"hushlint/ingest/slashpath"
)

// unknown stands for text that the command does not show.
const unknown = script.Unknown

// tempDir stands for the system's temporary folder, wherever that is.
const tempDir = "/tmp"

// tempMark starts the name of a file that mktemp has made.
const tempMark = unknown + "#"

func isKnown(s string) bool { return !strings.Contains(s, unknown) }

// hiddenAt returns the index of the first placeholder or wildcard in p, or -1.
// Brackets count only around digits or a range: pages/[id].tsx is an ordinary name.
func hiddenAt(p string) int {
	for i := range len(p) {
		switch p[i] {
		case unknown[0], '*', '?':
			return i
		case '[':
			if set := p[i+1:]; len(set) > 2 && (isDigit(set[0]) || set[0] == '!' || set[1] == '-') {
				return i
			}
		}
	}
	return -1
}

func isHidden(p string) bool { return hiddenAt(p) >= 0 }

// within returns a path for unknown files at or under dir.
func within(dir string) string { return dir + "/" + unknown }

// shownFolder returns the deepest folder of the hidden path p that is known.
func shownFolder(p string) string {
	return clean(p[:strings.LastIndexByte(p[:hiddenAt(p)], '/')+1])
}

// abs resolves p against the working directory.
func (a *Analyzer) abs(p string) string {
	if !a.spend(len(a.scope.dir) + len(p)) {
		return within(a.env.Dir)
	}
	if slashpath.HasDrive(a.env.Dir) {
		p = fromWindows(p, a.env.Dir[0])
	}
	if !strings.HasPrefix(p, "/") && !slashpath.HasDrive(p) {
		a.noteRelative()
		p = a.scope.dir + "/" + p
	}
	return clean(p)
}

// isUnplaced reports whether p begins with something unknown, or lies in an unknown folder that the command has moved to.
func (a *Analyzer) isUnplaced(p string) bool {
	return strings.HasPrefix(p, unknown) || strings.HasPrefix(a.scope.dir, within(a.env.Dir)) && (!strings.HasPrefix(p, "/") || slashpath.Within(a.scope.dir, p))
}

func (a *Analyzer) noteRelative() {
	if a.scope.moved {
		a.effects.Shapes |= RelativeAfterCd
	}
}

// clean is path.Clean that does not climb above a drive. It composes accents, as slashpath does.
func clean(p string) string {
	p = norm.NFC.String(p)
	if slashpath.HasDrive(p) {
		return p[:2] + path.Clean(p[2:])
	}
	return path.Clean(p)
}

// fromWindows turns C:\x and Git Bash's /c/x into C:/x, with the letter in the case of drive.
func fromWindows(p string, drive byte) string {
	p = strings.ReplaceAll(p, `\`, "/")
	switch {
	case strings.EqualFold(p, "nul"):
		return "/dev/null"
	case len(p) > 1 && p[0] == '/' && isLetter(p[1]) && (len(p) == 2 || p[2] == '/'):
		p = strings.ToUpper(p[1:2]) + ":/" + p[2:]
	}
	if slashpath.HasDrive(p) && p[0]|0x20 == drive|0x20 {
		return string(drive) + p[1:]
	}
	return p
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// fits reports whether p matches a wildcard, or find's "dir/unknown/wildcard" at any depth.
func fits(p, pattern string) bool {
	if dir, name, ok := strings.Cut(pattern, "/"+unknown+"/"); ok && slashpath.Within(dir, p) {
		p, pattern = path.Base(p), name
	}
	matched, _ := path.Match(pattern, p)
	return matched
}

func isDevice(p string) bool { return slashpath.Within("/dev", p) || slashpath.Within("/proc", p) }

func isGitLock(p string) bool { return strings.HasSuffix(p, ".lock") && strings.Contains(p, "/.git/") }

// isFolder reports whether the command shows for certain that operand is a folder.
func (a *Analyzer) isFolder(operand string) bool {
	if strings.HasSuffix(operand, "/") || strings.HasSuffix(operand, "/.") {
		return true
	}
	p := a.abs(operand)
	return p == tempDir || slashpath.Within(p, a.scope.dir) || slashpath.Within(p, a.env.Dir) || slashpath.Within(p, a.env.Home) || a.ledger.folders[p]
}

// mayBeFolder judges an operand that could be either, by its name if nothing else tells.
func (a *Analyzer) mayBeFolder(operand string) bool {
	p := a.abs(operand)
	return a.isFolder(operand) || !namedLikeFile(operand) && a.ledger.file(p) == nil && !a.wasRead(p)
}

func namedLikeFile(p string) bool {
	name := path.Base(p)
	ext := path.Ext(name)
	switch {
	case name == "...":
		return false
	case ext == name:
		return !listed(dotFolders, name) && !isDisposable(name) && !strings.HasSuffix(name, "tmp")
	case ext != "":
		return len(ext) > 1 && !listed(folderExtensions, ext) && (!isDigit(ext[1]) || strings.Contains(name, ".log."))
	}
	return strings.HasSuffix(name, "file") || len(name) > 3 && name == strings.ToUpper(name) ||
		listed("gradlew mvnw configure pre-commit pre-push commit-msg", name)
}

const (
	dotFolders = ".git .github .gitlab .circleci .claude .codex .cursor .vscode .idea .husky .config .local .ssh " +
		".devcontainer .storybook .changeset .worktrees .scratch .backup .work"
	folderExtensions = ".d .app .git .xcodeproj .xcassets .framework .egg-info"

	// disposable names what builds and tools make and can make again.
	disposable = "node_modules __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .venv .next .nuxt .turbo " +
		".svelte-kit .parcel-cache .cache .gradle .build .terraform DerivedData htmlcov .DS_Store"
	// buildFolders are disposable as a whole, though a source folder may bear such a name too.
	buildFolders = "build dist target out coverage venv"
)

const binaryExtensions = ".png .jpg .jpeg .gif .webp .avif .bmp .ico .icns .tif .tiff .pdf .xlsx .xlsm .xls .docx .pptx .odt .ods .odp .epub " +
	".zip .gz .tgz .bz2 .xz .zst .tar .7z .jar .parquet .feather .arrow .orc .avro .db .sqlite .sqlite3 .duckdb .pkl .pickle .joblib .npy .npz .h5 .hdf5 " +
	".pt .pth .onnx .safetensors .bin .wasm .der .p12 .mo .wav .mp3 .ogg .flac .m4a .mp4 .mov .webm .ttf .otf .woff .woff2 .glb"

func isBinary(p string) bool { return listed(binaryExtensions, strings.ToLower(path.Ext(p))) }

// isDisposable reports whether removing p only cleans up after a build.
func isDisposable(p string) bool {
	return slices.ContainsFunc(strings.Split(p, "/"), func(name string) bool { return listed(disposable, name) || listed(".pyc .egg-info", path.Ext(name)) })
}

// isBuildFolder reports whether the folder p, named from the project, is build output or lies in that at the top.
func isBuildFolder(p string) bool {
	top, _, _ := strings.Cut(strings.TrimPrefix(p, "/"), "/")
	return listed(buildFolders, top) || listed(buildFolders, path.Base(p))
}

// listed reports whether word is in the space-separated list.
func listed(list, word string) bool {
	if word == "" {
		return false
	}
	for from := 0; ; {
		i := strings.Index(list[from:], word)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || list[start-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return !strings.Contains(word, " ")
		}
		from = start + 1
	}
}
