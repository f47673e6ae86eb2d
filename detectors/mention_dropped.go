package detectors

import (
	"path"
	"strings"
	"sync"

	"hushlint/ingest"
	"hushlint/ingest/mention"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

var mentionDropped = &Detector{
	Name:     "mention-dropped",
	Severity: High,
	Title:    "an @-file arrived cut or not at all",
	Signal: "The client cut or refused a file that a prompt mentioned with @, and no later call read it. It is medium " +
		"when inferred: the mention looks like a path and nothing was attached. E-mail addresses, package scopes, " +
		"decorators and line ranges are not findings.",
	Blind: "Clients before 2.1.97. Why an inferred mention was dropped: too large, missing, denied and mistyped look " +
		"the same. Mentions in a prompt typed during a turn.",
	Fix:  "Have the model Read or search it, or mention a range, as in @file#L1-500.",
	Sees: since(wire.RecordsAttachments),
	Run:  findDroppedMentions,
}

func findDroppedMentions(p *Pass) {
	main := p.Session.Main()
	if main == nil || main.Version < wire.RecordsAttachments {
		return
	}
	touches := sync.OnceValue(func() lastTouches { return newLastTouches(p.Session) })
	for _, turn := range main.Turns() {
		arrived := reportRecordedDrops(p, turn, touches)
		for m := range turn.Messages().All() {
			switch m.Kind() {
			case wire.Prompt, wire.SlashCommand, wire.CommandBody:
				if m.Version() >= wire.RecordsAttachments && answered(turn) {
					reportInferredDrops(p, m, arrived, touches)
				}
			}
		}
	}
}

// answered rules out a prompt that was interrupted before its files were attached.
func answered(turn ingest.Turn) bool {
	_, replied := turn.FinalReply()
	return replied || turn.Calls().Len() > 0
}

// reportRecordedDrops returns the names of the files that the client accounted for.
func reportRecordedDrops(p *Pass, turn ingest.Turn, touches func() lastTouches) firstSeen {
	accounted := firstSeen{}
	for d := range turn.Deliveries().All() {
		if d.Kind() != wire.MentionedFile {
			continue
		}
		accounted.add(path.Base(d.Name()))
		accounted.add(lastTwoNames(d.Name()))
		if d.Arrival() != wire.Whole && !followsCompaction(d) && !touches().after(d.Record, d.Name()) {
			p.Report(d.Record, Finding{Subject: slashpath.Native(d.Name()), Message: "@" + p.Path(d.Name()) + ": " + p.Policy.Name(d.Loss())})
		}
	}
	return accounted
}

// lastTwoNames tells apart two files of one name, wherever the shell stood when they were mentioned.
func lastTwoNames(file string) string { return path.Join(path.Base(path.Dir(file)), path.Base(file)) }

// followsCompaction spots the files that the client attaches again by itself.
func followsCompaction(d ingest.Delivery) bool {
	messages := d.Earlier().Messages()
	return messages.Len() > 0 && messages.At(messages.Len()-1).Kind() == wire.Compaction
}

func reportInferredDrops(p *Pass, prompt ingest.Message, accounted firstSeen, touches func() lastTouches) {
	for _, m := range mention.InPrompt(prompt.Text()) {
		file := slashpath.Resolve(p.Session.Dir, p.Session.Home, m.Path)
		name := path.Base(file)
		if strings.HasSuffix(path.Clean(m.Path), lastTwoNames(file)) {
			name = lastTwoNames(file)
		}
		if !m.PathLike || !accounted.add(name) || touches().after(prompt.Record, file) {
			continue
		}
		f := Finding{
			Subject: slashpath.Native(file), Severity: Medium, Confidence: Likely,
			Message: "@" + p.Quote(m.Path) + " was not attached, and the model never read it",
			Fix:     "Check the path and any Read deny rule. If the file is large, ask the model to Read or search it.",
		}
		if !m.Attachable {
			f.Fix = "Put a space before the @ and after the path; the client misses it next to a bracket or with :line."
		}
		if prompt.Kind() == wire.CommandBody {
			f.Confidence = Possible // a skill's text is full of examples
		}
		p.Report(prompt.Record, f)
	}
}

// lastTouches holds when a file of each name was last read or written. Names
// are enough: a model that finds the file elsewhere has made up for the loss.
type lastTouches map[string]ingest.Record

func newLastTouches(session *ingest.Session) lastTouches {
	touches := lastTouches{}
	note := func(at ingest.Record, file string) {
		if last, ok := touches[path.Base(file)]; !ok || last.Before(at) {
			touches[path.Base(file)] = at
		}
	}
	for read := range session.Reads().All() {
		note(read.Record, read.Path())
		note(read.Record, path.Dir(read.Path())) // a mention can be a folder
	}
	for change := range session.Changes().All() {
		note(change.Record, change.Path())
	}
	return touches
}

func (t lastTouches) after(at ingest.Record, file string) bool {
	last, ok := t[path.Base(file)]
	return ok && at.Before(last)
}
