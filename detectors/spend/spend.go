// Package spend works out what responses cost, and where a different habit would have cost less.
// Its results are plain values, whose fields are their JSON form and whose text is masked.
package spend

import (
	"iter"
	"slices"
	"time"

	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/ingest"
)

// A Scope is the responses of a scan that a filter picks. Each analysis is one of its methods.
type Scope struct {
	Corpus *ingest.Corpus
	Filter ingest.Filter
	Policy redact.Policy
	Zone   *time.Location // where a day begins
	Config *config.Config
}

// Responses yields them session by session, each once.
func (in Scope) Responses() iter.Seq[ingest.Response] { return in.Filter.Responses(in.Corpus) }

func (in Scope) picks(r ingest.Response) bool {
	return in.Filter.PicksTime(r.Time()) && in.Filter.PicksSession(r.Session())
}

// A ledger keeps one entry for each key, in the order of first use.
type ledger[Entry any] struct {
	entries []*Entry
	byKey   map[string]*Entry
}

// entry finds a key's entry, which begin makes if there is none yet.
func (l *ledger[Entry]) entry(key string, begin func() *Entry) *Entry {
	e, ok := l.byKey[key]
	if !ok {
		if l.byKey == nil {
			l.byKey = map[string]*Entry{}
		}
		e = begin()
		l.entries, l.byKey[key] = append(l.entries, e), e
	}
	return e
}

// sorted lists the entries, and is never nil.
func (l *ledger[Entry]) sorted(compare func(a, b *Entry) int) []*Entry {
	entries := append([]*Entry{}, l.entries...)
	slices.SortStableFunc(entries, compare)
	return entries
}
