package mention

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestPath bounds the work for each @, whatever follows it.
const longestPath = 1024

// cutPath splits s where a reader would see the path end.
func cutPath(s string) (path, rest string) {
	end, depth := 0, 0
	for end < len(s) {
		r, size := utf8.DecodeRuneInString(s[end:])
		switch {
		case strings.HasPrefix(s[end:], `\ `):
			size = 2
		case r == '[', r == '(' && end > 0 && s[end-1] == '/': // route folders: app/(shop)/[id]/page.tsx
			depth++
		case (r == ']' || r == ')') && depth > 0:
			depth--
		case endsPath(s[:end], r, s[end+size:]):
			return trimPath(s, end)
		}
		end += size
	}
	return trimPath(s, end)
}

func trimPath(s string, end int) (path, rest string) {
	path = strings.TrimRight(s[:end], ".-")
	return strings.ReplaceAll(path, `\ `, " "), s[len(path):]
}

func endsPath(before string, r rune, after string) bool {
	switch {
	case r == ':': // except after a drive letter
		return len(before) != 1 || !strings.HasPrefix(after, `\`) && !strings.HasPrefix(after, "/")
	case r == '@': // except in node_modules/@scope
		return !strings.HasSuffix(before, "/")
	case r < utf8.RuneSelf:
		return !isASCIIWord(r) && !strings.ContainsRune(`./\-~+$%=`, r)
	case unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark), r == '・':
		// Japanese runs on after a name without a space: @notes.txtを読んで
		return !unicode.Is(unicode.Latin, r) && isFileExtension(extension(before))
	}
	return true
}

func isASCIIWord(r rune) bool {
	return r == '_' || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// extension returns what follows the last dot, if that is short enough to be one.
func extension(path string) string {
	tail := path[max(0, len(path)-12):]
	if dot := strings.LastIndexByte(tail, '.'); dot >= 0 {
		return tail[dot+1:]
	}
	return ""
}

// isPathLike tells files from the other things that follow an @: people, packages, decorators, domains and import aliases.
func isPathLike(path string) bool {
	path = strings.ReplaceAll(path, `\`, "/")
	first, rest, nested := strings.Cut(path, "/")
	base := path[strings.LastIndexByte(path, '/')+1:]
	switch {
	case strings.Trim(path, "./~") == "", isDomain(first):
		return false
	case first == "." || first == ".." || first == "~" || strings.HasSuffix(first, ":"):
		return true
	case first == "": // "@/components/Button.tsx" is a bundler's alias
		root, _, _ := strings.Cut(rest, "/")
		return isSystemRoot(root)
	case base == "" || first[0] == '.':
		return true
	case nested && isPackageScope(first):
		return false
	}
	return isFileExtension(extension(base)) || isWellKnownFile(base) || nested && isSourceFolder(first)
}

// among reports whether word is one of a list that has a space on both sides of each entry.
func among(list, word string) bool {
	return word != "" && !strings.Contains(word, " ") && strings.Contains(list, " "+word+" ")
}

func isDomain(name string) bool {
	return !strings.HasPrefix(name, ".") && among(" com org net io dev ai co jp edu gov me social ", extension(name))
}

func isSystemRoot(name string) bool {
	return among(" home Users tmp var etc opt usr mnt root srv private Volumes workspace workspaces ", name)
}

func isSourceFolder(name string) bool {
	return among(" src docs doc test tests scripts cmd internal pkg packages apps ", name)
}

func isPackageScope(name string) bool {
	return among(" types angular babel vue mui nestjs tanstack vitejs sveltejs tailwindcss fontsource anthropic-ai modelcontextprotocol aws-sdk ", name)
}

func isWellKnownFile(name string) bool {
	return among(" Makefile Dockerfile Gemfile Rakefile Procfile Justfile Jenkinsfile README LICENSE CHANGELOG CODEOWNERS ", name)
}

// isFileExtension goes by a list, because @app.route and @john.doe have the shape of a file name too.
func isFileExtension(ext string) bool {
	const known = " md mdx mdc markdown txt rst adoc tex pdf csv tsv json jsonl jsonc json5 yaml yml toml ini cfg conf env xml lock log properties plist" +
		" go mod sum py pyi ipynb js jsx mjs cjs ts tsx mts cts vue svelte astro html htm css scss sass less rs c h cc cpp cxx hpp cs csproj sln" +
		" java kt kts scala gradle swift m mm rb erb php pl lua r jl dart ex exs erl hs ml clj zig nim nix sol sh bash zsh fish ps1 bat" +
		" sql prisma graphql gql proto tf tfvars hcl cmake mk diff tmpl tpl j2 example" +
		" png jpg jpeg gif webp svg docx xlsx pptx zip gz bin db sqlite parquet "
	return among(known, strings.ToLower(ext))
}
