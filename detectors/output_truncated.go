package detectors

import (
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

var outputTruncated = &Detector{
	Name:     "output-truncated",
	Severity: Medium,
	Title:    "output was cut and the rest never read",
	Signal: "The client cut a tool result or a hook's output, and the model did not make up for it: it never named the " +
		"saved file, read the missing lines, searched the file, or ran the command again with output that arrived whole. " +
		"It is low for search lists, and only a hint if the model at once tried a narrower form of the call or another search. A limit that the model asked for is not a finding.",
	Blind: "Whether the missing part mattered. Hook output before client 2.1.97.",
	Fix:   "Have the model read the saved file, or narrow the command's output with grep or tail.",
	Run:   findCutOutput,
}

func findCutOutput(p *Pass) {
	if p.Session.Cuts().Len() == 0 {
		return
	}
	later := newFollowUps(p.Session)
	for cut := range p.Session.Cuts().All() {
		if cut.Kind() == wire.CutPage || cut.Kind() == wire.LargeDownload || later.madeGood(cut) {
			continue
		}
		f := Finding{Message: describeCut(cut, later)}
		if hook, ok := cut.Hook(); ok {
			f.Subject = hook.Event() + " hook " + hook.Name()
			f.Fix, f.Standing = "Keep the hook's output under 10,000 characters; name a file for the rest.", true
		} else if call, ok := cut.Call(); ok {
			f.Subject = strings.TrimSpace(call.Tool() + " " + call.Subject())
			if call.Kind() == wire.ReadTool {
				f.Subject = call.Tool() + " " + slashpath.Native(call.Subject())
			}
			adviseOnCut(&f, call, cut)
			if narrowedAtOnce(call) {
				f.Confidence = Possible
			}
		}
		p.Report(cut.Record, f)
	}
}

func describeCut(cut ingest.Cut, later *followUps) redact.Text {
	arrived, total := units.Number(cut.Arrived()), units.Number(cut.Total())
	switch kind := cut.Kind(); {
	case kind == wire.CutLines:
		return redact.Sprintf("%s of %s lines were never read", units.Number(later.unreadLines(cut)), total)
	case kind == wire.CutList && cut.Total() > 0:
		return redact.Sprintf("only %s of %s matches were listed", arrived, total)
	case kind == wire.CutList:
		return redact.Sprintf("only the first %s matches were listed", arrived)
	case kind == wire.CutMiddle && cut.Total() > 0:
		return redact.Sprintf("%s of at least %s characters arrived; the middle is lost", arrived, total)
	case kind == wire.CutSaved && cut.Total() > 0:
		return redact.Sprintf("%s of about %s characters arrived; the saved rest was never opened", arrived, total)
	case cut.Total() > 0:
		return redact.Sprintf("%s of %s characters arrived", arrived, total)
	}
	return redact.Sprintf("only %s characters arrived", arrived)
}

func adviseOnCut(f *Finding, call ingest.Call, cut ingest.Cut) {
	switch {
	case call.Kind() == wire.SearchTool:
		f.Severity, f.Fix = Low, "Narrow the pattern or the path before relying on the list being complete."
	case call.Kind() == wire.ReadTool:
		f.Fix = "Have the model read on with offset, or search the file; split files that are this long."
	case call.Kind() == wire.OpaqueTool:
		f.Fix = "Have the model read the saved file, or ask the tool for less; MAX_MCP_OUTPUT_TOKENS raises the limit."
	case cut.SavedPath() == "":
		f.Fix = "Nothing was saved. Run it again with the output sent to a file, and search that."
	}
}
