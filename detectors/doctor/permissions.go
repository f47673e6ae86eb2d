package doctor

import (
	"hushlint/detectors"
	"hushlint/ingest/settings"
)

var denyRuleIgnored = &check{detectors.Detector{
	Name:     "deny-rule-ignored",
	Severity: detectors.High,
	Title:    "a deny or ask rule can never match",
	Signal: "A deny or ask rule is malformed, misspells its tool, gives a path to Write or Glob, or starts an absolute path with one slash " +
		"instead of two. It also fires when managed settings allow only their own rules. Nothing is reported if another rule does what " +
		"this one was meant to do.",
	Blind: "It cannot tell whether a valid rule covers every way of doing the thing. Allow rules are not checked, since one that never " +
		"matches only causes a permission prompt.",
	Fix: `Write one rule in each entry, as in "Bash(rm *)", "Read(.env)" or "Edit(vendor/**)".`,
}, flaws{
	settings.MalformedRule: {message: "this rule {want}, so it stops nothing", fix: `Change it to "{instead}".`},
	settings.JoinedRules:   {message: "this entry joins several rules, so it stops nothing", fix: "Give each rule an entry of its own."},
	settings.MisspeltTool:  {message: "a tool's name is compared exactly, case included, so this rule stops nothing", fix: `Change it to "{instead}".`},
	settings.WrongFileTool: {
		message: "the client compares a path only with Read and Edit rules, which cover every tool that reads or writes",
		fix:     `Change it to "{instead}".`,
	},
	settings.OneSlash: {
		message: "a path with one leading slash does not start from the root of the disk, so this rule protects another file",
		fix:     `Change it to "{instead}", with two slashes.`, confidence: detectors.Likely,
	},
	settings.RulesOff: {
		message: `managed settings set "allowManagedPermissionRulesOnly", so this file's deny and ask rules stop nothing`,
		fix:     "Ask your administrator to add the rules to the managed settings.", severity: detectors.Medium,
	},
}.report}

var sandboxUnavailable = &check{detectors.Detector{
	Name:     "sandbox-unavailable",
	Severity: detectors.High,
	Title:    "the sandbox is turned on but cannot start",
	Signal:   `On Linux, "sandbox.enabled" is set, but bwrap or socat is not on PATH.`,
	Blind:    "It checks only Linux, and misses a system that has both programs but forbids user namespaces.",
	Fix:      `Install the bubblewrap and socat packages. Then set "sandbox.failIfUnavailable", so that this cannot pass unseen.`,
}, flaws{
	settings.NoSandbox: {message: "there is no {want} on PATH, so commands run with no sandbox", confidence: detectors.Likely},
	settings.SandboxNeeded: {
		message: "there is no {want} on PATH, so the client will refuse to start", fix: "Install the bubblewrap and socat packages.",
		severity: detectors.Medium, confidence: detectors.Likely,
	},
}.report}
