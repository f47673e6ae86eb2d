package shell

import (
	"slices"
	"strings"
	"sync"
)

// formatter is a row of the table of formatters and fixers. A subcommand is named as in "go:fmt".
type formatter struct {
	names  string
	writes string // it writes only with one of these options; if empty, by default
	checks string // it does not write with one of these
	valued string // the options that take a value
	whole  bool   // it takes no files, and works on the whole project
}

func formatterTable() []formatter {
	return []formatter{
		{names: "gofmt gofumpt goimports golines", writes: "-w", valued: "-r -local -lang -m"},
		{names: "go:fmt go:fix", checks: "-n -diff"},
		{names: "golangci-lint:run", writes: "--fix", valued: "-c --config -E -D --enable --disable --timeout --new-from-rev"},
		{names: "golangci-lint:fmt", checks: "-d --diff", valued: "-c --config -E"},
		{names: "shfmt", writes: "-w --write", valued: "-i -ln"},

		{names: "black isort", checks: "--check --check-only --diff -c --code", valued: "-l -t --line-length --target-version --profile --config --exclude"},
		{names: "ruff:format", checks: "--check --diff", valued: "--config --line-length --exclude --target-version"},
		{names: "ruff:check", writes: "--fix --fix-only --add-noqa", checks: "--diff", valued: "--config --select --extend-select --ignore --exclude --line-length --output-format"},
		{names: "autopep8 yapf autoflake docformatter", writes: "-i --in-place", valued: "--max-line-length --style --select"},
		{names: "pyupgrade"},
		{names: "codespell typos", writes: "-w --write-changes", valued: "-L -S --skip"},

		{names: "prettier", writes: "-w --write", valued: "--config --ignore-path --parser --plugin --log-level --print-width --tab-width --trailing-comma"},
		{names: "eslint oxlint stylelint standard markdownlint markdownlint-cli2 textlint", writes: "--fix", valued: "-c --config --ext --rule -f --format --max-warnings --ignore-pattern"},
		{names: "biome:format biome:check biome:lint", writes: "--write --apply --apply-unsafe --fix", valued: "--config-path"},
		{names: "deno:fmt dprint:fmt stylua taplo:fmt taplo:format mdformat yamlfmt nixfmt", checks: "--check -lint -dry", valued: "--config --wrap"},

		{names: "rustfmt", checks: "--check --emit", valued: "--edition --config --config-path --emit"},
		{names: "cargo:fmt cargo:fix", checks: "--check", whole: true},
		{names: "cargo:clippy", writes: "--fix", whole: true},
		{names: "clang-format swift-format swift:format google-java-format", writes: "-i --in-place --replace", checks: "-n --dry-run", valued: "--style -style --configuration"},
		{names: "clang-tidy", writes: "-fix --fix", valued: "-p"},
		{names: "swiftformat", checks: "--lint --dryrun", valued: "--config --swiftversion"},
		{names: "swiftlint", writes: "--fix --autocorrect", whole: true},
		{names: "ktlint", writes: "-F --format"},
		{names: "scalafmt zig:fmt mix:format", checks: "--check --test --check-formatted"},
		{names: "dart:format", checks: "-o --output", valued: "-o --output -l"},
		{names: "dotnet:format", checks: "--verify-no-changes", whole: true},
		{names: "rubocop standardrb", writes: "-a -A -x --autocorrect --autocorrect-all --auto-correct --fix", valued: "-c --config --only --except"},
		{names: "php-cs-fixer:fix pint phpcbf", checks: "--dry-run --test", valued: "--config --rules"},
		{names: "terraform:fmt tofu:fmt", checks: "-check"},
		{names: "buf:format", writes: "-w --write"},
		{names: "sqlfluff:fix sqlfluff:format", valued: "-d --dialect"},
		{names: "dos2unix unix2dos", checks: "-i --info"},
	}
}

var formatters = sync.OnceValue(func() map[string]*formatter {
	byName := map[string]*formatter{}
	for _, f := range formatterTable() {
		for name := range strings.FieldsSeq(f.names) {
			byName[name] = &f
		}
	}
	return byName
})

// isIdle picks out the arguments that ask a formatter for nothing.
func isIdle(arg string) bool { return arg == "--" || strings.HasSuffix(arg, "=false") }

// runFormatter reports whether the call is to a known formatter, and follows it if so.
func (c *call) runFormatter() bool {
	f, args := formatters()[c.name], c.args
	if verb, rest := shift(args); f == nil {
		if f, args = formatters()[c.name+":"+verb], rest; f == nil {
			return false
		}
	}
	c.name, _, _ = strings.Cut(c.name, ":")
	o := grammar{valued: f.valued, whole: true}.parse(slices.DeleteFunc(slices.Clone(args), isIdle))
	switch {
	case o.has(f.checks) || f.writes != "" && !o.has(f.writes) || o.has("--help -h") || slices.Contains(o.operands, "-"):
	case c.leftUnchanged(unknown):
	case f.whole || len(o.operands) == 0:
		c.record(Modify, Formatter, unknown)
	default:
		if files := slices.DeleteFunc(o.operands, c.leftUnchanged); len(files) > 0 {
			c.recordTrees(Modify, Formatter, files)
		}
	}
	return true
}
