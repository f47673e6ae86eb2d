package detectors

import (
	"hash/maphash"
	"strings"
	"sync"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// TurnOffBashFirst is the fix for bash-first, on disk as in a transcript.
const TurnOffBashFirst = `Set CLAUDE_CODE_THRIFTY_SONIC=0 under "env" in settings.json to turn it off.`

var bashFirst = &Detector{
	Name:     "bash-first",
	Severity: Info,
	Title:    "the model was told to prefer Bash",
	Signal: "In auto and bypass modes, the client tells the model to read and edit files with shell commands. hushlint calls this instruction " +
		"Bash-first. It matters because /rewind and Edit hooks do not see shell edits. There is one finding for each thread that received " +
		"the instruction. It is medium if the loaded instructions or a subagent's task forbid shell edits, and otherwise info.",
	Blind:    "Clients record the instruction only since 2.1.201. The transcript cannot show whether it caused any particular command.",
	Fix:      TurnOffBashFirst,
	Standing: true,
	Grouping: AsOne,
	Sees:     since(wire.RecordsBashFirst),
	Run:      findBashFirst,
}

func findBashFirst(p *Pass) {
	for _, thread := range p.Session.Threads {
		steer, ok := steerOf(thread)
		if !ok {
			continue
		}
		f := Finding{Subject: steer.Name(), Message: p.Thread(thread) + " was told to work through Bash"}
		if cameLate(steer) {
			f.Message += " after its first tool call"
		}
		if edits := editsIn(steer.Onward()); edits != (Edits{}) {
			f.Message += "; it then made " + shareOfBash(edits)
		}
		if rule, source, ok := ruleAgainstShellEdits(p, thread); ok {
			f.Severity, f.Evidence = Medium, rule
			f.Message += ", though " + source + " forbids shell edits"
		}
		p.Report(steer.Record, f)
	}
}

func shareOfBash(e Edits) redact.Text {
	switch {
	case e.Shell == 0:
		return units.Count(e.Tool, "edit") + ", none with Bash"
	case e.Tool == 0:
		return units.Count(e.Shell, "edit") + " with Bash"
	}
	return units.Number(e.Shell) + " of " + units.Count(e.Shell+e.Tool, "edit") + " with Bash"
}

func steerOf(thread *ingest.Thread) (ingest.Delivery, bool) {
	for d := range thread.Deliveries().All() {
		if d.Kind() == wire.BashFirst {
			return d, true
		}
	}
	return ingest.Delivery{}, false
}

func cameLate(steer ingest.Delivery) bool {
	calls := steer.Earlier().Calls()
	return calls.Len() > 0 && !calls.At(0).Time().After(steer.Time())
}

func ruleAgainstShellEdits(p *Pass, thread *ingest.Thread) (rule string, source redact.Text, ok bool) {
	read := firstSeen{}
	for d := range thread.Deliveries().All() {
		if !d.Kind().Instructs() || !read.add(d.Name()) {
			continue
		}
		if rule, ok := shellEditBan(d.Text()); ok {
			return rule, p.Path(d.Name()), true
		}
	}
	if !thread.IsSubagent() {
		return "", "", false
	}
	rule, ok = wording.ForbidsShellEdits(thread.Task())
	return rule, "its task", ok
}

// Every session of a project loads the same instructions, so each text is read once.
var (
	shellEditBans sync.Map // by the hash of a text: its ban, or ""
	textSeed      = maphash.MakeSeed()
)

func shellEditBan(instructions string) (sentence string, ok bool) {
	key := maphash.String(textSeed, instructions)
	ban, known := shellEditBans.Load(key)
	if !known {
		sentence, _ = wording.ForbidsShellEdits(instructions)
		ban, _ = shellEditBans.LoadOrStore(key, strings.Clone(sentence))
	}
	return ban.(string), ban != ""
}
