// Package wording reads what a reply, a prompt or an instruction file says, in English and Japanese.
//
// The Go code knows the shape of a text: which lines are the writer's own words, and which sentences matter. What a
// sentence means is decided by the rules in english.txt and japanese.txt, whose notation package grammar describes.
// To teach it a new wording, add a word or an alternative there and a case to the tests.
package wording

import (
	_ "embed"
	"sync"

	"hushlint/detectors/wording/grammar"
)

var (
	//go:embed english.txt
	englishRules string
	//go:embed japanese.txt
	japaneseRules string

	english  = compileOnce(englishRules)
	japanese = compileOnce(japaneseRules)
)

func compileOnce(rules string) func() *grammar.Grammar {
	return sync.OnceValue(func() *grammar.Grammar {
		g, err := grammar.Compile(rules)
		if err != nil {
			panic(err) // The rules are part of the program.
		}
		return g
	})
}

// meaning names a rule that both languages define.
type meaning string

const (
	absence       meaning = "absence"
	shellEditBan  meaning = "shell-edit-ban"
	shellEditsMay meaning = "shell-edits-allowed"
)

// reader answers questions about one sentence at a time.
type reader struct{ sentence grammar.Sentence }

var readers = sync.Pool{New: func() any { return new(reader) }}

func newReader() *reader { return readers.Get().(*reader) }

func (r *reader) close() { readers.Put(r) }

func (r *reader) read(sentence string) *reader {
	language := english
	if grammar.IsJapanese(sentence) {
		language = japanese
	}
	r.sentence.Read(language(), sentence)
	return r
}

func (r *reader) says(m meaning) bool { return r.sentence.Matches(string(m)) }
