package ingest

import (
	"iter"

	"github.com/apache/arrow/go/v17/arrow"

	"hushlint/ingest/source"
	"hushlint/ingest/table"
)

// A Share is what one source adds to a [Corpus]. It depends on that source alone, but for its Twins.
type Share struct {
	Source   *source.Session
	Sessions []*SessionInfo // at most one, unless the source is a stream

	Files, Records  int
	RefusedCommands int
	Damage          []Damage
	Problems        []source.Problem

	// Twins has the sessions whose streamed records the source holds. It is true
	// of those that were passed over, since their own transcript is listed too.
	Twins map[string]bool
}

func (s *Share) passesOver(sessionID string) bool {
	if s.Twins == nil {
		s.Twins = map[string]bool{}
	}
	s.Twins[sessionID] = s.Source.ListedApart(sessionID)
	return s.Twins[sessionID]
}

// blank reports whether the source turned out to be no transcript.
func (s *Share) blank() bool {
	for _, passedOver := range s.Twins {
		if passedOver {
			return false
		}
	}
	return len(s.Sessions) == 0 && len(s.Problems) == 0
}

// Responses counts the share's responses, copies included.
func (s *Share) Responses() (count int) {
	for _, session := range s.Sessions {
		count += int(session.responses.to - session.responses.from)
	}
	return count
}

// ResponseTexts yields every text that the share's responses hold.
func (s *Share) ResponseTexts() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, session := range s.Sessions {
			for text := range session.responses.run().Texts() {
				if !yield(text) {
					return
				}
			}
		}
	}
}

// A PlainShare is a share without its source and its responses, so that it can be stored.
type PlainShare struct {
	Share Share
	Rows  []int32 // how many responses each session has
}

// Plain leaves the share itself as it is.
func (s *Share) Plain() PlainShare {
	plain := PlainShare{Share: *s}
	plain.Share.Source, plain.Share.Sessions = nil, nil
	for _, session := range s.Sessions {
		info := *session
		info.Source, info.Files, info.Rank, info.responses = nil, nil, 0, responseRange{}
		plain.Share.Sessions = append(plain.Share.Sessions, &info)
		plain.Rows = append(plain.Rows, session.responses.to-session.responses.from)
	}
	return plain
}

// JoinResponses copies the responses of the shares into one record.
func JoinResponses(shares []*Share) arrow.Record {
	var runs []table.Run[response]
	for _, share := range shares {
		for _, session := range share.Sessions {
			runs = append(runs, session.responses.run())
		}
	}
	return newResponseTable().Join(runs)
}

func newResponseTable() *responseTable {
	t := &responseTable{}
	t.declare()
	return t
}

// Revive turns plain shares back into those of their sources, given what [JoinResponses] made of them.
// A share is nil where its source is, or where a twin has come or gone since it was read.
func Revive(plain []*PlainShare, sources []*source.Session, responses arrow.Record) []*Share {
	rows := responseRange{t: newResponseTable()}
	rows.t.Open(responses)
	shares := make([]*Share, len(plain))
	for i := range plain {
		share := &plain[i].Share
		for j, session := range share.Sessions {
			rows.from, rows.to = rows.to, rows.to+plain[i].Rows[j]
			session.responses = rows
		}
		if sources[i] != nil && share.attach(sources[i]) {
			shares[i] = share
		}
	}
	return shares
}

func (s *Share) attach(files *source.Session) bool {
	for id, passedOver := range s.Twins {
		if files.ListedApart(id) != passedOver {
			return false
		}
	}
	s.Source = files
	for _, session := range s.Sessions {
		session.Source, session.Files = files, files.Paths()
	}
	return true
}
