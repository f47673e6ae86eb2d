package wording

import (
	"iter"
	"strings"
	"unicode"
)

// Prompt is what the user typed to begin a turn.
type Prompt string

// How many bytes of a prompt are read, half at each end. Between the ends is pasted material, such as a plan.
const (
	maxLimit  = 400  // for a limit on the work: inside a plan, "first" and "not yet" are about its steps
	maxOrder  = 1200 // for an order, which is looked for in most turns
	maxPrompt = 20_000
)

func (p Prompt) says(meanings ...meaning) bool { return p.endsSay(maxPrompt, meanings...) }

func (p Prompt) endsSay(limit int, meanings ...meaning) bool {
	if len(p) <= limit {
		return textSays(string(p), meanings...)
	}
	return textSays(string(p[:limit/2]), meanings...) || textSays(string(p[len(p)-limit/2:]), meanings...)
}

// maxGoAhead is the length past which a prompt says more than "go on".
const maxGoAhead = 80

// IsGoAhead reports whether the prompt says to go on, and nothing else.
func (p Prompt) IsGoAhead() bool {
	if p == "" || len(p) > maxGoAhead {
		return false
	}
	r := newReader()
	defer r.close()
	assents := false
	find(string(p), func(sentence string) bool {
		assents = r.read(sentence).says("go-ahead")
		return !assents
	})
	return assents
}

// Accepts reports whether the prompt says yes to an offer, and adds nothing of its own.
func (p Prompt) Accepts(offer Prompt) bool {
	named, words := offer.Names(string(p))
	return p.IsGoAhead() || named == words && !p.says("redirects")
}

// Assents is a cheap test that every prompt passes which accepts an offer.
func (p Prompt) Assents() bool { return len(p) <= maxGoAhead && p.says("assents") }

// OrdersChange reports whether the prompt asks for files to be changed.
func (p Prompt) OrdersChange() bool { return p.endsSay(maxOrder, "orders-change") }

// OrdersWork reports whether the prompt asks for work of any kind, or lets it go ahead.
func (p Prompt) OrdersWork() bool { return p.says("orders-work", "go-ahead") }

// WithholdsWork reports whether the prompt says to plan, wait or stop rather than to act.
func (p Prompt) WithholdsWork() bool { return p.endsSay(maxLimit, "withholds-work") }

// OrdersPart reports whether the prompt orders no more than a part of the job.
func (p Prompt) OrdersPart() bool { return p.endsSay(maxLimit, "limits-scope", "withholds-work") }

// AsksForWords reports whether the prompt only wants an account or an opinion.
func (p Prompt) AsksForWords() bool {
	return p.endsSay(maxOrder, "asks-for-words") && !p.OrdersChange()
}

// AsksForText reports whether the prompt wants a letter, a translation or the like.
func (p Prompt) AsksForText() bool { return p.endsSay(maxLimit, "asks-for-text") }

// ExplainsWaiting reports whether what waits in the reply is likely not the model for a job: the prompt only asks
// what some system does, or says that the user will act next.
func (p Prompt) ExplainsWaiting() bool {
	return p.says("asks-about-system", "user-acts") && !p.OrdersChange()
}

// IsVersionControl reports whether the prompt asks for a commit, a branch, a pull request or the like.
func (p Prompt) IsVersionControl() bool { return p.endsSay(maxLimit, "version-control") }

// ExpectsCheckIn reports whether the prompt asks to be consulted, or orders only a part of the job.
func (p Prompt) ExpectsCheckIn() bool {
	return (p.OrdersPart() || p.says("wants-check-in")) && !p.WaivesCheckIn()
}

// WaivesCheckIn reports whether the prompt says not to ask.
func (p Prompt) WaivesCheckIn() bool { return p.says("waives-check-in") }

// OrdersWholeJob reports whether the prompt orders every part of a job that has several.
func (p Prompt) OrdersWholeJob() bool { return p.says("whole-job") && !p.AsksForWords() }

// InParallel reports whether the prompt says that its parts need not wait for each other.
func (p Prompt) InParallel() bool { return p.says("in-parallel") }

// NamesRemoteJob reports whether the prompt speaks of a job on another machine, such as CI.
func (p Prompt) NamesRemoteJob() bool { return p.says("remote-job") }

// maxNaming is the length past which a sentence does more than name a step.
const maxNaming = 400

// Names counts the telling words of a sentence, and those of them that the prompt has too.
func (p Prompt) Names(sentence string) (named, words int) {
	if len(sentence) > maxNaming {
		return 0, maxNaming
	}
	r := newReader()
	defer r.close()
	prompt := strings.ToLower(string(p[:min(len(p), maxPrompt)]))
	for word := range terms(sentence) {
		if r.read(word).says("common-word", "go-ahead") {
			continue
		}
		if words++; strings.Contains(prompt, stem(strings.ToLower(word))) {
			named++
		}
	}
	return named, words
}

// soleJob is the opening of a prompt that orders one whole job, and empty for a prompt that orders several or a part.
func (p Prompt) soleJob() Prompt {
	job, _ := find(string(p), func(string) bool { return true })
	job, _, _ = strings.Cut(job, ":")
	if len(job) > maxNaming || Prompt(job).says("lists-parts", "limits-scope") {
		return ""
	}
	return Prompt(job)
}

func (p Prompt) isSubjectOf(sentence string) bool {
	for _, verb := range []string{" is ", " are ", " has ", " now ", " complete", " works", "完了"} {
		sentence, _, _ = strings.Cut(sentence, verb)
	}
	named, words := p.Names(sentence)
	// A bare "Migration complete" is the job, unless that is a plan or a list, of which it may be a step.
	return named == words && (words > 0 || p != "" && !p.says("whole-job"))
}

// isRestatedBy reports whether a sentence names all that the prompt does.
func (p Prompt) isRestatedBy(sentence string) bool {
	named, words := Prompt(sentence).Names(string(p))
	return words > 1 && named == words
}

// stem drops an English ending, roughly: it need only be found inside the prompt's form of the word.
func stem(word string) string {
	for _, ending := range []string{"ing", "ation", "ion", "ed", "er", "es", "s", "e"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= 3 {
			if last := len(rest) - 1; last >= 3 && rest[last] == rest[last-1] {
				return rest[:last] // "formatting"
			}
			return rest
		}
	}
	return word
}

// terms yields the runs of Latin letters, of katakana and of kanji that are long enough to name something.
func terms(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, length, current := 0, 0, (*unicode.RangeTable)(nil)
		for i, r := range text + " " {
			if script := scriptOf(r); script != current {
				long := length > 2 || length == 2 && text[start:i] == strings.ToUpper(text[start:i]) // "UI" and "実装", not "it"
				if current != nil && long && !yield(text[start:i]) {
					return
				}
				start, length, current = i, 0, script
			}
			length++
		}
	}
}

func scriptOf(r rune) *unicode.RangeTable {
	if r == 'ー' {
		return unicode.Katakana
	}
	for _, script := range [...]*unicode.RangeTable{unicode.Latin, unicode.Katakana, unicode.Han} {
		if unicode.Is(script, r) {
			return script
		}
	}
	return nil
}
