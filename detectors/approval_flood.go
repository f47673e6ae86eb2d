package detectors

import (
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/shell"
	"hushlint/ingest/wire"
)

var approvalFlood = &Detector{
	Name:     "approval-flood",
	Severity: Low,
	Title:    "Bash-first caused many approvals",
	Signal: "The user approved five or more Bash calls one by one after the Bash-first instruction arrived. With " +
		"permissions.blockReadsOutsideWorkingDirectories, the client asks whenever it cannot tell what a command reads, as with a " +
		"substitution, a loop, code on standard input or a relative path after cd. The finding says how many commands were of each kind.",
	Blind:    "Clients record approvals only since 2.1.295. Permission prompts that the user refused are not counted.",
	Fix:      `Set CLAUDE_CODE_THRIFTY_SONIC=0 under "env" in settings.json, so that the model reads with Read, which needs no prompt.`,
	Grouping: BySession,
	Sees:     since(wire.RecordsApprovals),
	Run:      findApprovalFlood,
}

func findApprovalFlood(p *Pass) {
	approved := approvedAfterSteer(p.Session)
	threshold := p.Config.Thresholds.Approvals
	if len(approved) < threshold {
		return
	}
	var shapes shell.Shape
	shaped, byReadBlock := 0, 0
	for _, call := range approved {
		result, _ := call.Result()
		shapes |= result.Shapes()
		if result.Shapes() != 0 {
			shaped++
		}
		if result.Has(wire.AskedByReadBlock) {
			byReadBlock++
		}
	}
	at := approved[threshold-1] // stays the same as the session grows
	f := Finding{Confidence: Likely, Evidence: at.Subject(), Message: units.Count(len(approved), "Bash call") + " needed a one-time approval"}
	if byReadBlock > 0 {
		f.Confidence = Certain
		f.Message += redact.Sprintf(", %s because of blockReadsOutsideWorkingDirectories", units.Digits(byReadBlock))
	}
	if shaped > 0 {
		f.Message += redact.Sprintf("; %s hid what they read (%s)", units.Digits(shaped), redact.Word(shapes))
	}
	p.Report(at.Record, f)
}

func approvedAfterSteer(session *ingest.Session) (approved []ingest.Call) {
	for _, thread := range session.Threads {
		steer, ok := steerOf(thread)
		if !ok {
			continue
		}
		for call := range steer.Onward().Calls().All() {
			if call.Kind() == wire.BashTool && call.Has(wire.ApprovedOnce) {
				approved = append(approved, call)
			}
		}
	}
	return approved
}
