package ingest

import (
	"cmp"
	"iter"
	"strings"

	"hushlint/ingest/phrase"
)

// Sifted is the result of a quick search.
type Sifted struct {
	// Holding lists the sources that hold the phrase, and those that could
	// not be searched to their end, which a scan will explain.
	Holding []*Source

	// Sessions describes every session searched, as far as its first record does.
	Sessions []*SessionInfo
}

// Sift finds the sources that hold a phrase, on all cores. It decodes few lines,
// and leaves a source at the first match.
func Sift(sources []*Source, wanted *phrase.Phrase, progress func(bytes int64)) Sifted {
	holds, infos := make([]bool, len(sources)), make([]*SessionInfo, len(sources))
	onAllCores(sources, func(share iter.Seq2[int, *Source]) {
		s := &sifter{passageReader: borrowPassageReader(), progress: progress}
		defer s.giveBack()
		s.wants = wanted.MayBeIn
		s.take = func(passage Passage) bool {
			if !s.holds {
				_, _, s.holds = wanted.Find(passage.Text)
			}
			return s.holds
		}
		for i, source := range share {
			s.sift(source)
			holds[i], infos[i] = s.holds, s.info
		}
	})
	var sifted Sifted
	for i, source := range sources {
		if holds[i] {
			sifted.Holding = append(sifted.Holding, source)
		}
		source.blank = infos[i] == nil
		if !source.blank {
			sifted.Sessions = append(sifted.Sessions, infos[i])
		}
	}
	return sifted
}

type sifter struct {
	*passageReader
	progress func(bytes int64)
	holds    bool
	info     *SessionInfo
}

func (s *sifter) sift(source *Source) {
	s.holds, s.info = false, nil
	for _, file := range source.Files {
		err := s.records.lines.eachLineOf(file.Path, s.progress, func(l line) bool {
			if s.info == nil {
				s.glance(source, l.text)
			}
			complete := s.readLine(sourceLine{text: l.text}, file.AgentID)
			s.holds = s.holds || !complete || l.tooLong || l.text[0] != '{'
			return !s.holds || s.info == nil
		})
		if s.holds || err != nil {
			s.holds = true
			return
		}
	}
	paths, problems := source.savedOutputs()
	s.holds = len(problems) > 0
	for _, path := range paths {
		if s.holds || s.readSaved(path) != nil {
			s.holds = true
			return
		}
	}
}

// glance describes the session if the line is part of its conversation.
func (s *sifter) glance(source *Source, text string) {
	w := &s.records.wire
	if isCopyLine(text) || !findConversation(text, w) {
		return
	}
	id := source.Name
	if !isUUID(id) {
		id = cmp.Or(strings.Clone(w.SessionID), id)
	}
	s.info = &SessionInfo{
		ID: id, Person: source.Person, Project: strings.Clone(projectOf(w.Cwd)),
		Version: ParseVersion(w.Version), Start: parseTime(w.Timestamp), End: source.Modified,
	}
}
