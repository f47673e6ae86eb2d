package detectors

import (
	"path"
	"strings"
	"sync"

	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/mention"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

var mentionDropped = &Detector{
	Name:     "mention-dropped",
	Severity: High,
	Title:    "an @-file was cut or left out",
	Signal: "A prompt mentioned a file or folder with @, the model did not get all of it, and no later call read it. The client may have cut " +
		"or refused the file, sent only a reference to a PDF, or cut a folder's list of names. The finding is low if some of a PDF's " +
		"pages were read. It is medium if the client recorded nothing, but the mention looks like a path and nothing was attached. It is " +
		"info if a later command names such a path or the folder. E-mail addresses, package scopes, decorators and line ranges are not " +
		"reported.",
	Blind: "It needs client 2.1.97 or later, and a transcript that still has its attachments. Where the client recorded no reason, a file " +
		"that is too large, missing, denied or mistyped looks the same. Mentions in a prompt that was typed during a turn are not " +
		"checked.",
	Fix:  "Have the model Read or search it, or mention a range, as in @file#L1-500.",
	Sees: recordsMentions,
	Run:  findDroppedMentions,
}

// recordsMentions is false for a transcript with no attachments, unless nobody wrote an @ in it.
func recordsMentions(s *ingest.Session) bool {
	if s.Version < wire.RecordsAttachments {
		return false
	}
	for m := range s.Messages().All() {
		if s.HasAttachments || m.Kind().OpensTurn() && strings.Contains(m.Text(), "@") {
			return s.HasAttachments
		}
	}
	return true
}

func findDroppedMentions(p *Pass) {
	main := p.Session.Main()
	if main == nil || main.Version < wire.RecordsAttachments || !p.Session.HasAttachments {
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
		if !d.Kind().Mentioned() {
			continue
		}
		accounted.add(path.Base(d.Name()))
		accounted.add(lastTwoNames(d.Name()))
		if d.Arrival() == wire.Whole || followsCompaction(d) {
			continue
		}
		f := Finding{Subject: slashpath.Native(d.Name()), Message: "@" + p.Path(d.Name()) + ": " + p.Policy.Name(d.Loss())}
		if d.Pages() > 0 {
			f.Fix = "Have the model Read it with `pages`, until all are covered."
		} else if d.Kind() == wire.MentionedFolder {
			f.Fix = "Have the model search the folder, or mention a smaller one."
		}
		switch {
		case touches().after(d.Record, d.Name()):
			unread := touches().unreadPages(d)
			if unread == 0 {
				continue
			}
			f.Severity, f.Message = Low, f.Message+", and "+units.Number(unread)+" stayed unread"
		case d.Kind() == wire.MentionedFolder && touches().namedAfter(d.Record, d.Name()):
			f.Severity = Info
		}
		p.Report(d.Record, f)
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
		if !m.PathLike || mayBeScope(m.Path) || !accounted.add(name) || touches().after(prompt.Record, file) {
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
		if touches().namedAfter(prompt.Record, file) {
			f.Severity = Info // the model needed the path, as of a video, or saw for itself that it was wrong
		}
		if prompt.Kind() == wire.CommandBody {
			f.Confidence = Possible // a skill's text is full of examples
		}
		p.Report(prompt.Record, f)
	}
}

// mayBeScope reports whether a mention looks like an npm scope, such as @acme/. Were it a folder, the client would have attached it.
func mayBeScope(mentioned string) bool {
	return !strings.ContainsAny(strings.TrimRight(mentioned, "/*"), `/\.`) && strings.Contains(mentioned, "/")
}

// lastTouches holds when a file of each name was last read or written. Names
// are enough: a model that finds the file elsewhere has made up for the loss.
type lastTouches struct {
	used   map[string]ingest.Record
	named  map[string]ingest.Record // by a word of a command
	ranges map[string][]extent
}

func newLastTouches(session *ingest.Session) lastTouches {
	touches := lastTouches{map[string]ingest.Record{}, map[string]ingest.Record{}, map[string][]extent{}}
	note := func(at ingest.Record, file string) {
		if last, ok := touches.used[path.Base(file)]; !ok || last.Before(at) {
			touches.used[path.Base(file)] = at
		}
	}
	for read := range session.Reads().All() {
		note(read.Record, read.Path())
		note(read.Record, path.Dir(read.Path())) // a mention can be a folder
		from, to := read.Lines()
		touches.ranges[path.Base(read.Path())] = append(touches.ranges[path.Base(read.Path())], extent{from, to})
	}
	for call := range session.Main().Calls().All() {
		if call.Kind() == wire.BashTool && call.Outcome().Ran() {
			for word := range strings.FieldsFuncSeq(call.Subject(), endsFileName) {
				touches.named[word] = call.Record
			}
		}
	}
	for change := range session.Changes().All() {
		note(change.Record, change.Path())
	}
	return touches
}

func (t lastTouches) after(at ingest.Record, file string) bool {
	last, ok := t.used[path.Base(file)]
	return ok && at.Before(last)
}

func (t lastTouches) namedAfter(at ingest.Record, file string) bool {
	last, ok := t.named[path.Base(file)]
	return ok && at.Before(last)
}

// unreadPages is 0 for anything but a PDF of which the model read only some pages.
func (t lastTouches) unreadPages(d ingest.Delivery) int64 {
	_, unread := gaps(t.ranges[path.Base(d.Name())], d.Pages())
	return unread
}
