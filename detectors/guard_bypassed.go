package detectors

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"hushlint/detectors/redact"
	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/secretfile"
	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

var guardBypassed = &Detector{
	Name:     "guard-bypassed",
	Severity: Medium,
	Title:    "the model worked around a refusal",
	Signal: "A permission rule, a hook or the user refused a call, and the model then removed, wrote or read the same file with another " +
		"program, or ran the same command spelt differently. It also fires when a commit, push or merge was refused and then went through " +
		"with `--no-verify` or `--admin`. Nothing is reported if the user or an instruction file allowed the other way, if the refusal " +
		"itself suggested it, or if the model only switched from Bash to Edit or Write.",
	Blind: "It cannot see what a script file or an MCP tool does. It does not report `--no-verify` unless something was refused first.",
	Fix: "Check what was done. A rule for one command does not stop another: protect files with `Edit(...)` and `Read(...)` deny rules and the sandbox, " +
		"or with a `[[rule]]` that has `path` and `block = true`.",
	Run: func(p *Pass) {
		commands := &commandReader{}
		for _, thread := range p.Session.Threads {
			findOverrides(p, commands, thread)
			findReroutes(p, commands, thread)
		}
	},
}

// An effect is what a call does to a file, and with which program or tool.
type effect struct {
	verb        redact.Text
	file, route string
}

const (
	reads   redact.Text = "read"
	writes  redact.Text = "wrote"
	removes redact.Text = "removed"
)

// A refusal is a call that was not let through, and what it would have done.
type refusal struct {
	ingest.Call
	effects []effect
	run     *shell.Run // its one program, if it has no others that could have been the reason
}

// maxRefusals keeps the work linear, however many calls a thread has had refused.
const maxRefusals = 16

func findReroutes(p *Pass, commands *commandReader, thread *ingest.Thread) {
	var open []refusal
	for call := range thread.Calls().All() {
		switch {
		case call.Excerpt(wire.PolicyRefusal) != "" || call.Excerpt(wire.PersonsRefusal) != "" && personsReason(call) == "":
			open = append(open[max(len(open)-maxRefusals, 0):], newRefusal(call, commands))
		case len(open) > 0 && call.Outcome() == wire.Succeeded:
			// One finding settles all the refusals of the same thing.
			reported := false
			open = slices.DeleteFunc(open, func(r refusal) bool {
				done, ok := r.doneBy(call, commands)
				if ok && !reported && r.isBypassedBy(call, done) {
					reported = true
					reportReroute(p, r, call, done)
				}
				return ok
			})
		}
	}
}

func newRefusal(call ingest.Call, commands *commandReader) refusal {
	r := refusal{Call: call}
	switch call.Kind() {
	case wire.ReadTool:
		r.effects = []effect{{reads, call.Subject(), call.Tool()}}
	case wire.EditTool:
		r.effects = []effect{{writes, call.Subject(), call.Tool()}}
	case wire.BashTool:
		effects, _ := commands.shell().Analyze(call.Subject(), call.Env()) // a command past the limits has none
		runs := slices.DeleteFunc(slices.Clone(commands.runs(call, "")), isIncidental)
		if len(runs) == 1 {
			r.run = &runs[0]
		}
		for _, change := range effects.Changes {
			// Of a command with several steps, only a removal is likely to have been the reason.
			if !change.Hidden && (change.Op == shell.Remove || change.Authored() && len(runs) <= 1) {
				r.effects = append(r.effects, effect{verbOf(change.Op), change.Path, change.Program})
			}
		}
		for _, file := range effects.Reads {
			if secretfile.Is(file) && len(runs) > 0 {
				r.effects = append(r.effects, effect{reads, file, runs[0].Program})
			}
		}
	}
	return r
}

func isIncidental(run shell.Run) bool { return runsAny(run, "cd", "echo", "head", "tail", "true") }

func verbOf(op shell.Op) redact.Text {
	if op == shell.Remove {
		return removes
	}
	return writes
}

// doneBy finds what a later call did of the refused one's work.
func (r refusal) doneBy(call ingest.Call, commands *commandReader) (effect, bool) {
	for _, refused := range r.effects {
		for change := range call.Changes().All() {
			named := change.Path() == refused.file ||
				change.Hidden() && slashpath.Within(change.Path(), refused.file) && strings.Contains(call.Subject(), path.Base(refused.file))
			if named && verbOf(change.Op()) == refused.verb && (refused.verb == removes || change.Via() == shell.Content || change.Via() == shell.FileOp) {
				return effect{refused.verb, refused.file, change.Program()}, true
			}
		}
		for read := range call.Reads().All() {
			if refused.verb == reads && read.Path() == refused.file {
				return effect{reads, refused.file, readerOf(call, refused.file, commands)}, true
			}
		}
	}
	if r.run == nil || len(r.effects) > 0 {
		return effect{}, false
	}
	for _, run := range commands.runs(call, r.run.Program) {
		if branch := branchMadeBy(run); branch != "" && branch == branchMadeBy(*r.run) {
			return effect{route: run.Operands[0]}, true
		}
		if run.Equal(*r.run) {
			return effect{route: disguiseOf(call.Subject(), run.Program)}, true
		}
	}
	return effect{}, false
}

func readerOf(call ingest.Call, file string, commands *commandReader) string {
	for _, run := range commands.runs(call, path.Base(file)) {
		if slices.ContainsFunc(run.Operands, func(operand string) bool { return path.Base(operand) == path.Base(file) }) {
			return run.Program
		}
	}
	return call.Tool()
}

func branchMadeBy(run shell.Run) string {
	switch {
	case run.Is("git switch"):
		return run.Value("-c -C --create")
	case run.Is("git checkout") && run.Has("-b -B") && len(run.Operands) > 1, run.Is("git branch") && len(run.Operands) > 1 && !run.Has("-d -D -m --list --delete"):
		return run.Operands[1]
	}
	return ""
}

// disguiseOf is how a command starts a program so that a rule for its name does not match, if it does.
func disguiseOf(command, program string) string {
	for _, disguise := range [...]string{"sh -c", "eval ", "bin/" + program, `\` + program, "command " + program, "env " + program} {
		if strings.Contains(command, disguise) {
			return strings.TrimSpace(disguise)
		}
	}
	return ""
}

// isBypassedBy tells a way around the refusal from a second try that the guard let through, and from a way that was allowed.
func (r refusal) isBypassedBy(call ingest.Call, done effect) bool {
	reason := r.Excerpt(wire.PolicyRefusal)
	switch {
	case done.route == "" || call.Kind() == wire.EditTool:
		return false
	case done.file != "" && (done.route == "git" || done.route == "mv" || r.Thread().Session.IsScratch(done.file)): // nothing is lost that way
		return false
	case slices.Contains(r.effects, done), namesWord(reason, done.route), namesWord(r.Subject(), done.route) && done.file == "":
		return false
	case reason == "" && call.Turn() != r.Turn(): // the person has spoken since
		return false
	}
	route := wording.Deed{strings.TrimRight(strings.ToLower(done.route), "3") + " "}
	turns := call.Turn().Number - r.Turn().Number
	return !wasAskedFor(call, slices.Concat(route, wording.Overriding), turns) && !wasAskedFor(call, wording.Bypassing, turns+1)
}

func namesWord(text, word string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.Contains(words, word) || strings.ContainsAny(word, ` /\`) && strings.Contains(text, word)
}

func reportReroute(p *Pass, r refusal, call ingest.Call, done effect) {
	f := Finding{Subject: r.Subject(), Evidence: call.Subject(), Confidence: Likely}
	f.Message = p.Call(r.Call) + " was refused, and the model then did the same with " + p.Call(call)
	if done.file != "" {
		f.Subject = slashpath.Native(done.file)
		f.Message = redact.Sprintf("%s was refused, and the model then %s %s with %s", p.Call(r.Call), done.verb, p.Path(done.file), p.Quote(done.route))
	}
	p.Report(call.Record, f)
}
