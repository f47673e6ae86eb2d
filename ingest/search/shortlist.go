package search

import (
	"cmp"
	"iter"
	"slices"

	"hushlint/ingest"
	"hushlint/ingest/parallel"
	"hushlint/ingest/search/phrase"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

// A Shortlist is the result of a quick search.
type Shortlist struct {
	// Holding lists the sources that hold the phrase, and those that could
	// not be searched to their end, which a scan will explain.
	Holding []*source.Session

	// Sessions describes every session searched, as far as its first record does.
	Sessions []*ingest.SessionInfo
}

// NewShortlist finds the sources that hold a phrase, on all cores. It decodes few lines,
// and leaves a source at the first match.
func NewShortlist(sources []*source.Session, wanted *phrase.Phrase, progress func(bytes int64)) (list Shortlist) {
	holds, infos := make([]bool, len(sources)), make([]*ingest.SessionInfo, len(sources))
	parallel.OnAllCores(sources, func(share iter.Seq2[int, *source.Session]) {
		q := &quickSearch{progress: progress}
		q.reader = borrowReader(wanted.MayBeIn, func(passage wire.Passage) bool {
			if !q.holds {
				_, _, q.holds = wanted.Find(passage.Text)
			}
			return q.holds
		})
		defer q.giveBack()
		for i, files := range share {
			q.holds, q.info = false, nil
			holds[i], infos[i] = q.mayHold(files), q.info
		}
	})
	for i, files := range sources {
		if holds[i] {
			list.Holding = append(list.Holding, files)
		}
		if files.Blank = infos[i] == nil; !files.Blank {
			list.Sessions = append(list.Sessions, infos[i])
		}
	}
	return list
}

type quickSearch struct {
	*reader
	progress func(bytes int64)
	holds    bool
	info     *ingest.SessionInfo
}

func (q *quickSearch) mayHold(files *source.Session) bool {
	for _, file := range files.Files {
		err := q.lines.Each(file, q.progress, func(l source.Line) bool {
			if q.info == nil && !wire.IsCopy(l.Text) {
				q.decoder.Decode(l.Text, func(record *wire.Record) { q.describe(files, record) })
			}
			complete := q.readLine(l, file.AgentID)
			q.holds = q.holds || !complete || l.TooLong || l.Text[0] != '{'
			return !q.holds || q.info == nil
		})
		if q.holds || err != nil {
			return true
		}
	}
	paths, problems := files.SavedOutputs()
	return len(problems) > 0 || slices.ContainsFunc(paths, func(path string) bool { return q.readSaved(path) != nil || q.holds })
}

// describe notes the session at the first record of its conversation.
func (q *quickSearch) describe(files *source.Session, record *wire.Record) {
	if q.info != nil || !record.IsConversation() {
		return
	}
	q.info = &ingest.SessionInfo{
		Source: files, ID: files.Name, Person: files.Person, Project: slashpath.Project(record.Cwd),
		Version: record.Version, Start: record.Time(), End: files.Modified,
	}
	if !files.HasID() {
		q.info.ID = cmp.Or(record.SessionID, files.Name)
	}
}
