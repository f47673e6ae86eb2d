package provenance

import (
	"math"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/ingest/search"
	"hushlint/ingest/search/phrase"
)

// A Neighbour is a passage that a thread had received, and that is like a phrase which it went on to write.
type Neighbour struct {
	Kind     redact.Text `json:"kind"`
	Source   redact.Text `json:"source"`
	Turn     int         `json:"turn"`
	File     redact.Text `json:"file"`
	Line     int         `json:"line"`
	Likeness float64     `json:"likeness"` // the share of the wording that it has, from 0 to 1
	Excerpt  redact.Text `json:"excerpt"`

	Parts Excerpt `json:"-"` // of Excerpt

	likely bool
}

func (n *narrator) neighbours(found []search.Neighbour) (list []Neighbour) {
	for _, near := range found {
		stretch, err := phrase.Literal(strings.ToValidUTF8(near.Text[near.From:near.To], " "))
		if err != nil {
			continue
		}
		parts := maskedExcerpt(cutExcerpt(near.Text, near.From, near.To, stretch, n.Policy))
		list = append(list, Neighbour{
			Kind: kindOf(near.Match), Source: n.source(near.Match), Turn: near.Turn(), File: n.name(near.File), Line: near.Line,
			Likeness: math.Round(near.Share*100) / 100, Excerpt: parts.whole(), Parts: parts, likely: near.IsLikelySource(),
		})
	}
	return list
}

// reworded names the passage that the thread may have put in other words, if any is close enough.
func (t *Thread) reworded() redact.Text {
	if len(t.Closest) == 0 || !t.Closest[0].likely {
		return ""
	}
	return t.Closest[0].Source
}
