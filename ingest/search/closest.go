package search

import (
	"cmp"
	"slices"

	"hushlint/ingest"
	"hushlint/ingest/search/phrase"
	"hushlint/ingest/wire"
)

// A Neighbour is a passage that has many of a phrase's words close together.
type Neighbour struct {
	Match
	phrase.Resemblance
	Text string // the whole passage, not masked
}

const (
	maxNeighbours = 3
	// minShare leaves out a passage that has one or two words of a sentence in passing.
	minShare = 0.3
)

// Closest finds what a thread had received that is most like a passage which it wrote, for the first
// such passage of any thread. The likest comes first.
func Closest(session *ingest.Session, written []Match) map[*ingest.Thread][]Neighbour {
	closest := map[*ingest.Thread][]Neighbour{}
	byAgent, lastLine := map[string]Match{}, map[string]int{}
	for _, m := range written {
		if m.likeness != nil {
			byAgent[m.AgentID], lastLine[m.File] = m, max(lastLine[m.File], m.Line)
		}
	}
	if len(byAgent) == 0 {
		return closest
	}
	s := newSearch(session)
	isEarlier := func(string) bool { return int(s.line) < lastLine[session.Source.Files[s.file].Path] }
	s.reader = borrowReader(isEarlier, func(passage wire.Passage) bool {
		later, asked := byAgent[s.agentID]
		if !asked || passage.Receipt != wire.Received || int(s.line) >= later.Line {
			return true
		}
		n := Neighbour{Match: matchOf(passage), Resemblance: later.likeness.In(passage.Text), Text: passage.Text}
		if n.Share >= minShare && s.placeInRecord(&n.Match, passage) {
			list := closest[later.Thread]
			list = append(list, n)
			slices.SortFunc(list, compareNeighbours)
			closest[later.Thread] = list[:min(len(list), maxNeighbours)]
		}
		return true // which spares the client's copies of the passage
	})
	defer s.giveBack()
	s.readSession(session)
	return closest
}

// weight favours a subagent's report, which is there to be retold.
func (n Neighbour) weight() float64 {
	const reportBonus = 0.2
	if n.Origin == wire.FromReport {
		return n.Share + reportBonus
	}
	return n.Share
}

// IsLikelySource reports whether the passage is close enough to be named as where the phrase may have come from.
func (n Neighbour) IsLikelySource() bool { return n.weight() >= 0.5 }

// compareNeighbours prefers the later of two that are as alike.
func compareNeighbours(a, b Neighbour) int {
	return cmp.Or(cmp.Compare(b.weight(), a.weight()), b.Line-a.Line)
}
