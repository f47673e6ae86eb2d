package detectors

import (
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/steps"
	"hushlint/ingest/substr"
	"hushlint/ingest/wire"
)

var outputTruncated = &Detector{
	Name:     "output-truncated",
	Severity: Medium,
	Title:    "output was cut and never read",
	Signal: "The client cut a tool result, a hook's output or the output of a slash command's shell step, and the model never fetched the " +
		"rest. Opening the saved file, reading the missing lines, searching the file and running the command again with whole output all " +
		"count as fetching it. The finding is high if the model's next words say that all is well or that something is absent. It is " +
		"medium for a hook's context, a slash command, and a diff of which less than a tenth arrived. Any other cut is info, or a hint if " +
		"the model at once tried a narrower call or another search. A limit that the model itself asked for is not reported.",
	Blind: "It misses a wrong conclusion that is drawn several calls later, or in a language other than English and Japanese. Clients record " +
		"hook output only since 2.1.97.",
	Fix: "Have the model read the saved file, or narrow the command's output with grep or tail.",
	Run: findCutOutput,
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
			if hook.Outcome() == wire.HookBlocked {
				f.Severity = Info // the block itself held
			}
		} else if call, ok := cut.Call(); ok {
			f.Subject = strings.TrimSpace(call.Tool() + " " + call.Subject())
			if call.Kind() == wire.ReadTool {
				f.Subject = call.Tool() + " " + slashpath.Native(call.Subject())
			}
			f.Fix = adviceOnCut(call, cut)
			weighCut(&f, call, cut, later)
		} else if command, ok := cut.Turn().Opener(); ok {
			f.Subject, _, _ = strings.Cut(command.Text(), " ")
			f.Fix, f.Standing = "Make the command's shell step print less, or have it write a file for the model to read.", true
		}
		p.Report(cut.Record, f)
	}
}

// weighCut judges a call's cut by what came of it.
func weighCut(f *Finding, call ingest.Call, cut ingest.Cut, later *followUps) {
	// The verdict of a run is at its end, or in its exit status.
	if cut.Kind() != wire.CutMiddle && !call.Has(wire.Committed) {
		if claim, ok := allClearAfter(cut.Record); ok && restsOnCut(claim, call) {
			f.Severity, f.Evidence = High, claim
			f.Message += ", yet the reply says that nothing is there"
			return
		}
	}
	switch {
	case narrowedAtOnce(call), later.alsoNotified(cut):
		f.Severity, f.Confidence = Info, Possible
	case cut.IsDiff() && cut.Arrived() < cut.Total()/10 && wentOnWithoutDiff(cut):
		f.Message = "of this diff, " + f.Message
	default:
		f.Severity = Info
	}
}

// restsOnCut is false for an all-clear that speaks of the cut itself, or that an exit status of 0 bears out.
func restsOnCut(claim string, call ingest.Call) bool {
	claim = strings.ToLower(claim)
	if substr.Any(claim, "truncated", "preview", "プレビュー") {
		return false
	}
	if call.Kind() != wire.BashTool || call.Outcome() != wire.Succeeded || substr.Any(claim, "warn", "警告") {
		return true
	}
	last := steps.Of(call.Subject()).Last
	return last&(steps.Test|steps.Build) == 0 && (last != steps.Other || !substr.Any(call.Subject()+" ", " install ", " build "))
}

// allClearAfter returns the all-clear that the model gave on seeing a record, before it looked at anything else.
func allClearAfter(seen ingest.Record) (sentence string, ok bool) {
	for m := range seen.Onward().Messages().All() {
		if m.Kind().OpensTurn() || m.Earlier().Calls().Len() > seen.Earlier().Calls().Len() {
			break
		}
		if m.Kind() == wire.Reply {
			return wording.GivesAllClear(m.Text())
		}
	}
	return "", false
}

func describeCut(cut ingest.Cut, later *followUps) redact.Text {
	arrived, total := units.Number(cut.Arrived()), units.Number(cut.Total())
	switch kind := cut.Kind(); {
	case kind == wire.CutLines:
		return redact.Sprintf("%s of %s lines were never read", units.Number(later.unreadLines(cut)), total)
	case kind == wire.CutOmitted:
		return "the client left out " + units.Count(cut.Total(), "long part")
	case kind == wire.CutList && cut.Total() > 0:
		return redact.Sprintf("only %s of %s matches were listed", arrived, total)
	case kind == wire.CutList:
		return redact.Sprintf("only the first %s matches were listed", arrived)
	case kind == wire.CutMiddle && cut.Total() > 0:
		return redact.Sprintf("%s of at least %s characters arrived; the middle is lost", arrived, total)
	case kind == wire.CutSaved && cut.Total() > 0:
		return redact.Sprintf("%s of about %s characters arrived; the file with the rest was never opened", arrived, total)
	case cut.Total() > 0:
		return redact.Sprintf("%s of %s characters arrived", arrived, total)
	}
	return redact.Sprintf("only %s characters arrived", arrived)
}

func adviceOnCut(call ingest.Call, cut ingest.Cut) redact.Text {
	switch {
	case cut.Kind() == wire.CutOmitted:
		return "Have the model print the missing part with Bash, as with `grep -o` or jq."
	case call.Kind() == wire.SearchTool:
		return "Narrow the pattern or the path before relying on the list being complete."
	case call.Kind() == wire.ReadTool:
		return "Have the model read on with offset, or search the file; split files that are this long."
	case call.Kind() == wire.OpaqueTool:
		return "Have the model read the saved file, or ask the tool for less; MAX_MCP_OUTPUT_TOKENS raises the limit."
	case cut.SavedPath() == "":
		return "Nothing was saved. Run it again with the output sent to a file, and search that."
	case cut.IsDiff():
		return "Have the model read the saved file, or take the diff one file at a time."
	}
	return ""
}
