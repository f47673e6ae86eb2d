package doctor

import (
	"strings"

	"hushlint/ingest/locate"
	"hushlint/ingest/wire"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/detectors/wording"
	"hushlint/ingest/settings"
)

var settingsInvalid = &check{detectors.Detector{
	Name:     "settings-invalid",
	Severity: detectors.High,
	Title:    "the client ignores settings it cannot read",
	Signal: "A settings file, or a plugin's, is not strict JSON, has a value of the wrong type, or has a PreToolUse or PermissionRequest hook " +
		"that is malformed or in the wrong place. The client then ignores the whole file. Any other malformed hook is skipped by itself, " +
		"and that finding is medium.",
	Blind: "It does not know keys and values that are newer than the last client tested.",
	Fix:   "Repair the JSON at this line. Comments and trailing commas are not allowed.",
}, invalidFlaws.report}

const allIsLost = "the whole file is ignored, with every hook and rule in it"

var invalidFlaws = flaws{
	settings.NotJSON:      {message: "the whole file is ignored: {want}"},
	settings.VoidingValue: {message: allIsLost + ", because {want}", fix: "Correct this value, or remove the key."},
	settings.VoidingHook:  {message: allIsLost + ", because the client cannot load this guard", fix: "Repair this entry: {want}."},
	settings.DroppedValue: {message: "this value is not applied as written, because {want}", fix: "Correct this value.", severity: detectors.Medium},
	settings.DroppedHook:  {message: "a malformed hook entry is skipped", fix: "Repair this entry: {want}.", severity: detectors.Medium},
}

var settingIgnored = &check{detectors.Detector{
	Name:     "setting-ignored",
	Severity: detectors.Medium,
	Title:    "a setting is misspelt or in the wrong place",
	Signal: `A key is misspelt ("permission"), repeated or at the wrong level, and the client ignores it without saying so. It also fires for ` +
		"hooks or rules in a file that the client does not read, such as .claude/hooks.json or ~/.claude/settings.local.json.",
	Blind: "An unknown key that resembles no known one is not reported, since it may be new. doctor cannot know that you pass a file with " +
		"--settings, so it reports that file too.",
	Fix: "Correct the key, or move the setting.",
}, flaws{
	settings.MisspeltKey:  {message: "the client does not know this key, so it does nothing", fix: `Change it to "{place}".`, confidence: detectors.Likely},
	settings.MisplacedKey: {message: "this key does nothing where it stands", fix: `Move it to "{place}".`},
	settings.RepeatedKey:  {message: "this key comes again further on, and only the last counts", fix: `Join both under one "{place}".`},
	settings.UnreadFile:   {message: "the client does not read these settings here, so they do nothing", fix: "Move them into {place}."},
}.report}

var bashFirstConflict = &check{detectors.Detector{
	Name:     "bash-first-conflict",
	Severity: detectors.Medium,
	Title:    "Bash-first conflicts with the project's setup",
	Signal: "In auto and bypass modes the client tells the model to work through Bash. That contradicts an instruction file that forbids " +
		"shell edits. With blockReadsOutsideWorkingDirectories, it also causes a permission prompt for each loop, substitution or inline " +
		"script. The finding is a hint if another default mode is set.",
	Blind: "It cannot know which mode a session will really run in.",
	Fix:   detectors.TurnOffBashFirst,
}, findBashFirstConflicts}

// bashFirstConfidence says how sure it is that sessions here get the instruction, if they can.
func (p *pass) bashFirstConfidence() (confidence detectors.Confidence, can bool) {
	if p.BashFirst.Off() || p.client.Lacks(wire.RecordsBashFirst) {
		return detectors.Possible, false
	}
	if p.MayStartBashFirst() {
		return detectors.Likely, true
	}
	return detectors.Possible, true
}

func findBashFirstConflicts(p *pass) {
	confidence, can := p.bashFirstConfidence()
	if !can {
		return
	}
	for _, file := range p.Instructions {
		if rule, ok := wording.ForbidsShellEdits(file.Text); ok {
			p.report(settings.Position{File: file.Path, Line: lineOf(rule, file.Text)}, detectors.Finding{
				Subject:    p.Short(file.Path),
				Confidence: confidence,
				Message:    "this rule forbids shell edits, but in auto and bypass modes the client tells the model to work through Bash",
				Evidence:   rule,
			})
		}
	}
	if p.BlockReads.On() {
		p.report(p.BlockReads.Position, detectors.Finding{
			Subject:    "blockReadsOutsideWorkingDirectories",
			Severity:   detectors.Low,
			Confidence: confidence,
			Message:    "with Bash-first on, this setting asks for approval of each loop, substitution and inline script, even in auto mode",
		})
	}
}

// lineOf finds the line that holds most of a sentence, which may have lost its markup or span lines.
func lineOf(sentence, text string) int {
	words := strings.Fields(sentence)
	best, most, number := 1, 0, 0
	for line := range strings.Lines(text) {
		number++
		shared := 0
		for _, word := range words {
			if strings.Contains(line, word) {
				shared += len(word)
			}
		}
		if shared > most {
			best, most = number, shared
		}
	}
	return best
}

var toolSearchOff = &check{detectors.Detector{
	Name:     "tool-search-off",
	Severity: detectors.Low,
	Title:    "tool search is off, so descriptions are cut",
	Signal: "ENABLE_TOOL_SEARCH is off and the limit has not been raised, so the client keeps only 4,096 characters of each MCP tool's " +
		"description (2,048 before 2.1.303) instead of 16,384. The finding is a hint if no MCP server is configured.",
	Blind: "doctor starts no server, so it does not know how long the descriptions are. The audit's description-truncated shows real cuts.",
	Fix:   `Remove ENABLE_TOOL_SEARCH, or set CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH to "16384" under "env".`,
}, findToolSearchOff}

func findToolSearchOff(p *pass) {
	if !p.ToolSearch.Off() || p.DescriptionLimit.Value != "" || p.client.Lacks(wire.SearchesLongDescriptions) {
		return
	}
	var servers []string
	for _, server := range p.Servers {
		servers = append(servers, server.Name)
	}
	f := detectors.Finding{
		Subject:    "ENABLE_TOOL_SEARCH",
		Confidence: detectors.Likely,
		Message: redact.Sprintf("with tool search off, each MCP description is cut at %s characters instead of %s",
			units.Number(p.client.DescriptionLimit()), units.Number(locate.SearchedDescriptionLimit)),
		Evidence: redact.Join(servers, ", "),
	}
	if p.ToolSearch.File == "" {
		f.Message += "; the variable is set in your shell"
	}
	if len(servers) == 0 {
		f.Confidence = detectors.Possible
	}
	p.report(p.where(p.ToolSearch), f)
}

var clientOutdated = &check{detectors.Detector{
	Name:     "client-outdated",
	Severity: detectors.Low,
	Title:    "a newer client fixes silent failures",
	Signal: "The newest transcript was written by a client that fails silently in ways that later versions report or prevent. The finding is " +
		"medium if that client cannot block a call when a guard breaks.",
	Blind: "It does not know of an update since the last session.",
	Fix:   "Run `claude update`.",
}, findOutdatedClient}

func findOutdatedClient(p *pass) {
	var missing []redact.Text
	for _, fix := range []struct {
		since wire.Version
		what  redact.Text
	}{
		{wire.RecordsAttachments, "any record of broken hooks"},
		{wire.RecordsInstructions, "a record of the instructions loaded"},
		{wire.LoadsInstructionsOnWrite, "nested instructions on Write"},
		{wire.SupportsOnFailure, `"onFailure" for hooks`},
		{wire.RecordsFetchRanges, "a note when WebFetch reads part of a page"},
		{wire.DoublesDescriptionLimit, "longer MCP descriptions"},
		{wire.RecordsRefusedMentions, "a notice when an @-file is dropped"},
	} {
		if p.client.Lacks(fix.since) {
			missing = append(missing, redact.Sprintf("%s (%s)", fix.what, redact.Word(fix.since)))
		}
	}
	if missing == nil {
		return
	}
	f := detectors.Finding{
		Subject: "Claude Code " + p.client.Version.String(),
		Message: "this client lacks " + redact.Join(missing, ", "),
		Fix:     redact.Sprintf("Run `claude update`; %s has all of these.", redact.Word(wire.RecordsRefusedMentions)),
	}
	if p.client.Lacks(wire.SupportsOnFailure) {
		f.Severity = detectors.Medium
	}
	p.report(settings.Position{File: p.client.Transcript, Line: 1}, f)
}
