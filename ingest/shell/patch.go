package shell

import (
	"cmp"
	"path"
	"strconv"
	"strings"
)

func runPatch(c *call) {
	o := c.options()
	if o.has("--dry-run -C --check") {
		return
	}
	target, rest := shift(o.operands)
	patchFile, _ := shift(rest)
	diff := c.patchText(cmp.Or(o.value("-i --input"), patchFile))
	defer c.restore(c.enter(o.value("-d --directory")))
	suffix := ""
	if o.has("-b --backup") {
		suffix = cmp.Or(o.value("-z --suffix"), ".orig")
	}
	switch {
	case o.has("-o --output"):
		if output := o.value("-o --output"); output != "-" {
			c.record(Write, Content, output)
		}
	case target != "":
		c.editInPlace([]string{target}, suffix)
	default:
		c.applyDiff(diff, o.value("-p --strip"), suffix, o.has("-R --reverse"))
	}
}

func (c *call) gitApply() {
	o := grammar{valued: "-p -C --directory --exclude --include"}.parse(c.args)
	if o.has("--check --stat --numstat --summary --cached") && !o.has("--apply") {
		return
	}
	files := o.operands
	if len(files) == 0 {
		files = []string{"-"}
	}
	for _, file := range files {
		diff := c.patchText(file)
		saved := c.enter(o.value("--directory"))
		c.applyDiff(diff, cmp.Or(o.value("-p"), "1"), "", o.has("-R --reverse"))
		c.restore(saved)
	}
}

func (c *call) patchText(file string) string {
	if file == "" || file == "-" {
		return c.stdin.text
	}
	return c.textOf(c.abs(file))
}

// applyDiff records the files that a diff names, less strip leading folders.
func (c *call) applyDiff(diff, strip, backupSuffix string, reverse bool) {
	pairs := diffFiles(diff)
	if len(pairs) == 0 || !c.spend(len(diff)) {
		c.record(Modify, Content, within("."))
		return
	}
	for _, pair := range pairs {
		from, to := stripFolders(pair.from, strip), stripFolders(pair.to, strip)
		if reverse {
			from, to = to, from
		}
		switch {
		case from == "":
			c.record(Write, Content, to)
		case to == "":
			c.record(Remove, Content, from)
		case pair.renamed:
			c.record(Remove, Content, from)
			c.record(Write, Content, to)
		case to == from+".new":
			c.record(Modify, Content, from)
		default:
			c.editInPlace([]string{to}, backupSuffix)
		}
	}
}

type filePair struct {
	from, to string
	renamed  bool
}

// diffFiles finds file headers: two lines of names and then a hunk, or git's rename lines.
func diffFiles(diff string) []filePair {
	var pairs []filePair
	var beforeLast, last string
	for line := range strings.Lines(diff) {
		line = strings.TrimRight(line, "\r\n")
		switch {
		case strings.HasPrefix(line, "@@") && strings.HasPrefix(last, "+++ ") && strings.HasPrefix(beforeLast, "--- "),
			line == "***************" && strings.HasPrefix(last, "--- ") && strings.HasPrefix(beforeLast, "*** "):
			pairs = append(pairs, filePair{from: headerName(beforeLast), to: headerName(last)})
		case strings.HasPrefix(line, "rename to ") && strings.HasPrefix(last, "rename from "):
			pairs = append(pairs, filePair{"a/" + last[len("rename from "):], "b/" + line[len("rename to "):], true})
		}
		beforeLast, last = last, line
	}
	return pairs
}

func headerName(line string) string {
	name, _, _ := strings.Cut(line[len("--- "):], "\t")
	if unquoted, err := strconv.Unquote(name); err == nil {
		return unquoted
	}
	return name
}

// stripFolders applies -p. Without it, patch keeps only the base name.
func stripFolders(name, strip string) string {
	if name == "/dev/null" {
		return ""
	}
	n, err := strconv.Atoi(strip)
	if err != nil || n < 0 || n > len(name) {
		return path.Base(name)
	}
	parts := strings.SplitN(name, "/", n+1)
	return parts[len(parts)-1]
}
