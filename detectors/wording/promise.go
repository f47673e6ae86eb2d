package wording

// Promise is a commitment to do some work now.
type Promise struct {
	Sentence string
	Strength Strength
}

// Strength is how surely some words are a promise.
type Strength uint8

const (
	none Strength = iota
	// Faint words more often say what a program does or what ought to happen.
	Faint
	// Fair words could also describe a plan or a running job.
	Fair
	// Plain words mean nothing else.
	Plain
)

// promise returns the commitment on which a reply ends, unless it hangs on a condition or on the user.
func (r *reader) promise(end ending) (Promise, bool) {
	explained := false // by a later sentence
	for i, sentence := range end.sentences {
		followed := end.leadsIn || explained
		strength := r.read(sentence).strength(followed)
		if strength != none && (!explained || !r.says("thinks-aloud")) {
			// A question or request just before it is what the work waits for.
			return Promise{sentence, strength}, !r.anySays(end.sentences[:min(i+2, len(end.sentences))], "hands-over")
		}
		if followed || i == len(end.sentences)-1 || r.says("hands-over", "edit-claim", "all-done") {
			break
		}
		explained = !r.says("looks-ahead")
	}
	return Promise{}, false
}

// strength grades the sentence. Only plain words are still a promise, and a weaker one, when something else follows them.
func (r *reader) strength(followed bool) Strength {
	strength := none
	switch {
	case followed:
		if r.says("promise") {
			strength = Fair
		}
	case r.says("promise"):
		strength = Plain
	case r.says("possible-promise"):
		strength = Fair
	case r.says("faint-promise"):
		strength = Faint
	}
	if strength == none || r.says("deferred") && !r.says("has-sequel") {
		return none
	}
	return strength
}
