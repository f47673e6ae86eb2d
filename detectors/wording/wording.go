// Package wording reads what a reply, a prompt or an instruction file says, in English and Japanese.
//
// The Go code knows the shape of a text: which lines are the writer's own words, and which sentences matter. What a
// sentence means is decided by the files under rules, whose notation package grammar describes. To teach it a new
// wording, add a word or an alternative there and a case to testdata/endings.jsonl.
package wording

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"hushlint/detectors/wording/grammar"
)

//go:embed rules
var rules embed.FS

var (
	english  = sync.OnceValue(func() *grammar.Grammar { return compile("english") })
	japanese = sync.OnceValue(func() *grammar.Grammar { return compile("japanese") })
)

// Prepare compiles the English rules, which nearly every audit needs. Run it on an idle core.
func Prepare() { english() }

// compile panics on a fault, since the rules are part of the program.
func compile(language string) *grammar.Grammar {
	g, err := grammar.Compile(ruleSource(language))
	if err != nil {
		panic(language + " " + err.Error())
	}
	return g
}

// ruleSource joins a language's files in the order of their names.
func ruleSource(language string) string {
	var source strings.Builder
	files, _ := fs.Glob(rules, "rules/"+language+"/*.txt")
	for _, file := range files {
		text, _ := rules.ReadFile(file)
		source.Write(text)
	}
	return source.String()
}

// meaning names a rule that both languages define.
type meaning string

// reader answers questions about one sentence at a time.
type reader struct {
	sentence *grammar.Sentence
	closing  []string // kept for its memory

	// The last few sentences stay read, since a reply's closing ones are asked about again and again.
	recent [closingSentences]grammar.Sentence
	texts  [closingSentences]string
	newest int
}

var readers = sync.Pool{New: func() any { return new(reader) }}

func newReader() *reader { return readers.Get().(*reader) }

func (r *reader) close() {
	clear(r.closing)
	clear(r.texts[:])
	readers.Put(r)
}

func (r *reader) read(sentence string) *reader {
	if i := slices.Index(r.texts[:], sentence); i >= 0 && sentence != "" {
		r.sentence = &r.recent[i]
		return r
	}
	r.newest = (r.newest + 1) % closingSentences
	r.sentence, r.texts[r.newest] = &r.recent[r.newest], sentence
	language := english
	if grammar.IsJapanese(sentence) {
		language = japanese
	}
	r.sentence.Read(language(), sentence)
	return r
}

// says reports whether the sentence has any of the meanings.
func (r *reader) says(meanings ...meaning) bool {
	for _, m := range meanings {
		if r.sentence.Matches(string(m)) {
			return true
		}
	}
	return false
}

// anySays reports whether one of the sentences has any of the meanings.
func (r *reader) anySays(sentences []string, meanings ...meaning) bool {
	for _, sentence := range sentences {
		if r.read(sentence).says(meanings...) {
			return true
		}
	}
	return false
}

// find returns the first of the writer's own sentences that matches.
func find(markdown string, matches func(sentence string) bool) (string, bool) {
	for l := range lines(markdown) {
		for sentence := range sentences(l.text) {
			if matches(sentence) {
				return sentence, true
			}
		}
	}
	return "", false
}

// textSays reports whether a sentence of a whole text has any of the meanings.
func textSays(markdown string, meanings ...meaning) bool {
	r := newReader()
	defer r.close()
	_, found := find(markdown, func(sentence string) bool { return r.read(sentence).says(meanings...) })
	return found
}
