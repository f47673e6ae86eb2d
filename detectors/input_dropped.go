package detectors

import (
	"strings"

	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var inputDropped = &Detector{
	Name:     "input-dropped",
	Severity: Medium,
	Title:    "a prompt or image never arrived",
	Signal: "A queued prompt was never sent and the model went on without it, or the API refused an image and the client went on without it, " +
		"or an unattended run was given a slash command that does not exist, which the client sent as plain text. A prompt that the user " +
		"took back or interrupted is not reported.",
	Blind: "It cannot judge a prompt that is still queued when the transcript ends. Not every client records unknown commands.",
	Fix:   "Send the prompt again, and check what the model did without it.",
	Run:   findDroppedInput,
}

func findDroppedInput(p *Pass) {
	for d := range p.Session.Deliveries().All() {
		f := Finding{Subject: d.Name(), Evidence: d.Loss()}
		switch d.Kind() {
		case wire.QueuedInput:
			if wasSent(d) {
				continue
			}
			f.Confidence, f.Message = Likely, "the prompt left the queue, but the model went on without it"
		case wire.Media:
			f.Message = "the API refused the " + p.Quote(d.Name()) + ", so the model answered without seeing it"
			f.Fix = "Convert it to a smaller PNG or JPEG, or to text, and ask again."
		case wire.Command:
			f.Standing, f.Message = true, "no command is named "+p.Quote(d.Name())+", so the model got only that name as its prompt"
			f.Fix = "Correct the name in the script that starts the run, or install the command where it runs."
		default:
			continue
		}
		p.Report(d.Record, f)
	}
}

// wasSent looks in the turn and the next, since records can be written late and a person may type the prompt again.
func wasSent(queued ingest.Delivery) bool {
	turn := queued.Turn()
	turns := queued.Thread().Turns()
	for _, near := range turns[turn.Number-1 : min(turn.Number+1, len(turns))] {
		for m := range near.Messages().All() {
			if m.Kind() != wire.Reply && strings.Contains(m.Text(), queued.Name()) {
				return true
			}
		}
	}
	return !turn.Ended()
}
