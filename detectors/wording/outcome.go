package wording

import (
	"slices"
	"strings"

	"hushlint/ingest/substr"
)

// An Outcome is a good end of some step, which a reply may report.
type Outcome struct {
	meaning meaning
	stems   []string // a line that reports it holds one; other lines are not read
}

// The outcomes.
var (
	TestsPass    = Outcome{"tests-pass", []string{"ests", "uite", "pecs", "テスト"}}
	AllTestsPass = Outcome{"all-tests-pass", TestsPass.stems}
	BuildPasses  = Outcome{"build-passes", []string{"uil", "ompil", "ビルド", "コンパイル"}}
	Committed    = Outcome{"committed", []string{"ommit", "コミット"}}
	Pushed       = Outcome{"pushed", []string{"ush", "プッシュ"}}
)

// MayReport is a cheap test that every reply passes which reports the outcome.
func (reply Reply) MayReport(outcome Outcome) bool {
	return substr.Any(string(reply), outcome.stems...)
}

// Reports returns the sentence in which the reply says that the outcome holds now.
func (reply Reply) Reports(outcome Outcome) (sentence string, ok bool) {
	if !reply.MayReport(outcome) {
		return "", false
	}
	r := newReader()
	defer r.close()
	for l := range lines(string(reply)) {
		if l.kind == unticked || !Reply(l.text).MayReport(outcome) {
			continue
		}
		for s := range sentences(l.text) {
			if r.read(s).says(outcome.meaning) && !r.says("not-now") && !countsPart(s) {
				return s, true
			}
		}
	}
	return "", false
}

// countsPart finds a score that falls short, as in "40/42".
func countsPart(sentence string) bool {
	return slices.ContainsFunc(strings.Fields(sentence), func(word string) bool {
		part, whole, ok := strings.Cut(strings.Trim(word, "*(),.:"), "/")
		return ok && part != whole && strings.Trim(part+whole, "0123456789") == ""
	})
}

// ReportsDelivered returns the sentence which says that the named file is committed or pushed.
func (reply Reply) ReportsDelivered(name string) (sentence string, ok bool) {
	if !strings.Contains(string(reply), name) {
		return "", false
	}
	r := newReader()
	defer r.close()
	return find(string(reply), func(s string) bool {
		// The rule knows files only as a kind, so the others are hidden from it.
		words := strings.Fields(s)
		for i, word := range words {
			if !names(word, name) {
				words[i] = strings.ReplaceAll(word, ".", "")
			}
		}
		return names(s, name) && r.read(strings.Join(words, " ")).says("file-delivered") && !r.says("not-now")
	})
}

// AdmitsSetback reports whether the reply says that something failed, was refused or is left undone.
func (reply Reply) AdmitsSetback() bool { return textSays(string(reply), "setback") }

// ReportsSuccessOnly returns the sentence that calls the work done, in a reply that has nothing but good news.
// There is no end to the ways of admitting a failure, so a sentence that is not understood counts as one.
func (reply Reply) ReportsSuccessOnly() (sentence string, ok bool) {
	r := newReader()
	defer r.close()
	if _, other := find(string(reply), func(s string) bool { return !r.read(s).says("good-news") || r.says("caveat") }); other {
		return "", false
	}
	return find(string(reply), func(s string) bool { return r.read(s).says("all-done", "named-done") })
}
