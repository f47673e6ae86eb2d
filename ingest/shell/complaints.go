package shell

import (
	"slices"
	"strings"
)

// ComplaintMarkers pick out the lines of a command's output that may say that a step of it did nothing.
// Give those lines to [Analyzer.Analyze] in [Env.Complaints].
var ComplaintMarkers = []string{
	"o such file or directory", "not found", "no matches found", "did not match any", "No local changes to save",
	"remove ", "unchanged", "No fixes applied",
}

// A complaint says that a step of a command did nothing.
type complaint struct {
	program string // that gave up; empty if it was the shell, which then ran nothing
	about   string // text that names the operand; empty if the program did nothing at all
}

// anyFormatter stands for the program in a formatter's complaints, which do not name it.
const anyFormatter = "formatter"

func parseComplaints(lines []string) (complaints []complaint) {
	for _, line := range lines {
		if c, ok := parseComplaint(strings.TrimSpace(line)); ok {
			complaints = append(complaints, c)
		}
	}
	return complaints
}

func parseComplaint(line string) (complaint, bool) {
	switch {
	case line == "No local changes to save":
		return complaint{"git", "stash"}, true
	case strings.Contains(line, "pathspec '") && strings.Contains(line, "did not match any"):
		return complaint{"git", quotedIn(line, "'")}, true
	case strings.HasPrefix(strings.TrimPrefix(line, "rm: "), "remove ") && strings.Contains(line, "?"):
		return complaint{"rm", strings.ReplaceAll(strings.TrimPrefix(line, "rm: "), "remove ", "")}, true // rm -i, which nobody answered
	case strings.HasSuffix(line, "(unchanged)"):
		file, _, _ := strings.Cut(line, " ")
		return complaint{anyFormatter, file}, true
	case strings.HasSuffix(line, "No fixes applied."), strings.HasSuffix(strings.TrimSuffix(line, "."), " left unchanged") && !strings.Contains(line, "reformatted"):
		return complaint{program: anyFormatter}, true
	case strings.Contains(line, `Command "`) && strings.HasSuffix(line, `" not found`):
		return complaint{about: quotedIn(line, `"`)}, true
	}
	return parseMissing(line)
}

func quotedIn(line, quote string) string {
	_, line, _ = strings.Cut(line, quote)
	line, _, _ = strings.Cut(line, quote)
	return line
}

// parseMissing reads "bash: line 1: cd: web: No such file or directory" and its kin, whose parts come in any order.
func parseMissing(line string) (complaint, bool) {
	var parts []string
	missing := false
	line = strings.NewReplacer("(eval):", "", "zsh:", "").Replace(line)
	for part := range strings.SplitSeq(line, ": ") {
		part = strings.Trim(part, " ")
		name, number, _ := strings.Cut(strings.TrimPrefix(part, "line "), ":") // zsh writes "cd:1"
		switch {
		case slices.Contains([]string{"no such file or directory", "command not found", "not found", "no matches found"}, strings.ToLower(part)):
			missing = true
		case isNumber(name), len(parts) == 0 && listed("bash sh dash", programName(part)):
		case isNumber(number):
			parts = append(parts, name)
		default:
			parts = append(parts, part)
		}
	}
	switch {
	case !missing || len(parts) == 0:
		return complaint{}, false
	case len(parts) == 1:
		return complaint{about: parts[0]}, true
	}
	return complaint{programName(parts[0]), strings.Join(parts[1:], " ")}, true
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// names reports whether the operand stands in the complaint as a word of its own.
func (c complaint) names(operand string) bool {
	const edges = " '\"?‘’`"
	for rest := c.about; operand != ""; {
		before, after, found := strings.Cut(rest, operand)
		if !found {
			break
		}
		if (before == "" || strings.TrimRight(before, edges) != before) && (after == "" || strings.TrimLeft(after, edges) != after) {
			return true
		}
		rest = after
	}
	return false
}

// complained reports whether a complaint passes the test.
func (a *Analyzer) complained(test func(complaint) bool) bool {
	return len(a.complaints) > 0 && a.spend(a.complaintBytes) && slices.ContainsFunc(a.complaints, test)
}

// shellMissed reports whether the shell could not find a program, a redirect's folder, or a match for a pattern.
func (a *Analyzer) shellMissed(name string) bool {
	return a.complained(func(c complaint) bool { return c == complaint{about: name} })
}

// heedComplaints takes out the operands that the program gave up on, and reports whether it is left with any work.
func (c *call) heedComplaints(command string) (works bool) {
	refused := func(arg string) bool {
		return c.complained(func(k complaint) bool { return k.program == c.name && k.names(arg) })
	}
	switch {
	case c.shellMissed(command), slices.ContainsFunc(c.args, func(arg string) bool { return isHidden(arg) && c.shellMissed(arg) }):
		return false
	case !slices.ContainsFunc(c.args, refused):
		return true
	case listed("cd pushd git", c.name), listed("mv cp", c.name) && refused(c.args[len(c.args)-1]):
		return false
	}
	c.args, c.gaveUp = slices.DeleteFunc(slices.Clone(c.args), refused), true
	return true
}

// leftUnchanged reports whether the formatter said that it did not change the file.
func (a *Analyzer) leftUnchanged(file string) bool {
	return a.complained(func(c complaint) bool { return c.program == anyFormatter && (c.about == "" || c.about == file) })
}
