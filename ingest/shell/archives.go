package shell

import (
	"path"
	"strings"
)

func runCurl(c *call) {
	o := c.options()
	files := o.values("-o --output -D --dump-header -c --cookie-jar")
	if o.has("-O --remote-name") {
		files = append(files, remoteNames(o.operands)...)
	}
	c.download(o.value("--output-dir"), files)
}

func runWget(c *call) {
	if o := c.options(); o.has("-O --output-document") {
		c.download("", o.values("-O --output-document"))
	} else if !o.has("--spider") {
		c.download(o.value("-P --directory-prefix"), remoteNames(o.operands))
	}
}

func (c *call) download(dir string, files []string) {
	for _, file := range files {
		if file != "-" {
			c.record(Write, Output, path.Join(dir, file))
		}
	}
}

func remoteNames(operands []string) []string {
	var names []string
	for _, operand := range operands {
		if url, _, _ := strings.Cut(operand, "?"); strings.Contains(url, "://") || !isKnown(url) {
			names = append(names, path.Base(url))
		}
	}
	return names
}

func runTar(c *call) {
	if first, rest := shift(c.args); !strings.HasPrefix(first, "-") {
		c.args = append([]string{"-" + first}, rest...)
	}
	switch o := c.options(); {
	case o.has("-x --extract") && !o.has("-O --to-stdout"):
		c.extract(o.value("-C --directory"), o.operands)
	case o.has("-c -r -u --create") && o.value("-f --file") != "-":
		c.record(Write, FileOp, o.value("-f --file"))
	}
}

func runUnzip(c *call) {
	if o := c.options(); !o.has("-l -t -p -v -Z -c") {
		_, members := shift(o.operands)
		c.extract(o.value("-d"), members)
	}
}

func (c *call) extract(dir string, members []string) {
	defer c.restore(c.enter(dir))
	c.recordTrees(Write, FileOp, members)
}

func runZip(c *call) {
	if archive, _ := shift(c.options().operands); archive != "-" {
		c.record(Write, FileOp, archive)
	}
}

// compresses makes the handler of gzip and its kin, which replace a file by one with the extension.
func compresses(ext string) handler {
	return func(c *call) {
		o := c.options()
		if o.has("-c -l -t --stdout --list --test") {
			return
		}
		for _, file := range o.operands {
			if o.has("-d --decompress") || strings.Contains(c.name, "un") {
				c.record(Write, FileOp, strings.TrimSuffix(file, ext))
			} else {
				c.record(Write, FileOp, file+ext)
			}
			if !o.has("-k --keep") {
				c.record(Remove, FileOp, file)
			}
		}
	}
}

// runSplit writes pieces whose names start with the last operand.
func runSplit(c *call) {
	_, rest := shift(c.options().operands)
	prefix, _ := shift(rest)
	c.record(Write, FileOp, prefix+unknown)
}

// outputs makes the handler of a program that writes the file named by one of the options.
func outputs(names string) handler {
	return func(c *call) {
		c.record(Write, Output, grammar{valued: names, whole: true}.parse(c.args).values(names)...)
	}
}

// edits makes the handler of a command that changes a well-known file, such as a manifest.
func edits(file, verbs string) handler {
	return func(c *call) {
		c.opaque()
		if verb, _ := shift(c.options().operands); listed(verbs, verb) {
			c.record(Modify, Output, file)
		}
	}
}
