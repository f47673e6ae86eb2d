package detectors

import (
	"strings"

	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var inputDropped = &Detector{
	Name:     "input-dropped",
	Severity: Medium,
	Title:    "a prompt, image or command never took effect",
	Signal: "A prompt left the queue, the model went on without it, and it was never sent. Or the API refused an image and the client " +
		"went on without it. Or an unattended run was given a slash command that does not exist, which the client passed on as plain " +
		"text. A prompt that the person took back or interrupted is not a finding.",
	Blind: "A prompt that was still queued when the transcript ends. Unknown commands on clients that do not record them.",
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
