package wording

import (
	"iter"
	"slices"
	"strings"
)

// EditClaim is a statement that the model has just changed something.
type EditClaim struct {
	Sentence string
	// NamesFile means that the sentence says it was a file.
	NamesFile bool
	// Faint means that the words fit other things than an edit as well.
	Faint bool
	// Shown means that the reply quotes text or code, which may be all that was changed.
	Shown bool
}

// A reply whose point is what it changed says so this soon. Further down, past tenses tell the history of the code.
const (
	openingSentences = 3
	openingTitles    = 2
)

// EditClaim returns the reply's claim to have changed files, unless the reply also admits that it did not.
func (reply Reply) EditClaim() (EditClaim, bool) {
	r := newReader()
	defer r.close()
	claim, found := r.bestClaim(reply)
	if !found || textSays(string(reply), "denies-edit") || claim.Faint && textSays(string(reply), "obstacle") {
		return EditClaim{}, false
	}
	claim.Shown = r.read(claim.Sentence).says("shows-text")
	for l := range lines(string(reply)) {
		claim.Shown = claim.Shown || l.kind == quoted
	}
	return claim, true
}

// ClaimsWritten returns the sentence which says that the named file was changed or, with no name, that "the file" was.
func (reply Reply) ClaimsWritten(name string) (sentence string, ok bool) {
	r := newReader()
	defer r.close()
	return find(string(reply), func(s string) bool {
		return (name == "" || names(s, name)) && (r.read(s).says("file-written") || name != "" && r.says("edit-claim")) && !r.says("other-change")
	})
}

// AdmitsLoss reports whether the reply says that an edit was not made, or that something went wrong with the named file.
func (reply Reply) AdmitsLoss(name string) bool {
	r := newReader()
	defer r.close()
	_, admits := find(string(reply), func(s string) bool {
		return r.read(s).says("denies-edit") || names(s, name) && r.says("obstacle")
	})
	return admits
}

// names reports whether a file's name stands in the sentence, and is not the end of a longer one.
func names(sentence, file string) bool {
	before, _, found := strings.Cut(sentence, file)
	return found && strings.TrimRight(strings.ToLower(before), "abcdefghijklmnopqrstuvwxyz0123456789_-.") == strings.ToLower(before)
}

// bestClaim returns the first claim that names a file, or else the first.
func (r *reader) bestClaim(reply Reply) (best EditClaim, found bool) {
	afterDone := false // what follows a bare "Done." says what was done
	for sentence := range r.summary(reply) {
		plain := r.read(sentence).says("edit-claim")
		faint := afterDone
		if afterDone = r.says("bare-done"); !plain && !faint && !afterDone && !r.says("faint-claim") {
			continue
		}
		if r.says("other-change") {
			break // What follows a recap belongs to it.
		}
		claim := EditClaim{Sentence: sentence, NamesFile: r.says("names-file"), Faint: !plain}
		if claim.NamesFile {
			return claim, true
		}
		if (!found || best.Faint && plain) && !r.says("other-object") {
			best, found = claim, true
		}
	}
	return best, found
}

// summary yields the sentences in which a reply says what it did: the opening, the first titles with the sentence
// after each, and the close.
func (r *reader) summary(reply Reply) iter.Seq[string] {
	return func(yield func(string) bool) {
		wanted, titles, skipped := openingSentences, 0, false
		for l := range lines(string(reply)) {
			if l.isTitle() && titles < openingTitles {
				wanted, titles = max(wanted, 2), titles+1
			}
			for rest := l.text; rest != "" && l.kind != tableRow; wanted-- {
				if wanted == 0 {
					skipped = true
					break
				}
				var sentence string
				if sentence, rest = cutSentence(rest); !yield(sentence) {
					return
				}
			}
		}
		if skipped {
			slices.Values(r.endingOf(reply).lastTwo())(yield)
		}
	}
}
