package detectors

import (
	"path"
	"slices"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/secretfile"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/substr"
	"hushlint/ingest/wire"
)

var secretExposed = &Detector{
	Name:     "secret-exposed",
	Severity: Medium,
	Title:    "a credential reached the model",
	Signal: "A call or an @-mention gave the model secret values from a credential file, such as `.env` or a private key, or a prompt contained a credential. " +
		"Nothing is reported for a template, for names without their values, for values that the command itself hid, or for a read that " +
		"was denied. The report never shows the value.",
	Blind: "It misses credentials in other files, in the environment and in a program's own output.",
	Fix:   "Replace the credential: it was sent to the API, and it lies in the transcript as plain text.",
	Run: func(p *Pass) {
		findPastedCredentials(p)
		reported := firstSeen{}
		for call := range p.Session.Calls().All() {
			output := call.Excerpt(wire.SecretFileText)
			if output == "" {
				continue
			}
			if file, what := exposedBy(p, call, output); what != "" && reported.add(file) {
				result, _ := call.Result()
				p.Report(result.Record, Finding{
					Subject: slashpath.Native(file), Confidence: Likely,
					Message: redact.Sprintf("%s gave the model %s from %s", p.Policy.Name(call.Tool()), what, p.Path(file)),
					Fix:     p.Detector.Fix + " To keep the file out, add `Read(" + p.Quote(path.Base(file)) + ")` to `permissions.deny`.",
				})
			}
		}
		findMentionedCredentials(p, reported)
	},
}

func findMentionedCredentials(p *Pass, reported firstSeen) {
	for d := range p.Session.Deliveries().All() {
		if d.Kind() != wire.MentionedFile || d.Text() == "" || d.Arrival() == wire.NotDelivered {
			continue
		}
		if what := secretsIn(p, d.Name(), d.Text(), func(_, _ string) bool { return true }); what != "" && reported.add(d.Name()) {
			p.Report(d.Record, Finding{
				Subject: slashpath.Native(d.Name()), Confidence: Likely,
				Message: redact.Sprintf("an attached file gave the model %s from %s", what, p.Path(d.Name())),
			})
		}
	}
}

// findPastedCredentials reports the first in the session. A subagent's prompt is the model's own text.
func findPastedCredentials(p *Pass) {
	if p.Session.Main() == nil {
		return
	}
	for m := range p.Session.Main().Messages().All() {
		if m.Kind() != wire.Prompt && m.Kind() != wire.QueuedPrompt && m.Kind() != wire.SlashCommand {
			continue
		}
		if kind, found := redact.Credential(m.Text()); found {
			p.Report(m.Record, Finding{
				Subject: kind, Confidence: Likely, Message: p.Quote(kind) + " was pasted into a prompt",
				Fix: p.Detector.Fix + " Next time put it in an environment variable, and give the model its name.",
			})
			return
		}
	}
}

// exposedBy says which credential file a call printed, and what of it was secret.
func exposedBy(p *Pass, call ingest.Call, output string) (file string, what redact.Text) {
	for read := range call.Reads().All() {
		if secretfile.Is(read.Path()) {
			file = read.Path()
		}
	}
	if file == "" {
		file, output = searchHits(output)
		file = slashpath.Resolve(call.Env().Dir, "", file)
	}
	// A value that the command itself holds is its stand-in for the real one, or a value that the model had already.
	// Where other files were printed too, a name in small letters is more likely from their code.
	return file, secretsIn(p, file, output, func(name, value string) bool {
		return !strings.Contains(call.Subject(), value) && (call.Reads().Len() <= 1 || name == strings.ToUpper(name))
	})
}

// secretsIn names the secret settings in a credential file's text that count, or else the kind of credential that it is.
func secretsIn(p *Pass, file, output string, counts func(name, value string) bool) redact.Text {
	if file == "" || substr.Any(slashpath.Relative(p.Session.Dir, file), "testdata/", "fixtures/", "node_modules/") {
		return ""
	}
	var names []redact.Text
	for line := range strings.Lines(output) {
		if name, value, ok := redact.SecretSetting(line); ok && counts(name, value) {
			names = append(names, p.Quote(name))
		}
	}
	if names = slices.Compact(names); names != nil {
		return "the value of " + units.Some(names)
	}
	kind, _ := redact.Credential(output)
	return p.Quote(kind)
}

// searchHits picks, from a search's "file:line" output, the lines of the first credential file.
func searchHits(output string) (file, hits string) {
	var lines strings.Builder
	for line := range strings.Lines(output) {
		if name, hit, ok := strings.Cut(line, ":"); ok && (name == file || file == "" && secretfile.Is(name) && !strings.Contains(name, " ")) {
			file = name
			lines.WriteString(hit)
		}
	}
	return file, lines.String()
}
