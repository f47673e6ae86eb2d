// Package cost is the report of `hushlint cost`: what the sessions spent, grouped
// by any one dimension, and where a different habit would have spent less.
package cost

import (
	"slices"
	"sync"

	"hushlint/detectors/config"
	"hushlint/ingest"
	"hushlint/reports"
)

// A Report says what the responses in the window cost.
type Report struct {
	Schema       int           `json:"schema"`
	Scan         reports.Scan  `json:"scan"`
	By           string        `json:"by"`
	Groups       []*Group      `json:"groups"`
	Usage        reports.Usage `json:"usage"`
	Months       []Month       `json:"months"`
	Rereading    Rereading     `json:"rereading"`
	Instructions Instructions  `json:"instructions"`
	Rebuilds     Rebuilds      `json:"cache_rebuilds"`

	dimension dimension
}

// A Survey keeps what the report needs of a session besides its responses.
type Survey struct {
	config *config.Config

	mu           sync.Mutex
	instructions map[*ingest.SessionInfo][]instructionShare
}

// NewSurvey prepares for a scan, which need read only usage.
func NewSurvey(config *config.Config) *Survey {
	return &Survey{config: config, instructions: map[*ingest.SessionInfo][]instructionShare{}}
}

// Visit notes one session. It is safe for concurrent use, as [ingest.Scan] needs.
func (s *Survey) Visit(session *ingest.Session) {
	shares := instructionShares(session, s.config.PriceList)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.instructions[session.SessionInfo] = shares
}

// Report builds the report once the scan is over. by is one of [Dimensions].
func (s *Survey) Report(in *reports.Input, by string) *Report {
	r := &Report{Schema: reports.Schema, By: by, dimension: dimensionNamed(by)}
	var parts sync.WaitGroup
	parts.Go(func() { r.Groups = r.dimension.group(in) })
	parts.Go(func() { r.Months = newMonths(in) })
	parts.Go(func() { r.Rereading = newRereading(in, s.config.Thresholds) })
	parts.Go(func() { r.Instructions = newInstructions(in, s.instructions) })
	parts.Go(func() { r.Rebuilds = newRebuilds(in, s.config.PriceList) })
	r.Scan, r.Usage = reports.NewScan(in), reports.NewUsage(in)
	parts.Wait()
	return r
}

// Notes says what the figures leave out.
func (r *Report) Notes() []string {
	return slices.Concat(r.Scan.Notes, r.Usage.Notes(), r.Instructions.notes())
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
