package wording

import (
	"hushlint/ingest/substr"
)

// Done returns the sentence that declares the prompt's whole job done, unless the reply says that some of it is left.
func (reply Reply) Done(prompt Prompt) (sentence string, ok bool) {
	r := newReader()
	defer r.close()
	sentence, paragraph := r.declaration(reply, prompt)
	if sentence == "" || textSays(paragraph, "reservation") || r.anySays(r.endingOf(reply).sentences, "reservation") {
		return "", false
	}
	_, left := find(string(reply), func(s string) bool { return r.read(s).says("remainder") && !r.says("nothing-left") })
	return sentence, !left
}

// declaration returns the first sentence that says the job is done, and its paragraph. Once a single step has been
// called done, later words such as "all set" are about that step.
func (r *reader) declaration(reply Reply, prompt Prompt) (sentence, paragraph string) {
	job := prompt.soleJob()
	for l := range lines(string(reply)) {
		if l.kind != prose && l.kind != heading {
			continue
		}
		for s := range sentences(l.text) {
			switch whole := r.read(s).says("all-done"); {
			case !whole && !r.says("named-done"), r.says("question"):
			case r.says("one-step"):
				return "", ""
			case whole || job.isSubjectOf(s) || prompt.isRestatedBy(s):
				return s, l.text
			}
		}
	}
	return "", ""
}

// Unticked returns the open items of the reply's own checklists: those of which it has ticked some, and that are not
// introduced as work for later or for someone else.
func (reply Reply) Unticked() []string {
	if !substr.Any(string(reply), emptyBoxes...) {
		return nil
	}
	var own, open []string
	started, forLater := false, false
	for l := range lines(string(reply)) {
		switch {
		case !l.listed():
			open, started, forLater = nil, false, textSays(l.text, "list-for-later")
		case l.kind == ticked:
			started = true
		case l.kind == unticked:
			open = append(open, l.text)
		}
		if started && !forLater {
			own, open = append(own, open...), nil
		}
	}
	return own
}
