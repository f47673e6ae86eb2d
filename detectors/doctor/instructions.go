package doctor

import (
	"cmp"
	"path/filepath"
	"slices"

	"hushlint/ingest/wire"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest/mention"
	"hushlint/ingest/settings"
)

var agentsMDIgnored = &check{detectors.Detector{
	Name:     "agents-md-ignored",
	Severity: detectors.Medium,
	Title:    "AGENTS.md is not loaded",
	Signal: "The client reads AGENTS.md only if there is no CLAUDE.md or CLAUDE.local.md in the folder or above it. The option to read both " +
		"works only in the user's own settings. Nothing is reported if AGENTS.md is imported, linked or copied into a file that loads.",
	Blind: "It does not check an AGENTS.md in a subfolder, or know the providers on which the client never reads the file.",
	Fix:   `Add the line "@AGENTS.md" to CLAUDE.md.`,
}, findIgnoredAgents}

func findIgnoredAgents(p *pass) {
	for _, skipped := range p.Skipped {
		if skipped.Why != settings.Shadowed {
			continue
		}
		from, _ := filepath.Rel(filepath.Dir(skipped.Rival), skipped.Path)
		p.report(skipped.Position, detectors.Finding{
			Subject: p.Short(skipped.Path),
			Message: redact.Sprintf("the model never sees this file, because the client reads %s instead", p.name(skipped.Rival)),
			Fix:     redact.Sprintf(`Add the line "@%s" to %s.`, p.Policy.Name(filepath.ToSlash(from)), p.name(skipped.Rival)),
		})
	}
	for _, file := range p.Instructions {
		if file.IsAgentsMD() && p.client.Lacks(wire.ReadsAgentsMD) {
			p.report(settings.Position{File: file.Path, Line: 1}, detectors.Finding{
				Subject: p.Short(file.Path),
				Message: redact.Sprintf("the model never sees this file, because Claude Code %s does not read AGENTS.md", redact.Word(p.client.Version)),
				Fix:     redact.Sprintf(`Update to %s or later, or add a CLAUDE.md beside it with the line "@AGENTS.md".`, redact.Word(wire.ReadsAgentsMD)),
			})
		}
	}
	for _, option := range p.MisplacedInstructionFiles {
		if option.Value != p.InstructionFiles.Value {
			p.report(option.Position, detectors.Finding{
				Subject: "instructionFiles",
				Message: "the client ignores this option in a project's settings",
				Fix:     redact.Sprintf(`Move this "pluginConfigs" entry to %s.`, p.name(p.UserSettings())),
			})
		}
	}
}

var importNotLoaded = &check{detectors.Detector{
	Name:     "import-not-loaded",
	Severity: detectors.Medium,
	Title:    "an @import will not load",
	Signal: "An instruction file imports a file that is missing, is of a kind that the client does not import, is more than four imports " +
		"deep, or lies outside the working directory without approval. It also fires when the client would not recognise the import, " +
		"because it touches other text or begins with a letter that is not ASCII. User handles, package names and code are not taken for " +
		"imports.",
	Blind: "It does not check imports in files that load only on demand, or a missing file whose name has no extension.",
	Fix:   "Correct the path, or put it in backticks if it is not meant as an import.",
}, findBrokenImports}

func findBrokenImports(p *pass) {
	for _, skipped := range p.Skipped {
		if skipped.Import == "" {
			continue
		}
		f, target := detectors.Finding{Subject: "@" + skipped.Import}, p.named(skipped.Path)
		switch skipped.Why {
		case settings.Absent:
			f.Message = redact.Sprintf("%s does not exist", target)
			f.Fix = "Correct the path, which starts from this file's folder, or put it in backticks if it is not meant as an import."
			if skipped.Fault == mention.Glued || skipped.Fault == mention.InHTML {
				f.Confidence = detectors.Possible // neither its form nor the disk says that it is an import
			}
		case settings.NotAFile:
			f.Message, f.Severity = redact.Sprintf("%s is not a text file, so nothing is loaded", target), detectors.Low
			f.Fix = `Import text files one by one, or drop the "@".`
		case settings.Miswritten:
			f.Message, f.Fix = detectors.ExplainImport(skipped.Fault)
			f.Message = target + " is not loaded: " + f.Message
		case settings.TooDeep:
			f.Message = redact.Sprintf("%s is past the limit of %s imports in a chain", target, units.Digits(settings.DeepestImport))
			f.Fix = "Import it from a file higher in the chain."
		default:
			f.Message, f.Confidence = redact.Sprintf("%s is outside the working directory, and external imports are not approved here", target), detectors.Likely
			f.Fix = "Approve external imports when `claude` asks in this folder, or move the file inside it."
		}
		p.report(skipped.Position, f)
	}
}

var instructionsSkipped = &check{detectors.Detector{
	Name:     "instructions-skipped",
	Severity: detectors.High,
	Title:    "an instruction file does not load",
	Signal: "An instruction file is over 4 MiB, so the client skips it. The finding is medium for a file that is misnamed (claude.md, or a " +
		"rule that does not end in .md), is not UTF-8, is a broken link, or is a rule that links out of the project. It is low if " +
		"CLAUDE_CODE_DISABLE_CLAUDE_MDS is set.",
	Blind: "It does not check files that load only on demand.",
	Fix:   "Cut the file down to what every session needs, and keep the rest in files that the model reads when it needs them.",
}, findSkippedInstructions}

var instructionFlaws = flaws{
	settings.MisnamedInstructions: {
		message: "the client does not load a file of this name here, so the model never sees it", fix: "Move its text to {place}.", severity: detectors.Medium,
	},
	settings.LinkLeavesProject: {
		message: "this rule links to a file outside the project, and external imports are not approved here", severity: detectors.Medium,
		fix: "Copy it into the project, or link it from the rules in your own .claude folder.",
	},
	settings.DanglingLink: {message: "this link leads to no file", fix: "Restore its target, or remove the link.", severity: detectors.Medium},
	settings.Garbled:      {message: "this file is not UTF-8, so its text reaches the model garbled", fix: "Save it as UTF-8.", severity: detectors.Medium},
	settings.InstructionsOff: {
		message: "no instruction file, rule or memory loads while this variable is set", fix: "Unset it, unless you mean it.", severity: detectors.Low,
	},
}

func findSkippedInstructions(p *pass) {
	instructionFlaws.report(p)
	for _, skipped := range p.Skipped {
		if skipped.Why == settings.TooLarge {
			p.report(skipped.Position, detectors.Finding{Subject: p.Short(skipped.Path), Message: "the file is over 4 MiB, so the model gets none of it"})
		}
	}
}

var instructionsLong = &check{detectors.Detector{
	Name:     "instructions-long",
	Severity: detectors.Low,
	Title:    "long instructions load at every start",
	Signal: "A file that loads at every start is longer than the advised 200 lines, or all such files together, with imports and memory, are " +
		"over 40,000 characters. context-bloat uses the same threshold.",
	Blind: "Text that hooks add is not counted.",
	Fix:   detectors.TrimInstructions,
}, findLongInstructions}

func findLongInstructions(p *pass) {
	for _, file := range p.Instructions {
		if file.Lines > settings.AdvisedLines {
			p.report(settings.Position{File: file.Path, Line: settings.AdvisedLines + 1}, detectors.Finding{
				Subject: p.Short(file.Path),
				Message: redact.Sprintf("%s load at every start; past %s the model follows them less well", units.Count(file.Lines, "line"), units.Digits(settings.AdvisedLines)),
			})
		}
	}
	if total, limit := p.StartUpCharacters(), p.Config.Thresholds.InstructionChars; int64(total) > limit && len(p.Instructions) > 0 {
		largest := slices.MaxFunc(p.Instructions, func(a, b settings.Instructions) int { return cmp.Compare(a.Characters, b.Characters) })
		p.report(settings.Position{File: largest.Path, Line: 1}, detectors.Finding{
			Subject: "all start-up instructions",
			Message: redact.Sprintf("%s are sent with every request, %s of them from this file; the threshold is %s",
				units.Count(total, "character"), units.Number(largest.Characters), units.Number(limit)),
		})
	}
}

var memoryLong = &check{detectors.Detector{
	Name:     "memory-long",
	Severity: detectors.Medium,
	Title:    "the end of MEMORY.md will not load",
	Signal:   "The project's MEMORY.md is longer than 200 lines or 25,000 characters. The finding points at the first line that is lost.",
	Blind:    "It does not check the memory of subagents.",
	Fix:      detectors.TrimMemory,
}, findLongMemory}

func findLongMemory(p *pass) {
	m := p.Memory
	if m == nil || m.FirstLostLine == 0 {
		return
	}
	limit := units.Count(settings.MemoryCharacters, "character")
	if m.LoadedLines == settings.MemoryLines {
		limit = units.Count(settings.MemoryLines, "line")
	}
	lost := redact.Sprintf("lines %s to %s never reach", units.Digits(m.FirstLostLine), units.Digits(m.LastLine))
	if m.FirstLostLine == m.LastLine {
		lost = redact.Sprintf("line %s never reaches", units.Digits(m.LastLine))
	}
	p.report(settings.Position{File: m.Path, Line: m.FirstLostLine}, detectors.Finding{
		Subject:  "MEMORY.md",
		Message:  redact.Sprintf("%s the model, since loading stops at %s", lost, limit),
		Evidence: m.FirstLost,
	})
}
