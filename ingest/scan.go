package ingest

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"hushlint/ingest/parallel"
	"hushlint/ingest/prices"
	"hushlint/ingest/source"
)

// Options adjust a scan. The zero value is the default.
type Options struct {
	Prices   *prices.List
	Progress func(bytes int64) // called from every core as files are read
	Need     Need
	Live     *Live // set if the one session that is read is still running
}

// Live is what the client tells a Stop hook about a running session. It is newer than the transcript.
type Live struct {
	Transcript string
	ProjectDir string // where the session started
	Reply      string // the turn's last text; empty if the client is too old to say

	// Jobs counts the background tasks and scheduled wake-ups. Clients before 2.1.145 do not say.
	Jobs      int
	JobsKnown bool
}

// Idle reports whether it is certain that nothing runs in the background, whatever the transcript last saw.
func (l *Live) Idle() bool { return l != nil && l.JobsKnown && l.Jobs == 0 }

// Need says which facts a scan is for, so that it can spare the others.
type Need uint8

// The needs.
const (
	Everything Need = iota
	UsageOnly       // no replies or checkpoints, and only the calls that start subagents
	NoUsage         // no responses
	WithTurns       // everything, and each SessionInfo lists its Turns
)

// A Corpus is what is kept of the sessions when a scan ends. It does not depend on the number of cores.
type Corpus struct {
	Sessions  []*SessionInfo // in order of rank
	Responses []Response     // each counted once

	Files, Records  int
	RefusedCommands int // too large or too deeply nested to analyse
	Damage          []Damage
	Problems        []source.Problem
}

// NameProjects gives each session the name of its project's path.
func (c *Corpus) NameProjects(nameOf func(path string) string) {
	names := map[string]string{}
	for _, s := range c.Sessions {
		if _, known := names[s.Project]; !known {
			names[s.Project] = nameOf(s.Project)
		}
		s.ProjectName = names[s.Project]
	}
}

// Scan reads the sources on all cores and calls visit once for each session.
// Calls are concurrent.
func Scan(sources []*source.Session, options Options, visit func(*Session)) *Corpus {
	return MergeShares(ReadShares(sources, options, visit))
}

// ReadShares is the first half of [Scan]. It returns each source's share, in no particular order.
func ReadShares(sources []*source.Session, options Options, visit func(*Session)) []*Share {
	// Largest first, so that no core is left with a long session at the end.
	queue := slices.Clone(sources)
	slices.SortStableFunc(queue, func(a, b *source.Session) int { return cmp.Compare(b.Size, a.Size) })

	if options.Prices == nil {
		options.Prices = prices.NewList()
	}
	shares := make([]*Share, len(queue))
	parallel.OnAllCores(queue, func(part iter.Seq2[int, *source.Session]) {
		r := newReader(&options, visit)
		for i, files := range part {
			shares[i] = r.readSource(files)
		}
		r.flush()
	})
	return shares
}

// MergeShares is the second half of [Scan]. The shares may come from several readings.
func MergeShares(shares []*Share) *Corpus {
	all := &Corpus{}
	for _, share := range shares {
		share.Source.Blank = share.blank()
		all.Sessions = append(all.Sessions, share.Sessions...)
		all.Files += share.Files
		all.Records += share.Records
		all.RefusedCommands += share.RefusedCommands
		all.Damage = append(all.Damage, share.Damage...)
		all.Problems = append(all.Problems, share.Problems...)
	}
	rank(all.Sessions)
	all.Responses = countOnce(all.Sessions)
	slices.SortFunc(all.Damage, func(a, b Damage) int { return strings.Compare(a.File, b.File) })
	source.SortProblems(all.Problems)
	all.Problems = slices.CompactFunc(all.Problems, func(a, b source.Problem) bool { return a.Path == b.Path })
	return all
}
